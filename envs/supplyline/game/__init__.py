"""The game in Python terms: names, cells and objects over the arrays of the engine."""
