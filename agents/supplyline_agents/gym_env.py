"""The Gymnasium environment: one side against built-in or users' agents."""

from typing import Any

import gymnasium

import supplyline
from supplyline.internal import Moves, ScenarioSource, copied_moves, known_options

from .base import Agent, Array, Result, agent_seed, secret_of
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
        self._usual_opponent = agent_factory(opponent), agent_name(opponent)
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
        """The options `side`, `opponent` and `overrides` hold for this game only."""
        given = known_options(options, ["side", "opponent", "overrides"])
        scenario, turns = self._env.scenario, self.game.turn
        seats = (scenario.sides[scenario.side_index(given["side"])],) if "side" in given else self._seats
        make, name = self._usual_opponent
        if "opponent" in given:
            make, name = agent_factory(given["opponent"]), agent_name(given["opponent"])
        super().reset(seed=seed)
        game_seed = int(self.np_random.integers(2**62)) if seed is None else seed
        observations, infos = self._env.reset(game_seed, {"overrides": given.get("overrides")})
        self._dismiss(dict.fromkeys(self._opponents, 0), turns)
        self.side, self._opponent_name = seats[self.np_random.integers(len(seats))], name
        self._opponents = {side: make() for side in self._env.agents if side != self.side}
        for side, agent in self._opponents.items():
            if hasattr(agent, "reset"):
                agent.reset(agent_seed(game_seed, side, key=secret_of(self._env.scenario)))
        return observations[self.side], infos[self.side] | {"side": self.side}

    def step(self, action: Moves) -> tuple[dict[str, Array], float, bool, bool, dict[str, Any]]:
        if self.side not in self._env.agents:
            raise RuntimeError("there is no game in progress; call reset() first")
        # Checked before the opponents think, so that a refused action does not use up their dice.
        scenario, me = self._env.scenario, self.side
        answers = {me: copied_moves(scenario, me, action)}
        for side, agent in self._opponents.items():
            answers[side] = copied_moves(scenario, side, agent.act(self.game.view(side)))
        observations, rewards, terminated, truncated, infos = self._env.step(answers)
        playing = self._env.agents if me in self._env.agents else []
        ended = {side: infos[side]["outcome"] for side in self._opponents if side not in playing}
        self._dismiss(ended, self.game.turn)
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
        self._dismiss(dict.fromkeys(self._opponents, 0), self.game.turn)
        self._env.close()

    def _dismiss(self, outcomes: dict[str, int], turns: int) -> None:
        """Tell these opponents how their game ended, and let them go. One cut short has the outcome 0."""
        for side, outcome in outcomes.items():
            agent = self._opponents.pop(side)
            if hasattr(agent, "finish"):
                agent.finish(Result(side, (outcome + 1) / 2, turns))
