"""PPO, with its loss taken unit by unit."""

import contextlib
from collections import defaultdict
from collections.abc import Iterator

import numpy as np
import torch
from torch import Tensor

from supplyline_agents.internal.learned import UnitNetwork

from ..errors import DivergedError
from .rollouts.experience import Lesson
from .schedule import Schedule
from .settings import Settings
from .soap import Soap

MOST_GRADIENT = 0.5
VALUE_SCALES = (2.0, 1.0, 1.0)  # by `Part`: a lead in territory spans half of what the others do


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
    leads to. The value is fitted all along, so it is ready when PPO takes over.
    """

    def __init__(self, network: UnitNetwork, settings: Settings, device: str) -> None:
        self.network = network.to(device)
        self.optimizer = Soap(network.parameters())
        self._settings, self._device = settings, device
        self._value_scales = torch.tensor(VALUE_SCALES, device=device)

    @_tiny_numbers_as_zero()
    def learn(
        self, lessons: list[Lesson], schedule: Schedule, imitating: bool, rng: np.random.Generator
    ) -> dict[str, float]:
        """Return the mean of each part of the loss. If anything stops it, nothing has been learnt."""
        tensors = [weights.detach() for weights in self.network.parameters()]
        tensors += [tensor for state in self.optimizer.state.values() for tensor in state.values()]
        before = [tensor.clone() for tensor in tensors]
        try:
            losses = self._learn(lessons, schedule, imitating, rng)
            if not all(tensor.sum().isfinite() for tensor in tensors):
                raise DivergedError
        except BaseException:
            for tensor, kept in zip(tensors, before, strict=True):
                tensor.copy_(kept)
            raise
        return losses

    def _learn(
        self, lessons: list[Lesson], schedule: Schedule, imitating: bool, rng: np.random.Generator
    ) -> dict[str, float]:
        self.optimizer.param_groups[0]["lr"] = schedule.learning_rate
        lessons = _with_mixed_advantages(lessons, torch.from_numpy(schedule.reward_weights))
        totals, all_rows = defaultdict[str, float](float), 1
        for batch in self._batches(lessons, rng):
            rows = max(1, sum(len(lesson.choices) for lesson in batch))
            self.optimizer.zero_grad()
            # A lesson at a time, which saves copying them together and stays in the processor's cache.
            for lesson in batch:
                loss, figures = self._loss(lesson.to(self._device), schedule, imitating)
                (loss / rows).backward()
                for name, figure in figures.items():
                    totals[name] += figure.item()
            if not torch.nn.utils.clip_grad_norm_(self.network.parameters(), MOST_GRADIENT).isfinite():
                raise DivergedError
            self.optimizer.step()
            all_rows += rows
        return {name: total / all_rows for name, total in totals.items()}

    def _batches(self, lessons: list[Lesson], rng: np.random.Generator) -> Iterator[list[Lesson]]:
        rows = sum(len(lesson.choices) for lesson in lessons)
        count = max(1, min(len(lessons), round(rows / self._settings.batch_rows)))
        for _ in range(self._settings.epochs):
            for indices in np.array_split(rng.permutation(len(lessons)), count):
                yield [lessons[index] for index in indices]

    def _loss(self, lesson: Lesson, schedule: Schedule, imitating: bool) -> tuple[Tensor, dict[str, Tensor]]:
        """Summed over the lesson's rows. A side's value counts once for each unit of an average army."""
        log_chances, summaries = self.network(lesson.armies)
        errors = self.network.values(lesson.armies, summaries, lesson.enemies) - lesson.returns
        value_loss = (errors * self._value_scales).square().sum() * (len(log_chances) / len(errors))
        policy_loss = (self._imitation_loss if imitating else self._clipped_loss)(log_chances, lesson)
        entropy = -(log_chances.exp() * log_chances).sum()
        loss = policy_loss + self._settings.value_weight * value_loss - schedule.entropy_weight * entropy
        name = "imitation_loss" if imitating else "policy_loss"
        return loss, {name: policy_loss, "value_loss": value_loss, "entropy": entropy}

    def _clipped_loss(self, log_chances: Tensor, lesson: Lesson) -> Tensor:
        advantages = lesson.advantages[lesson.armies.owners]
        ratio = (_chosen(log_chances, lesson) - lesson.log_chances).exp()
        clip = self._settings.clip_range
        return -torch.minimum(ratio * advantages, ratio.clamp(1 - clip, 1 + clip) * advantages).sum()

    def _imitation_loss(self, log_chances: Tensor, lesson: Lesson) -> Tensor:
        """Smoothed over the legal choices, so that PPO still has something to explore."""
        legal, smoothing = ~lesson.armies.masked, self._settings.label_smoothing
        evenly = (log_chances * legal).sum(-1) / legal.sum(-1)
        return -((1 - smoothing) * _chosen(log_chances, lesson) + smoothing * evenly).sum()


def _chosen(log_chances: Tensor, lesson: Lesson) -> Tensor:
    return log_chances.gather(1, lesson.choices.unsqueeze(1)).squeeze(1)


def _with_mixed_advantages(lessons: list[Lesson], weights: Tensor) -> list[Lesson]:
    """One advantage for each side, standardised over all the lessons."""
    mixed = [lesson.advantages @ weights for lesson in lessons]
    spread, mean = torch.std_mean(torch.cat(mixed), correction=0)
    return [
        lesson._replace(advantages=(advantages - mean) / (spread + 1e-8))
        for lesson, advantages in zip(lessons, mixed, strict=True)
    ]
