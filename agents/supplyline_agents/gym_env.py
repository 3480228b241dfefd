"""The Gymnasium environment: one side against built-in or users' agents."""

from typing import Any

import gymnasium

import supplyline
from supplyline.game.answers import Answer, check_answer
from supplyline.scenario.loading import ScenarioSource

from .base import Agent, Array, Result, agent_seed
from .loading import AgentSpec, agent_factory, agent_name


class SupplylineEnv(gymnasium.Env[Any, Any]):
    """`opponent` plays every other side. The learner's side is drawn for each game, unless `side` fixes it.

    Other arguments are those of `supplyline.parallel_env`.
    """

    metadata = {key: supplyline.parallel_env.metadata[key] for key in ("render_modes", "render_fps")}  # noqa: RUF012

    def __init__(
        self,
        scenario: ScenarioSource = "skirmish",
        opponent: AgentSpec = "greedy",
        side: str | None = None,
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        self._env = supplyline.parallel_env(scenario, render_mode=render_mode, **options)
        sides = self._env.scenario.sides
        self._seats = sides if side is None else (sides[self._env.scenario.side_index(side)],)
        self._make_opponent = agent_factory(opponent)
        self._opponent_name = agent_name(opponent)
        self._opponents: dict[str, Agent] = {}
        self.side = self._seats[0]
        self.render_mode = render_mode
        self.observation_space = self._env.observation_space(self.side)
        self.action_space = self._env.action_space(self.side)

    @property
    def game(self) -> supplyline.Game:
        return self._env.game

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Array], dict[str, Any]]:
        super().reset(seed=seed)
        game_seed = int(self.np_random.integers(2**62)) if seed is None else seed
        observations, infos = self._env.reset(game_seed)
        self.side = self._seats[self.np_random.integers(len(self._seats))]
        self._opponents = {side: self._make_opponent() for side in self._env.agents if side != self.side}
        for side, agent in self._opponents.items():
            if hasattr(agent, "reset"):
                agent.reset(agent_seed(game_seed, side))
        return observations[self.side], infos[self.side] | {"side": self.side}

    def step(self, action: Answer) -> tuple[dict[str, Array], float, bool, bool, dict[str, Any]]:
        if self.side not in self._env.agents:
            raise RuntimeError("there is no game in progress; call reset() first")
        # Checked before the opponents think, so that a refused action does not use up their dice.
        check_answer(self._env.scenario, self.side, action)
        answers = {side: agent.act(self.game.view(side)) for side, agent in self._opponents.items()}
        observations, rewards, terminated, truncated, infos = self._env.step(answers | {self.side: action})
        for side in list(self._opponents):
            if side not in self._env.agents or self.side not in self._env.agents:
                agent = self._opponents.pop(side)
                if hasattr(agent, "finish"):
                    agent.finish(Result(side, (infos[side]["outcome"] + 1) / 2, self.game.turn))
        me = self.side
        return observations[me], rewards[me], terminated[me], truncated[me], infos[me] | {"side": me}

    def action_masks(self) -> Array:
        """The mask as sb3-contrib's MaskablePPO takes it."""
        return self.game.view(self.side).observation["legal"].ravel().astype(bool)

    def replay(self, name: str = "learner") -> supplyline.Replay:
        """The game since the latest reset, if made with `record=True`. `name` is shown for the learner."""
        agents = dict.fromkeys(self.game.scenario.sides, self._opponent_name) | {self.side: name}
        return self._env.replay(agents)

    def render(self) -> Any:
        return self._env.render()

    def close(self) -> None:
        self._env.close()
