"""PPO, with its loss taken unit by unit."""

import contextlib
import functools
from collections import defaultdict
from collections.abc import Iterator

import numpy as np
import torch
from torch import Tensor

from supplyline_agents.internal import Array
from supplyline_agents.internal.learned import Armies

from ..errors import DivergedError
from .model import ActorCritic
from .rollouts.experience import Batch
from .schedule import Schedule
from .settings import Settings
from .soap import Soap

MAX_GRAD_NORM = 0.5
VALUE_SCALES = (2.0, 1.0, 1.0)  # by `RewardTerm`: a lead in territory spans half of what the others do


@contextlib.contextmanager
def _tiny_numbers_as_zero() -> Iterator[None]:
    """The optimiser's averages for unused weights decay to denormal numbers, on which processors crawl."""
    torch.set_flush_denormal(True)
    try:
        yield
    finally:
        torch.set_flush_denormal(False)


class Learner:
    """Clips each unit's probability ratio. The product over an army would leave the clip range at once.

    While imitating, the policy learns the teacher's choices instead, in the positions that its own play
    leads to: DAgger, on the latest rollouts alone. The value is fitted all along, so it is ready for PPO.
    """

    def __init__(self, model: ActorCritic, settings: Settings, device: str) -> None:
        self.model = model.to(device)
        self.optimizer = Soap(dict(model.named_parameters()))
        self._settings, self._device = settings, device
        self._value_scales = torch.tensor(VALUE_SCALES, device=device)

    @_tiny_numbers_as_zero()
    def learn(
        self, batches: list[Batch], schedule: Schedule, imitating: bool, rng: np.random.Generator
    ) -> dict[str, float]:
        """Return the mean of each part of the loss. If anything stops it, nothing has been learnt."""
        tensors = [*self.model.state_dict().values(), *self.optimizer.state.values()]
        before = [tensor.clone() for tensor in tensors]
        try:
            losses = self._learn(batches, schedule, imitating, rng)
            if not all(tensor.sum().isfinite() for tensor in tensors):
                raise DivergedError
        except BaseException:
            for tensor, kept in zip(tensors, before, strict=True):
                tensor.copy_(kept)
            raise
        return losses

    def _learn(
        self, batches: list[Batch], schedule: Schedule, imitating: bool, rng: np.random.Generator
    ) -> dict[str, float]:
        batches = _with_mixed_advantages(batches, schedule.reward_weights)
        totals, all_rows = defaultdict[str, float](float), 1
        for minibatch in self._minibatches(batches, rng):
            rows = max(1, sum(len(batch.choices) for batch in minibatch))
            self.model.zero_grad()
            # A batch at a time, which saves copying them together and stays in the processor's cache.
            for batch in minibatch:
                loss, figures = self._loss(_as_tensors(batch, self._device), schedule, imitating)
                (loss / rows).backward()
                for name, figure in figures.items():
                    totals[name] += figure.item()
            if not torch.nn.utils.clip_grad_norm_(self.model.parameters(), MAX_GRAD_NORM).isfinite():
                raise DivergedError
            self.optimizer.step(schedule.learning_rate)
            all_rows += rows
        return {name: total / all_rows for name, total in totals.items()}

    def _minibatches(self, batches: list[Batch], rng: np.random.Generator) -> Iterator[list[Batch]]:
        rows = sum(len(batch.choices) for batch in batches)
        count = max(1, min(len(batches), round(rows / self._settings.batch_rows)))
        for _ in range(self._settings.epochs):
            for indices in np.array_split(rng.permutation(len(batches)), count):
                yield [batches[index] for index in indices]

    def _loss(self, batch: Batch, schedule: Schedule, imitating: bool) -> tuple[Tensor, dict[str, Tensor]]:
        """Summed over the batch's rows. A side's value counts once for each unit of an average army."""
        log_probs, values = self.model(batch.armies, batch.enemies)
        errors = values - batch.returns
        value_loss = (errors * self._value_scales).square().sum() * (len(log_probs) / len(errors))
        policy_loss = (self._imitation_loss if imitating else self._clipped_loss)(log_probs, batch)
        entropy = -(log_probs.exp() * log_probs).sum()
        loss = policy_loss + self._settings.value_weight * value_loss - schedule.entropy_weight * entropy
        name = "imitation_loss" if imitating else "policy_loss"
        return loss, {name: policy_loss, "value_loss": value_loss, "entropy": entropy}

    def _clipped_loss(self, log_probs: Tensor, batch: Batch) -> Tensor:
        advantages = batch.advantages[batch.armies.owners]
        ratio = (_chosen(log_probs, batch) - batch.log_probs).exp()
        clip = self._settings.clip_range
        return -torch.minimum(ratio * advantages, ratio.clamp(1 - clip, 1 + clip) * advantages).sum()

    def _imitation_loss(self, log_probs: Tensor, batch: Batch) -> Tensor:
        """Smoothed over the legal choices, so that PPO still has something to explore."""
        legal, smoothing = ~batch.armies.masked, self._settings.label_smoothing
        evenly = (log_probs * legal).sum(-1) / legal.sum(-1)
        return -((1 - smoothing) * _chosen(log_probs, batch) + smoothing * evenly).sum()


def _as_tensors(batch: Batch, device: str) -> Batch:
    tensor = functools.partial(torch.as_tensor, device=device)
    return Batch(Armies(*map(tensor, batch.armies)), *map(tensor, batch[1:]))


def _chosen(log_probs: Tensor, batch: Batch) -> Tensor:
    return log_probs.gather(1, batch.choices.unsqueeze(1)).squeeze(1)


def _with_mixed_advantages(batches: list[Batch], weights: Array) -> list[Batch]:
    """One advantage for each side, standardised over all the batches."""
    mixed = [batch.advantages @ weights for batch in batches]
    together = np.concatenate(mixed)
    mean, spread = together.mean(), together.std()
    return [
        batch._replace(advantages=(advantages - mean) / (spread + 1e-8))
        for batch, advantages in zip(batches, mixed, strict=True)
    ]
