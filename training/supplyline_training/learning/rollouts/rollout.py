"""Playing a rollout: a batch of whole games, on one scenario, between the learner and one opponent.

A rollout says all that there is to know about it, so it plays the same on any thread or machine.
"""

import functools
import threading
from typing import NamedTuple

import numpy as np

from supplyline import BatchEnv, Scenario
from supplyline.internal import RewardTerm
from supplyline_agents.internal import AgentSpec, Array, Driver, Orders
from supplyline_agents.internal.learned import Armies, Network, one_thread, pack, sample

from ...portable import scenario_from_text
from ..limits import MOST_ROWS, MOST_TURNS, games_in_rollout
from .experience import Batch, Experience, Transition, with_advantages
from .teacher import Teacher


class Rollout(NamedTuple):
    scenario: str  # the whole of it
    side: str | None
    learner: Network
    opponent: AgentSpec | None  # None is the learner itself, which then learns from every seat
    teacher: AgentSpec | None
    units: int  # on one side of all its games
    seed: int
    gamma: float
    gae_lambda: float


@one_thread
def collect(rollout: Rollout, abandoned: threading.Event | None = None) -> Experience:
    games = _Games(rollout)
    transitions, batches = list[Transition](), dict[int, Batch]()
    lots = games.rng.random(MOST_TURNS)  # the turns with the lowest are kept
    for turn in range(MOST_TURNS):
        if not games.learning.any() or (abandoned and abandoned.is_set()):
            break
        transition, batches[turn] = games.play_turn()
        transitions.append(transition)
        while len(batches) > 1 and sum(len(kept.choices) for kept in batches.values()) > MOST_ROWS:
            del batches[max(batches, key=lambda kept: lots[kept])]
    if games.opponent:
        games.opponent.abandon()
    bootstrap = games.bootstrap_values()
    complete = with_advantages(batches, transitions, bootstrap, rollout.gamma, rollout.gae_lambda)
    return Experience(complete, games.steps, games.scores)


class _Games:
    """The games of a rollout. One that ends early is restarted, and from then on ignored."""

    def __init__(self, rollout: Rollout) -> None:
        self._network = rollout.learner
        self.rng = np.random.default_rng(rollout.seed)
        self.env = env = _env_for(rollout.scenario, rollout.units, threading.get_ident())
        self._observations = env.reset(rollout.seed)
        self._enemy_shares = _enemy_shares(env.scenario)
        self._teacher = None if rollout.teacher is None else Teacher(rollout.teacher)
        self.opponent = None if rollout.opponent is None else Driver.pooled(rollout.opponent)
        self._playing = np.ones((env.num_games, len(env.sides)), bool)
        self._own = _own_seats(rollout, env, self.rng)
        self.steps = 0
        self.scores: list[float] = []

    @property
    def learning(self) -> Array:
        return self._own & self._playing

    def play_turn(self) -> tuple[Transition, Batch]:
        seats = self.learning
        armies, slots = pack(self._observations, seats)
        log_probs, values, enemies = self._evaluate(armies, seats)
        actions = sample(log_probs, slots, self.rng)
        choices = actions[slots]
        if self._teacher:
            own = {key: array[seats] for key, array in self._observations.items()}
            choices = self._teacher.choices(own)[slots[seats]]
        batch = Batch(armies, enemies, choices, log_probs[np.arange(len(choices)), choices])
        return Transition(seats, values, self._step(actions)[seats]), batch

    def bootstrap_values(self) -> Array:
        """For every seat: 0 where the game is over."""
        seats = self.learning
        values = np.zeros((*seats.shape, len(RewardTerm)), np.float32)
        values[seats] = self._evaluate(pack(self._observations, seats)[0], seats)[1]
        return values

    @np.errstate(all="ignore")  # the learner finds out if training has diverged
    def _evaluate(self, armies: Armies, seats: Array) -> tuple[Array, Array, Array]:
        """The log-probabilities, the values, and the enemies' columns that the values are drawn from."""
        enemies = (self._enemy_shares @ self._observations["side"])[seats]
        log_probs, summaries = self._network(armies)
        return log_probs, self._network.values(armies, summaries, enemies), enemies

    def _step(self, actions: Array) -> Array:
        """Return the terms of every seat's reward."""
        env, theirs = self.env, self._playing & ~self._own
        orders: Orders = {}
        if self.opponent:
            self.opponent.act_in(env, self._observations, theirs, actions, orders)
        self._observations, _, terminated, _, infos = env.step(actions, orders)
        if self.opponent:
            self.opponent.finish_in(env, theirs & terminated, infos["outcome"])
        self.steps += int(self.learning.any(axis=1).sum())
        self.scores += ((infos["outcome"][self.learning & terminated] + 1) / 2).tolist()
        self._playing = self._playing & ~terminated
        self._playing &= self.learning.any(axis=1, keepdims=True)
        return np.stack(list(infos["reward_parts"].values()), axis=-1)


@functools.lru_cache(maxsize=64)
def _env_for(text: str, units: int, thread: int) -> BatchEnv:
    """Each thread has its own. Rewards come unweighted, since the weights change as a run goes on."""
    scenario = scenario_from_text(text)
    games = games_in_rollout(scenario, units)
    return BatchEnv(scenario, games, territory_weight=1, supply_weight=1, outcome_weight=1)


def _own_seats(rollout: Rollout, env: BatchEnv, rng: np.random.Generator) -> Array:
    games, sides = env.num_games, len(env.sides)
    if rollout.opponent is None:
        return np.ones((games, sides), bool)
    in_turn = (np.arange(games) + rng.integers(sides)) % sides
    seats = in_turn if rollout.side is None else np.full(games, env.scenario.side_index(rollout.side))
    return seats[:, None] == np.arange(sides)


def _enemy_shares(scenario: Scenario) -> Array:
    """The matrix that takes, for each side, the mean over the sides of other alliances."""
    alliances = np.array([scenario.alliance_index(scenario.alliance_of[side]) for side in scenario.sides])
    is_enemy = alliances[:, None] != alliances
    return (is_enemy / is_enemy.sum(axis=1, keepdims=True)).astype(np.float32)
