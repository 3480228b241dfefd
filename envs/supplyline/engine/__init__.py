"""The rules of the game, compiled by Numba over arrays. Nothing here knows of files, names or RL."""
