"""The settings that change as a run spends its budget."""

from typing import NamedTuple

import numpy as np

from supplyline_agents.internal import Array

from .settings import Settings

FINAL_RATE_SHARE = 0.05
# A new optimiser's first estimates are poor, and full steps would undo trained weights.
WARMING_STEPS = 30_000


class Schedule(NamedTuple):
    learning_rate: float
    entropy_weight: float
    reward_weights: Array  # by `RewardTerm`


def schedule_at(settings: Settings, spent: float, steps: int) -> Schedule:
    warmth = 1 if settings.start_from is None else min(1, max(FINAL_RATE_SHARE, steps / WARMING_STEPS))
    shaping = _between(1, settings.final_shaping, spent)
    weights = [shaping * settings.territory_weight, shaping * settings.supply_weight, settings.outcome_weight]
    return Schedule(
        learning_rate=settings.learning_rate * warmth * _between(1, FINAL_RATE_SHARE, spent),
        entropy_weight=_between(settings.entropy_weight, settings.final_entropy_weight, spent),
        reward_weights=np.array(weights, np.float32),
    )


def _between(first: float, last: float, share: float) -> float:
    return first + share * (last - first)
