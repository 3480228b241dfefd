"""What arrays of results prove: ratings, cycles, and tests that may stop early. Nothing here plays."""
