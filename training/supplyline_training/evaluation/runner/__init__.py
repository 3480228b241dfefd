"""The match runner: it plays games on any number of workers, and keeps each in a ledger."""

from .ledger.ledger import Ledger
from .ledger.replays import moves_of, replay_of
from .ledger.settings import RunnerSettings
from .play.records import Fault, Fixture, GameRecord
from .runner import Runner

__all__ = ["Fault", "Fixture", "GameRecord", "Ledger", "Runner", "RunnerSettings", "moves_of", "replay_of"]
