"""Many games stepped at once, in compiled code, on any number of threads."""

import functools
from collections.abc import Mapping
from typing import Any

import numpy as np

from ..encoding.observe import Observations
from ..encoding.standings import Part
from ..encoding.stepping import WHOLE_STEP
from ..engine.records import Array
from ..game.allocation import mostly_zero
from ..game.answers import Answer, checked_actions, sort_answers
from ..game.arena import SEEDS, Arena, checked_seed
from ..game.events import Event
from ..game.hashing import state_hash
from ..game.history import NOT_RECORDED, BatchHistory
from ..game.orders import give_orders
from ..game.view import View
from ..replay import Replay
from ..scenario import load_scenario
from ..scenario.errors import brief
from ..scenario.loading import Overrides, ScenarioSource
from .arguments import fresh_seed, positive
from .crew import Crew
from .encodings import DEFAULT_ENCODING, checked_encoding
from .planes import map_planes
from .rewards import OUTCOME_WEIGHT, PART_NAMES, SUPPLY_WEIGHT, TERRITORY_WEIGHT, Scorer
from .spaces import action_space, observation_space
from .state import true_state

Batch = dict[str, Array]


class BatchEnv:
    """`num_games` games of a scenario. Arrays are shaped (games, sides, ...), and are new at every step.

    A game restarts in the step in which all its sides are done. The spaces are those of one side of one
    game, and the other arguments are as for `parallel_env`. Results do not depend on `threads`.
    """

    def __init__(
        self,
        scenario: ScenarioSource = "skirmish",
        num_games: int = 256,
        threads: int = 1,
        *,
        overrides: Overrides | None = None,
        max_cycles: int | None = None,
        map_planes: bool = False,
        record: bool = False,
        encoding: int = DEFAULT_ENCODING,
        territory_weight: float = TERRITORY_WEIGHT,
        supply_weight: float = SUPPLY_WEIGHT,
        outcome_weight: float = OUTCOME_WEIGHT,
    ) -> None:
        self.encoding = checked_encoding(encoding)
        self.scenario = load_scenario(scenario, overrides)
        self.num_games = positive("num_games", num_games)
        self.threads = min(positive("threads", threads), self.num_games)
        self.max_cycles = None if max_cycles is None else positive("max_cycles", max_cycles)
        self.sides = self.scenario.sides
        self.observation_space = observation_space(self.scenario, map_planes)
        self.action_space = action_space(self.scenario)
        self._map_planes = map_planes
        boxes: dict[str, Any] = self.observation_space.spaces
        seats = (self.num_games, len(self.sides))
        self._layout = tuple((key, (*seats, *box.shape), box.dtype) for key, box in boxes.items())
        self._arena = Arena(self.scenario, self.num_games, self.threads)
        self._scorer = Scorer(
            self.num_games, len(self.sides), territory_weight, supply_weight, outcome_weight
        )
        self._crew = Crew(self.threads)
        self._all_games = np.arange(self.num_games)
        self._rejections: dict[int, list[Event]] = {}
        self._history = BatchHistory(self.scenario) if record else None
        self._started = False

    def reset(self, seed: int | None = None) -> Batch:
        """Game `i` starts as `Game(scenario, seed + i)`, and each restart adds `num_games` to its seed."""
        if seed is not None or not self._started:
            seeds = _offset(fresh_seed() if seed is None else checked_seed(seed), self._all_games)
        else:
            seeds = self._next_seeds()
        observations = self._arena.new_observations()
        self._start(self._all_games, seeds, observations)
        self._rejections, self._started = {}, True
        return self._as_batch(observations)

    def step(
        self, actions: Array, orders: Mapping[int, Mapping[str, Answer]] | None = None
    ) -> tuple[Batch, Array, Array, Array, dict[str, Any]]:
        """Play a turn of every game. `orders[game][side]`, if given, stands in for that side's action.

        `infos` holds `reward_parts`; `outcome`, 1, 0 or -1 where a side has terminated; `turn` and
        `restarted`, shaped (games,); and `final_observation`, which is zero where there was no restart.
        """
        self._require_reset()
        arena, scorer = self._arena, self._scorer
        actions = np.array(
            checked_actions(actions, arena.candidates.shape[:3], "actions"), np.int64, order="C"
        )
        if not isinstance(orders, Mapping | None):
            raise ValueError(f"orders must be a dict from a game's index to its orders, not {brief(orders)}")
        written = {
            game: self._sort_orders(game, answers, actions) for game, answers in (orders or {}).items()
        }
        if self._history:
            written = self._history.add(actions, written)
        before, observations = scorer.standings.parts.copy(), arena.new_observations()
        self._rejections = {game: give_orders(arena, game, given) for game, given in written.items()}
        self._crew.run(
            lambda games, thread: arena.run(
                WHOLE_STEP, games, thread, actions, scorer.standings, observations
            ),
            self._all_games,
        )
        rewards, terminated, truncated, infos = self._results(before)
        ended = infos["restarted"].nonzero()[0]
        if len(ended) == self.num_games:  # as is usual, and then nothing need be copied
            infos["final_observation"], observations = self._as_batch(observations), arena.new_observations()
        else:
            infos["final_observation"] = self._copy_of(ended, observations)
        self._restart(ended, observations)
        return self._as_batch(observations), rewards, terminated, truncated, infos

    def restart(self, games: Array) -> Batch:
        """Abandon these games for new ones, and return the observations of the whole batch."""
        self._require_reset()
        games = np.unique([self._checked_game(game) for game in games]).astype(np.int64)
        observations = self._arena.new_observations()
        self._crew.run(lambda some, thread: self._arena.observe(some, observations, thread), self._all_games)
        self._restart(games, observations)
        return self._as_batch(observations)

    def view(self, game: int, side: str) -> View:
        """One side's view of one game, for agents that do not take batches."""
        self._require_reset()
        game, index = self._checked_game(game), self.scenario.side_index(side)
        observations = self._arena.new_observations()
        self._arena.observe(np.array([game]), observations)
        observation = {key: array[game, index] for key, array in observations._asdict().items()}
        return View(self._arena, game, side, observation, self._rejections.get(game, []))

    def state(self) -> Array:
        """The true state of each game, shaped (games, n), for central critics."""
        self._require_reset()
        return true_state(self._arena)

    def state_hash(self, game: int) -> str:
        """What `Game.state_hash` would say of this game."""
        self._require_reset()
        return state_hash(self._arena, self._checked_game(game))

    def replay(self, game: int, agents: Mapping[str, str] | None = None, *, previous: bool = False) -> Replay:
        """The game in progress, or with `previous` the one that its latest restart ended."""
        self._require_reset()
        if self._history is None:
            raise RuntimeError(NOT_RECORDED)
        return self._history.of(self._checked_game(game), previous).replay(agents)

    def close(self) -> None:
        self._crew.dismiss()

    def _require_reset(self) -> None:
        if not self._started:
            raise RuntimeError("there are no games in progress; call reset() first")

    def _checked_game(self, game: int) -> int:
        if game not in range(self.num_games):
            raise ValueError(f"there is no game {brief(game)} in a batch of {self.num_games}")
        return int(game)

    def _sort_orders(self, game: int, answers: Mapping[str, Answer], actions: Array) -> dict[str, Any]:
        orders = sort_answers(self.scenario, answers, actions[self._checked_game(game)])
        actions[game, [self.sides.index(side) for side in orders]] = 0
        return orders

    def _results(self, earlier_parts: Array) -> tuple[Array, Array, Array, dict[str, Any]]:
        """In few calls: the turn has emptied the processor's cache, and the other threads are waiting."""
        status, standings = self._arena.worlds.status, self._scorer.standings
        parts = self._scorer.parts_since(earlier_parts).astype(np.float32)
        by_name = {name: parts[..., part] for part, name in enumerate(PART_NAMES)}
        terminated, turns, restarted = standings.finished.copy(), status["turn"].copy(), status["done"].copy()
        truncated = np.zeros(terminated.shape, bool)
        if self.max_cycles is not None:
            out_of_time = turns >= self.max_cycles
            truncated, restarted = ~terminated & out_of_time[:, None], restarted | out_of_time
        outcome = standings.parts[..., Part.OUTCOME].astype(np.int8)
        infos = {"reward_parts": by_name, "outcome": outcome, "turn": turns, "restarted": restarted}
        return functools.reduce(np.add, by_name.values()), terminated, truncated, infos

    def _next_seeds(self) -> Array:
        return _offset(self.num_games, self._arena.worlds.status["seed"])

    def _start(self, games: Array, seeds: Array, observations: Observations) -> None:
        def start(some: Array, thread: int) -> None:
            self._arena.start(some, seeds[some], thread)
            self._scorer.measure(self._arena, some, thread)
            self._arena.observe(some, observations, thread)

        self._crew.run(start, games)
        if self._history:
            self._history.start(games, seeds)

    def _restart(self, games: Array, observations: Observations) -> None:
        if len(games):
            for game in games.tolist():
                self._rejections.pop(game, None)
            self._start(games, self._next_seeds(), observations)

    def _copy_of(self, games: Array, observations: Observations) -> Batch:
        """These games' observations, in a batch that is otherwise zero."""
        if len(games) == 0:
            return dict(_nothing(self._layout))
        copy = {key: mostly_zero(shape, kind, len(games)) for key, shape, kind in self._layout}
        for key, array in observations._asdict().items():
            copy[key][games] = array[games]
        if self._map_planes:
            copy["map"][games] = map_planes(self._arena, games)
        return copy

    def _as_batch(self, observations: Observations) -> Batch:
        planes = {"map": map_planes(self._arena, self._all_games)} if self._map_planes else {}
        return observations._asdict() | planes


@functools.lru_cache(maxsize=16)
def _nothing(layout: tuple[tuple[str, tuple[int, ...], Any], ...]) -> Batch:
    """Zeros that cannot be written to, and take no memory."""
    return {key: np.broadcast_to(np.zeros((), kind), shape) for key, shape, kind in layout}


def _offset(amount: int, seeds: Array) -> Array:
    return ((seeds.astype(np.uint64) + np.uint64(amount)) % np.uint64(SEEDS)).astype(np.int64)
