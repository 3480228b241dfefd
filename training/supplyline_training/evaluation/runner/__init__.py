"""The match runner: it plays games on any number of workers, and keeps each in a ledger."""

from .ledger import Ledger
from .records import Fault, Fixture, GameRecord
from .replays import answers_of, replay_of
from .runner import Runner
from .settings import Settings

__all__ = ["Fault", "Fixture", "GameRecord", "Ledger", "Runner", "Settings", "answers_of", "replay_of"]
