"""What a game that is being recorded keeps: no more than it takes to play it again."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from ..engine.records import Array
from ..scenario import Scenario
from .moves import Moves, Order
from .turns import turn_from_json, turn_to_json

if TYPE_CHECKING:
    from ..replay import Replay

NOT_RECORDED = "this game was not recorded; pass record=True when making it or its environment"


@dataclass
class History:
    scenario: Scenario
    seed: int
    turns: list[dict[str, list[Any]]] = field(default_factory=list)
    submitted: list[list[str] | None] = field(default_factory=list)

    def add(
        self, moves: Mapping[str, Moves], orders: dict[str, Any], submitted: Sequence[str] | None = None
    ) -> dict[str, list[Order]]:
        """Note a turn that has been checked, and return the copy of its `orders` that is to be played."""
        self.turns.append(turn_to_json(moves))
        self.submitted.append(None if submitted is None else list(submitted))
        copies: dict[str, Any] = turn_from_json({side: self.turns[-1][side] for side in orders})
        return copies

    def copy(self) -> "History":
        return History(self.scenario, self.seed, self.turns.copy(), self.submitted.copy())

    def replay(self, agents: Mapping[str, str] | None = None) -> "Replay":
        from ..replay import Replay  # which plays games, and so imports this package

        turns = map(turn_from_json, self.turns)
        return Replay.record(self.scenario, self.seed, turns, agents, submitted=self.submitted)


class BatchHistory:
    """For each game of a batch, the history of the one in progress and of the one before it."""

    def __init__(self, scenario: Scenario) -> None:
        self._scenario = scenario
        self._current: dict[int, History] = {}
        self._previous: dict[int, History] = {}

    def start(self, games: Array, seeds: Array) -> None:
        for game in games.tolist():
            if game in self._current:
                self._previous[game] = self._current[game]
            self._current[game] = History(self._scenario, int(seeds[game]))

    def add(
        self, games: Array, actions: Array, written: Mapping[int, dict[str, Any]]
    ) -> dict[int, dict[str, Any]]:
        """As `History.add`, for each of these games."""
        copies = {}
        for game in games.tolist():
            orders = written.get(game, {})
            moves = dict(zip(self._scenario.sides, actions[game], strict=True)) | orders
            copies[game] = self._current[game].add(moves, orders)
        return {game: copies[game] for game in written}

    def of(self, game: int, previous: bool) -> History:
        if previous and game not in self._previous:
            raise ValueError(f"game {game} of the batch has not restarted yet")
        return (self._previous if previous else self._current)[game]
