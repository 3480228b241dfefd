"""The candidates that each slot of an action picks from."""
