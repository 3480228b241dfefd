"""Computes the world grid that the package ships, from public geographic data and the patches."""
