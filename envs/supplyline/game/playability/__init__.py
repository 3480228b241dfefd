"""Whether a valid set-up can be played and won as its designer meant."""
