"""The features of an observation."""
