"""Filling in what a file leaves out: where everything stands, and what its movement rule dictates."""
