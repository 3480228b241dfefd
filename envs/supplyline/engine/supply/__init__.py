"""The supply chain, and the units that draw on it."""
