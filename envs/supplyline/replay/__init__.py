"""Replays: a game's orders, from which it can be played again, and what every side saw of it."""

from ..game.turns import turn_from_json, turn_to_json
from .errors import ReplayError
from .replay import Replay, load_replay

__all__ = ["Replay", "ReplayError", "load_replay", "turn_from_json", "turn_to_json"]
