"""An agent that plays a best response to its opponent's style, and the styles that it has learnt."""

from .agent import Adaptive
from .styles import Bold, Flanker, Timid

__all__ = ["Adaptive", "Bold", "Flanker", "Timid"]
