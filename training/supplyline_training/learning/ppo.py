"""Stable-baselines3's PPO, with its loss taken unit by unit."""

from collections import defaultdict
from typing import Any

import numpy as np
import torch
from stable_baselines3 import PPO
from stable_baselines3.common.buffers import DictRolloutBuffer
from stable_baselines3.common.vec_env import VecEnv
from torch import Tensor

from supplyline_agents.learned.network import UnitNetwork

from .policy import UnitPolicy, chosen
from .settings import Settings
from .teacher import Teacher

Samples = dict[str, Tensor]


class UnitBuffer(DictRolloutBuffer):
    """Keeps a log-probability for each unit."""

    def reset(self) -> None:
        super().reset()
        self.log_probs = np.zeros((self.buffer_size, self.n_envs, self.action_dim), np.float32)


class UnitPPO(PPO):
    """Clips each unit's probability ratio. The product over an army would leave the clip range at once.

    While `teacher` is set, the policy learns that agent's choices instead, in the positions that its own
    play leads to. The value is fitted all along, so it is ready when PPO takes over.
    """

    def __init__(
        self, env: VecEnv, settings: Settings, network: UnitNetwork | None, seed: int, device: str
    ) -> None:
        policy: Any = UnitPolicy
        super().__init__(
            policy,
            env,
            learning_rate=settings.learning_rate,
            n_steps=settings.rollout_turns,
            batch_size=min(settings.batch_size, settings.rollout_turns * env.num_envs),
            n_epochs=settings.epochs,
            gamma=settings.gamma,
            gae_lambda=settings.gae_lambda,
            rollout_buffer_class=UnitBuffer,
            policy_kwargs={"network": network},
            seed=seed,
            device=device,
        )
        self.settings = settings
        self.teacher: Teacher | None = None

    @property
    def network(self) -> UnitNetwork:
        assert isinstance(self.policy, UnitPolicy)
        return self.policy.network

    def set_learning_rate(self, rate: float) -> None:
        self.lr_schedule = lambda progress: rate

    def dump_logs(self, iteration: int = 0) -> None:
        """The trainer writes the log, once a round has been learnt from."""

    def train(self) -> None:
        self._update_learning_rate(self.policy.optimizer)
        samples = self._samples()
        history = defaultdict(list)
        for _ in range(self.n_epochs):
            for rows in torch.randperm(len(samples["returns"]), device=self.device).split(self.batch_size):
                loss, figures = self._loss({key: tensor[rows] for key, tensor in samples.items()})
                self.policy.optimizer.zero_grad()
                loss.backward()
                torch.nn.utils.clip_grad_norm_(self.policy.parameters(), self.max_grad_norm)
                self.policy.optimizer.step()
                for name, figure in figures.items():
                    history[name].append(figure.detach())
        for name, values in history.items():
            self.logger.record(f"train/{name}", torch.stack(values).mean().item())

    def _samples(self) -> Samples:
        buffer: Any = self.rollout_buffer
        arrays = {name: getattr(buffer, name) for name in ("actions", "log_probs", "advantages", "returns")}
        arrays = {
            key: array.reshape(-1, *array.shape[2:]) for key, array in (arrays | buffer.observations).items()
        }
        if self.teacher:
            arrays["taught"] = self.teacher.choices({key: arrays[key] for key in buffer.observations})
        return {key: torch.as_tensor(array, device=self.device) for key, array in arrays.items()}

    def _loss(self, batch: Samples) -> tuple[Tensor, dict[str, Tensor]]:
        log_chances, values = self.network(batch)
        choosing = batch["legal"].sum(-1) > 1  # living units, and strategic slots with anything on offer
        living = choosing / choosing.sum().clamp(min=1)
        lesson = self._imitation_loss if self.teacher else self._clipped_loss
        policy_loss = (lesson(log_chances, batch) * living).sum()
        entropy = (-(log_chances.exp() * log_chances).sum(-1) * living).sum()
        value_loss = torch.nn.functional.mse_loss(values, batch["returns"])
        loss = policy_loss + self.settings.value_weight * value_loss - self.settings.entropy_weight * entropy
        name = "imitation_loss" if self.teacher else "policy_loss"
        return loss, {name: policy_loss, "value_loss": value_loss, "entropy": entropy}

    def _clipped_loss(self, log_chances: Tensor, batch: Samples) -> Tensor:
        advantages = batch["advantages"].unsqueeze(-1)
        advantages = (advantages - advantages.mean()) / (advantages.std(correction=0) + 1e-8)
        ratio = (chosen(log_chances, batch["actions"]) - batch["log_probs"]).exp()
        clip = self.settings.clip_range
        return -torch.minimum(ratio * advantages, ratio.clamp(1 - clip, 1 + clip) * advantages)

    def _imitation_loss(self, log_chances: Tensor, batch: Samples) -> Tensor:
        """Smoothed over the legal choices, so that PPO still has something to explore."""
        legal, smoothing = batch["legal"], self.settings.label_smoothing
        evenly = (log_chances * legal).sum(-1) / legal.sum(-1)
        return -(1 - smoothing) * chosen(log_chances, batch["taught"]) - smoothing * evenly
