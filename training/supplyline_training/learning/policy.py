"""`UnitNetwork` as a stable-baselines3 policy."""

from typing import Any

import torch
from gymnasium import spaces
from stable_baselines3.common.policies import BasePolicy
from stable_baselines3.common.type_aliases import Schedule
from torch import Tensor

from supplyline_agents.learned.network import UnitNetwork


class UnitPolicy(BasePolicy):
    """One masked softmax over all slots: SB3's own MultiDiscrete distribution loops over them in Python."""

    def __init__(
        self,
        observation_space: spaces.Dict,
        action_space: spaces.MultiDiscrete,
        lr_schedule: Schedule,
        network: UnitNetwork | None = None,
        use_sde: bool = False,
    ) -> None:
        super().__init__(observation_space, action_space)
        self.network = network or UnitNetwork()
        self.optimizer = torch.optim.Adam(self.network.parameters(), lr_schedule(1), eps=1e-5)

    def forward(
        self, observations: dict[str, Tensor], deterministic: bool = False
    ) -> tuple[Tensor, Tensor, Tensor]:
        """Actions, values, and the log-probability of each unit's choice (not their sum)."""
        log_chances, values = self.network(observations)
        noise = 0 if deterministic else -(-torch.rand_like(log_chances).clamp(min=1e-20).log()).log()
        actions = (log_chances + noise).argmax(-1)
        return actions, values, chosen(log_chances, actions)

    def predict_values(self, observations: dict[str, Tensor]) -> Tensor:
        return self.network(observations)[1]

    def _predict(self, observation: Any, deterministic: bool = False) -> Tensor:
        return self(observation, deterministic)[0]


def chosen(log_chances: Tensor, actions: Tensor) -> Tensor:
    return log_chances.gather(-1, actions.long().unsqueeze(-1)).squeeze(-1)
