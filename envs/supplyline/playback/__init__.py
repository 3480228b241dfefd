"""Showing a game: as text, as a picture, or live."""
