"""A stable-baselines3 vector environment over `BatchEnv`."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from stable_baselines3.common.vec_env import VecEnv
from stable_baselines3.common.vec_env.base_vec_env import VecEnvIndices

from supplyline import BatchEnv
from supplyline.game.answers import checked_actions
from supplyline.scenario.loading import ScenarioSource
from supplyline_agents.base import Array
from supplyline_agents.loading import AgentSpec
from supplyline_agents.player import Orders, Player


def make_vec_env(
    scenario: ScenarioSource = "skirmish",
    num_games: int = 64,
    opponent: AgentSpec | Sequence[AgentSpec] = "greedy",
    seed: int | None = None,
    *,
    side: str | None = None,
    **options: Any,
) -> "SupplylineVecEnv":
    """`num_games` games of a learner against `opponent`, or against several, who share the games out.

    The learner moves on one seat after each game, unless `side` fixes it. Other arguments are `BatchEnv`'s.
    """
    opponents = opponent if isinstance(opponent, list | tuple) else [opponent]
    if not opponents:
        raise ValueError("at least one opponent is needed")
    env = SupplylineVecEnv(BatchEnv(scenario, num_games, **options), opponents, side)
    if seed is not None:
        env.seed(seed)
    return env


class SupplylineVecEnv(VecEnv):
    """When a game ends, its info has `episode` (`r` and `l`), `score` (1, 0.5 or 0) and `opponent`."""

    render_mode = None

    def __init__(self, batch: BatchEnv, opponents: Sequence[Any], side: str | None) -> None:
        self.batch = batch
        super().__init__(batch.num_games, batch.observation_space, batch.action_space)
        self._games = np.arange(batch.num_games)
        players = {spec: Player(spec) for spec in opponents}
        self._players = list(players.values())
        # In blocks, so that each opponent is met from every seat.
        shares = np.array([list(players).index(spec) for spec in opponents])
        self._opponent_of = shares[self._games * len(opponents) // batch.num_games]
        self._fixed_seat = None if side is None else batch.scenario.side_index(side)

    def reset(self) -> dict[str, Array]:
        seed = self._seeds[0]
        self._reset_seeds()
        self._observations = self.batch.reset(seed)
        for index, player in enumerate(self._players):
            if seed is None:
                player.leave()
            else:
                player.reset(seed, index)
        self._in_play = np.ones((self.num_envs, len(self.batch.sides)), bool)
        self._seats = self._seated(self._games)
        self._returns = np.zeros(self.num_envs)
        return self._own(self._observations)

    def step_async(self, actions: Array) -> None:
        assert self.action_space.shape is not None
        self._actions = checked_actions(actions, (self.num_envs, *self.action_space.shape), "actions")

    def step_wait(self) -> tuple[dict[str, Array], Array, Array, list[dict[str, Any]]]:
        own = self._games, self._seats
        observations, rewards, terminated, truncated, infos = self.batch.step(*self._all_answers())
        done = terminated[own] | truncated[own]
        ended = self._in_play & (terminated | done[:, None])
        for index, player in enumerate(self._players):
            player.finish(self.batch, ended & self._seats_of(index), infos["outcome"], infos["turn"])
        self._in_play = ~terminated | done[:, None]
        self._returns += rewards[own]

        parts = {name: values[own].tolist() for name, values in infos["reward_parts"].items()}
        reports: list[dict[str, Any]] = [
            {"reward_parts": dict(zip(parts, values, strict=True))}
            for values in zip(*parts.values(), strict=True)
        ]
        for game in np.flatnonzero(done).tolist():
            last = infos["final_observation"] if infos["restarted"][game] else observations
            reports[game] |= self._ending(game, last, infos, truncated)
        # With more than two sides, the learner can be out while the others play on.
        abandoned = np.flatnonzero(done & ~infos["restarted"])
        self._observations = self.batch.restart(abandoned) if len(abandoned) else observations
        self._seats = self._seated(self._seats + done)
        self._returns[done] = 0
        return self._own(self._observations), rewards[own], done, reports

    def action_masks(self) -> Array:
        """The masks as sb3-contrib's MaskablePPO takes them: one flat row for each game."""
        return self._observations["legal"][self._games, self._seats].reshape(self.num_envs, -1).astype(bool)

    def env_method(
        self, method_name: str, *args: Any, indices: VecEnvIndices = None, **kwargs: Any
    ) -> list[Any]:
        if method_name != "action_masks":
            raise AttributeError(f"the games of a batch have no method {method_name!r}")
        return list(self.action_masks()[list(self._get_indices(indices))])

    def get_attr(self, attr_name: str, indices: VecEnvIndices = None) -> list[Any]:
        return [getattr(self, attr_name) for _ in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: VecEnvIndices = None) -> None:
        setattr(self, attr_name, value)

    def env_is_wrapped(self, wrapper_class: type, indices: VecEnvIndices = None) -> list[bool]:
        return [False for _ in self._get_indices(indices)]

    def close(self) -> None:
        self.batch.close()

    def _seated(self, count: Array) -> Array:
        return (
            count % len(self.batch.sides)
            if self._fixed_seat is None
            else np.full_like(count, self._fixed_seat)
        )

    def _own(self, observations: dict[str, Array]) -> dict[str, Array]:
        return {key: array[self._games, self._seats] for key, array in observations.items()}

    def _seats_of(self, opponent: int) -> Array:
        others = np.arange(len(self.batch.sides)) != self._seats[:, None]
        return others & (self._opponent_of == opponent)[:, None]

    def _all_answers(self) -> tuple[Array, Orders]:
        actions = np.zeros(self._observations["legal"].shape[:-1], np.int64)
        orders: Orders = {}
        actions[self._games, self._seats] = self._actions
        for index, player in enumerate(self._players):
            player.act(self.batch, self._observations, self._seats_of(index) & self._in_play, actions, orders)
        return actions, orders

    def _ending(
        self, game: int, last: dict[str, Array], infos: dict[str, Any], truncated: Array
    ) -> dict[str, Any]:
        own = game, self._seats[game]
        return {
            "terminal_observation": {key: array[own].copy() for key, array in last.items()},
            "TimeLimit.truncated": bool(truncated[own]),
            "episode": {"r": float(self._returns[game]), "l": int(infos["turn"][game])},
            "score": (int(infos["outcome"][own]) + 1) / 2,
            "opponent": self._players[self._opponent_of[game]].name,
        }
