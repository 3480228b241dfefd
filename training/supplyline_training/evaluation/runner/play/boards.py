"""Games of any seeds, played side by side to their ends. Unlike a `BatchEnv`'s, none restarts."""

import hashlib
from collections.abc import Mapping, Sequence

import numpy as np

from supplyline import Scenario, View
from supplyline.internal import (
    OBSERVE,
    WHOLE_STEP,
    Arena,
    Moves,
    Potentials,
    RewardTerm,
    checked_seed,
    give_orders,
)
from supplyline_agents.internal import Array, Observations

MOST_GAMES_AT_ONCE = 64
MOST_CELLS_AT_ONCE = 2**20

Turn = dict[str, Moves]

_MAP_FIELDS = ("terrain", "river", "transport", "owner")


def games_at_once(scenario: Scenario) -> int:
    return max(1, min(MOST_GAMES_AT_ONCE, MOST_CELLS_AT_ONCE // scenario.board.cell_count))


class Boards:
    def __init__(self, scenario: Scenario, seeds: Sequence[int]) -> None:
        self.scenario = scenario
        self._arena = arena = Arena(scenario, len(seeds))
        shape = len(seeds), len(scenario.sides)
        self._potentials = Potentials(np.zeros((*shape, len(RewardTerm))), np.zeros(shape, bool))
        self._observations = arena.new_observations()
        games = np.arange(len(seeds))
        arena.start(games, np.array([checked_seed(seed) for seed in seeds]))
        arena.run(OBSERVE, games, out=self._observations)

    def observations(self, games: Sequence[int], side: int) -> Observations:
        return {key: array[games, side] for key, array in self._observations._asdict().items()}

    def view(self, game: int, side: int) -> View:
        observation = {key: array[game, side] for key, array in self._observations._asdict().items()}
        return View(self._arena, game, self.scenario.sides[side], observation)

    def resolve(self, turns: Mapping[int, Turn]) -> None:
        """Play a turn of each of these games. The answers have been checked for their form."""
        arena, actions = self._arena, self._arena.no_actions()
        for game, turn in turns.items():
            for side, answer in turn.items():
                if isinstance(answer, np.ndarray):
                    actions[game, self.scenario.sides.index(side)] = answer
            if orders := {side: answer for side, answer in turn.items() if isinstance(answer, list)}:
                give_orders(arena, game, orders)
        arena.run(
            WHOLE_STEP, np.array(list(turns), np.int64), 0, actions, self._potentials, self._observations
        )

    def finished(self, game: int) -> list[bool]:
        """For each side, whether it is out or the game is over."""
        return self._potentials.finished[game].tolist()

    def is_over(self, game: int) -> bool:
        return bool(self._arena.worlds.status["done"][game])

    def scores(self, game: int) -> list[float]:
        """Of the sides that have finished."""
        return ((self._potentials.terms[game, :, RewardTerm.OUTCOME] + 1) / 2).tolist()

    def points(self, game: int) -> tuple[int, ...]:
        return tuple(self._arena.worlds.sides["points"][game].tolist())

    def layout(self, game: int) -> bytes:
        """A digest of the map and of where everything stands, which the seed does not enter."""
        worlds = self._arena.worlds
        parts: list[Array] = [worlds.cells[field][game] for field in _MAP_FIELDS]
        parts += [worlds.cities["cell"][game], worlds.units["cell"][game]]
        return hashlib.sha256(b"".join(part.astype("<i4").tobytes() for part in parts)).digest()
