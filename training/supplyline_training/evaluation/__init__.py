"""Playing agents against each other, and saying how sure the results are."""
