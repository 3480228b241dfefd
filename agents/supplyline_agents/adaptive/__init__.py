"""An agent that works out its opponent's style and answers it, and the styles that it has learnt."""

from .agent import Adaptive
from .styles import Bold, Flanker, Timid

__all__ = ["Adaptive", "Bold", "Flanker", "Timid"]
