"""The part of the door that needs SciPy, apart so that only its users wait for that."""

# ruff: noqa: F401
from ..game.playability.flaws import flaws_of
