"""Tournaments: who plays whom, what the results come to, and the report."""
