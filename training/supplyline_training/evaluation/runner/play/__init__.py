"""Playing agents against each other."""
