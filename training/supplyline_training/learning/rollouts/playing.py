"""Playing a bout: a batch of whole games, on one scenario, between the learner and one opponent.

A bout says all that there is to know about it, so it plays the same on any thread or machine.
"""

import functools
import threading
from typing import NamedTuple

import numpy as np
import torch

from supplyline import BatchEnv, Choice, Scenario
from supplyline_agents.internal import AgentSpec, Array, Driver, Observations, Orders
from supplyline_agents.internal.learned import UnitNetwork, pack, sample

from ...evaluation.runner.ledger.settings import scenario_from_text
from ..limits import MOST_ROWS, MOST_TURNS, games_in_bout
from .experience import Experience, Lesson, Moment, lessons_from
from .teacher import Teacher


class Bout(NamedTuple):
    scenario: str  # the whole of it
    side: str | None
    learner: UnitNetwork
    opponent: AgentSpec | None  # None is the learner itself, which then learns from every seat
    teacher: AgentSpec | None
    units: int  # on one side of all its games
    seed: int
    gamma: float
    gae_lambda: float


def play_bout(bout: Bout, abandoned: threading.Event | None = None) -> Experience:
    table = _Table(bout)
    moments, lessons = list[Moment](), dict[int, Lesson]()
    lots = table.rng.random(MOST_TURNS)  # the turns with the lowest are kept
    for turn in range(MOST_TURNS):
        if not table.learning.any() or (abandoned and abandoned.is_set()):
            break
        moment, lessons[turn] = table.play_turn()
        moments.append(moment)
        while len(lessons) > 1 and sum(len(kept.choices) for kept in lessons.values()) > MOST_ROWS:
            del lessons[max(lessons, key=lambda kept: lots[kept])]
    learnt = lessons_from(lessons, moments, table.values_left(), bout.gamma, bout.gae_lambda)
    return Experience(learnt, table.steps, table.scores)


class _Table:
    """The games of a bout. The batch restarts one that ends early, and from then on it is ignored."""

    def __init__(self, bout: Bout) -> None:
        self._network = bout.learner
        self.rng = np.random.default_rng(bout.seed)
        self.batch = batch = _batch_for(bout.scenario, bout.units, threading.get_ident())
        self._observations = batch.reset(bout.seed)
        self._enemy_shares = _enemy_shares(batch.scenario)
        self._teacher = None if bout.teacher is None else Teacher(bout.teacher)
        self._opponent = None if bout.opponent is None else Driver.pooled(bout.opponent)
        self._playing = np.ones((batch.num_games, len(batch.sides)), bool)
        self._own = _own_seats(bout, batch, self.rng)
        self.steps = 0
        self.scores: list[float] = []

    @property
    def learning(self) -> Array:
        return self._own & self._playing

    def play_turn(self) -> tuple[Moment, Lesson]:
        observations, seats = self._observations, self.learning
        armies, slots = pack(observations, seats)
        enemies = self._enemies(seats)
        with torch.no_grad():
            log_chances, summaries = self._network(armies)
            values = self._network.values(armies, summaries, enemies).numpy()
        chosen = sample(log_chances, self.rng)
        actions = np.full(slots.shape, Choice.CARRY_ON.value, np.int64)
        actions[slots] = chosen
        choices = torch.from_numpy(self._taught(observations, seats, slots) if self._teacher else chosen)
        lesson = Lesson(armies, enemies, choices, log_chances.gather(1, choices[:, None])[:, 0])
        return Moment(seats, values, self._step(actions)[seats]), lesson

    def values_left(self) -> Array:
        """For every seat: 0 where the game is over."""
        seats = self.learning
        armies, _ = pack(self._observations, seats)
        with torch.no_grad():
            values = self._network.values(armies, self._network(armies)[1], self._enemies(seats)).numpy()
        left = np.zeros((*seats.shape, values.shape[1]), np.float32)
        left[seats] = values
        return left

    def _step(self, actions: Array) -> Array:
        """Return the parts of every seat's reward."""
        batch, theirs = self.batch, self._playing & ~self._own
        orders: Orders = {}
        if self._opponent:
            self._opponent.act_in(batch, self._observations, theirs, actions, orders)
        self._observations, _, terminated, _, infos = batch.step(actions, orders)
        if self._opponent:
            self._opponent.finish_in(batch, theirs & terminated, infos["outcome"])
        self.steps += int(self.learning.any(axis=1).sum())
        self.scores += ((infos["outcome"][self.learning & terminated] + 1) / 2).tolist()
        self._playing = self._playing & ~terminated
        self._playing &= self.learning.any(axis=1, keepdims=True)
        return np.stack(list(infos["reward_parts"].values()), axis=-1)

    def _enemies(self, seats: Array) -> torch.Tensor:
        return torch.from_numpy((self._enemy_shares @ self._observations["side"])[seats])

    def _taught(self, observations: Observations, seats: Array, slots: Array) -> Array:
        assert self._teacher is not None
        return self._teacher.choices({key: array[seats] for key, array in observations.items()})[slots[seats]]


@functools.lru_cache(maxsize=64)
def _batch_for(text: str, units: int, thread: int) -> BatchEnv:
    """Each thread has its own. Rewards come unweighted, since the weights change as a run goes on."""
    scenario = scenario_from_text(text)
    games = games_in_bout(scenario, units)
    return BatchEnv(scenario, games, territory_weight=1, supply_weight=1, outcome_weight=1)


def _own_seats(bout: Bout, batch: BatchEnv, rng: np.random.Generator) -> Array:
    games, sides = batch.num_games, len(batch.sides)
    if bout.opponent is None:
        return np.ones((games, sides), bool)
    in_turn = (np.arange(games) + rng.integers(sides)) % sides
    seats = in_turn if bout.side is None else np.full(games, batch.scenario.side_index(bout.side))
    return seats[:, None] == np.arange(sides)


def _enemy_shares(scenario: Scenario) -> Array:
    """The matrix that takes, for each side, the mean over the sides of other alliances."""
    alliances = np.array([scenario.alliance_index(scenario.alliance_of[side]) for side in scenario.sides])
    is_enemy = alliances[:, None] != alliances
    return (is_enemy / is_enemy.sum(axis=1, keepdims=True)).astype(np.float32)
