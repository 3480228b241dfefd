"""The game as numbers: observations, the choices behind an action, and rewards. Compiled."""
