"""The PettingZoo parallel environment."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any, ClassVar

import numpy as np
from gymnasium import logger, spaces
from pettingzoo import ParallelEnv

from ..encoding.standings import Part
from ..engine.records import Array
from ..game.answers import Answer
from ..game.arena import FIRST_GAME, checked_seed
from ..game.game import Game
from ..replay import Replay
from ..scenario import load_scenario
from ..scenario.errors import suggestion
from ..scenario.loading import Overrides, ScenarioSource
from .arguments import fresh_seed, positive
from .encodings import DEFAULT_ENCODING, checked_encoding
from .planes import map_planes
from .rewards import OUTCOME_WEIGHT, PART_NAMES, SUPPLY_WEIGHT, TERRITORY_WEIGHT, Scorer
from .spaces import action_space, observation_space
from .state import state_space, true_state

Observation = dict[str, Array]
Infos = dict[str, dict[str, Any]]

RENDER_MODES = ["ansi", "rgb_array", "human"]


class parallel_env(ParallelEnv):  # noqa: N801 - PettingZoo's name for it
    """One game at a time, with each side as an agent. `game` is the game in progress.

    `max_cycles` truncates a game after that many turns. `map_planes` adds `"map"` to the observation.
    The weights scale the three parts of the reward. With `record`, each game is kept for `replay`.
    `encoding` picks a version of the observation and action from `ENCODINGS`.
    """

    metadata: ClassVar[dict[str, Any]] = {
        "name": "supplyline_v0",
        "render_modes": RENDER_MODES,
        "render_fps": 4,
        "is_parallelizable": True,
    }

    def __init__(
        self,
        scenario: ScenarioSource = "skirmish",
        overrides: Overrides | None = None,
        render_mode: str | None = None,
        max_cycles: int | None = None,
        *,
        map_planes: bool = False,
        record: bool = False,
        encoding: int = DEFAULT_ENCODING,
        territory_weight: float = TERRITORY_WEIGHT,
        supply_weight: float = SUPPLY_WEIGHT,
        outcome_weight: float = OUTCOME_WEIGHT,
    ) -> None:
        if render_mode is not None and render_mode not in RENDER_MODES:
            raise ValueError(f"unknown render_mode {render_mode!r}{suggestion(render_mode, RENDER_MODES)}")
        self.encoding = checked_encoding(encoding)
        self.scenario = load_scenario(scenario, overrides)
        self.render_mode = render_mode
        self.max_cycles = None if max_cycles is None else positive("max_cycles", max_cycles)
        self.possible_agents = list(self.scenario.sides)
        self.agents: list[str] = []
        self._record = record
        self.game = Game(self.scenario, record=record)
        self.observation_spaces = {
            side: observation_space(self.scenario, map_planes) for side in self.possible_agents
        }
        self.action_spaces = {side: action_space(self.scenario) for side in self.possible_agents}
        self._map_planes = map_planes
        self._scorer = Scorer(1, len(self.possible_agents), territory_weight, supply_weight, outcome_weight)
        self._later_seeds = np.random.default_rng(fresh_seed())
        self._window: Any = None

    @cached_property
    def state_space(self) -> spaces.Box:
        return state_space(self.game._arena)

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.MultiDiscrete:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Any = None) -> tuple[dict[str, Observation], Infos]:
        """Start `Game(scenario, seed)`. Without a seed, one is drawn that follows from the last given."""
        if seed is None:
            seed = int(self._later_seeds.integers(2**62))
        else:
            self._later_seeds = np.random.default_rng(checked_seed(seed))
        self.game = Game(self.scenario, seed, record=self._record)
        self.agents = self.possible_agents.copy()
        self._scorer.measure(self.game._arena, FIRST_GAME)
        if self.render_mode == "human":
            self.render()
        return self._observe()

    def step(
        self, actions: Mapping[str, Answer]
    ) -> tuple[dict[str, Observation], dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        """Play a turn. A side gives an action array or a list of `Order`s; one left out carries on."""
        if not self.agents:
            raise RuntimeError("there is no game in progress; call reset() first")
        before = self._scorer.standings.parts.copy()
        self.game._step(actions, self._scorer.standings)
        parts, finished = (
            self._scorer.parts_since(before)[0].tolist(),
            self._scorer.standings.finished[0].tolist(),
        )
        out_of_time = self.max_cycles is not None and self.game.turn >= self.max_cycles

        observations, infos = self._observe()
        rewards, terminations, truncations = {}, {}, {}
        for side in self.agents:
            index = self.possible_agents.index(side)
            infos[side]["reward_parts"] = dict(zip(PART_NAMES, parts[index], strict=True))
            infos[side]["outcome"] = int(self._scorer.standings.parts[0, index, Part.OUTCOME])
            rewards[side] = sum(parts[index])
            terminations[side] = finished[index]
            truncations[side] = out_of_time and not finished[index]
        self.agents = [side for side in self.agents if not (terminations[side] or truncations[side])]
        if self.render_mode == "human":
            self.render()
        return observations, rewards, terminations, truncations, infos

    def state(self) -> Array:
        return true_state(self.game._arena)[0]

    def replay(self, agents: Mapping[str, str] | None = None) -> Replay:
        """The game since the latest reset."""
        return self.game.replay(agents)

    def render(self) -> str | Array | None:
        """The true state, with no fog."""
        # Imported here, so that training never loads the drawing libraries.
        from ..playback import picture, text, window

        match self.render_mode:
            case "ansi":
                return text.draw(self.game)
            case "rgb_array":
                return np.array(picture.draw(self.game))
            case "human":
                self._window = self._window or window.Window(self.metadata["render_fps"])
                self._window.show(self.game)
            case _:
                logger.warn("render() does nothing, because the environment was made with no render_mode")
        return None

    def close(self) -> None:
        if self._window is not None:
            self._window.close()
            self._window = None

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__ | {"_window": None}

    def _observe(self) -> tuple[dict[str, Observation], Infos]:
        planes = map_planes(self.game._arena, FIRST_GAME) if self._map_planes else None
        observations, infos = {}, {}
        for side in self.agents:
            index = self.possible_agents.index(side)
            # Copies, since a slice of the shared array would lead to the other sides' observations.
            observation = {key: array.copy() for key, array in self.game._observation(index).items()}
            if planes is not None:
                observation["map"] = planes[0, index].copy()
            observations[side] = observation
            infos[side] = {"action_mask": tuple(observation["legal"].copy())}
        return observations, infos
