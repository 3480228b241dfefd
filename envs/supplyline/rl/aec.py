"""The PettingZoo turn-by-turn (AEC) environment. Sides act in order, and then the turn resolves at once."""

from collections.abc import Mapping
from typing import Any

from pettingzoo import AECEnv
from pettingzoo.utils.conversions import parallel_to_aec_wrapper
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from ..game.game import Game
from ..game.turns import copied_moves
from ..replay import Replay
from ..scenario import Scenario
from .parallel import parallel_env


class _CheckedAEC(parallel_to_aec_wrapper):
    """Checks and copies an action when it is given, since it is played only when the last side has acted."""

    @property
    def game(self) -> Game:
        return self.env.game

    @property
    def scenario(self) -> Scenario:
        return self.env.scenario

    def step(self, action: Any) -> None:
        side = self.agent_selection
        if not (self.terminations[side] or self.truncations[side]):
            action = copied_moves(self.scenario, side, action)
        super().step(action)

    def replay(self, agents: Mapping[str, str] | None = None) -> Replay:
        return self.env.replay(agents)


def env(*args: Any, **kwargs: Any) -> AECEnv:
    """The AEC form of `parallel_env`, with the same arguments."""
    return OrderEnforcingWrapper(_CheckedAEC(parallel_env(*args, **kwargs)))
