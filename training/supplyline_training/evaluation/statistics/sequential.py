"""Is the challenger better? A test that may be looked at after every seed."""

import math
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from supplyline_agents.internal import Array

from .ratings import expected_score

MARGIN_ELO = 30.0
ERROR_RATE = 0.05
GREATEST_STAKE = 0.9  # of the wealth, so that one seed never ends a bet
PRIOR_SEEDS = 10


class Decision(StrEnum):
    BETTER = "better"
    NOT_BETTER = "not better"
    UNDECIDED = "undecided"


class Trial(NamedTuple):
    """The decision, and the samples that it took."""

    decision: Decision
    samples: int


def is_better(scores: Array, margin_elo: float = MARGIN_ELO, error_rate: float = ERROR_RATE) -> Trial:
    """`scores` has the challenger's mean score in each sample, in an order that was fixed beforehand.

    One that is no stronger is called better with a chance of at most `error_rate`, and one that is stronger
    by `margin_elo` is called not better no more often. Later scores never change a decision.
    """
    if not (0 < error_rate < 1 and margin_elo > 0):
        raise ValueError("the error rate must lie between 0 and 1, and the margin must be above 0")
    target, enough = expected_score(margin_elo), -math.log(error_rate)
    is_proved = _log_wealth(scores, 0.5, target - 0.5) >= enough
    is_refuted = _log_wealth(1 - scores, 1 - target, target - 0.5) >= enough
    if not (decided := is_proved | is_refuted).any():
        return Trial(Decision.UNDECIDED, len(scores))
    first = int(decided.argmax())
    return Trial(Decision.BETTER if is_proved[first] else Decision.NOT_BETTER, first + 1)


def sample_means(scores: Array, samples: Array) -> Array:
    """The mean score of each sample, in the order of their seeds."""
    _, group, sizes = np.unique(samples, return_inverse=True, return_counts=True)
    return np.bincount(group, scores) / sizes


def _log_wealth(scores: Array, fair: float, least_edge: float) -> Array:
    """Of a gambler who bets that each score will be above `fair`, sizing the bet from the earlier ones.

    If the true mean is no higher, then by Ville's inequality the chance that the wealth ever grows
    k times is at most 1 / k, whatever the scores' distribution. The stake is close to Kelly's.
    """
    gains = scores - fair
    seen = PRIOR_SEEDS + np.arange(len(gains))
    edge = np.maximum((np.cumsum(gains) - gains) / seen, least_edge)
    risk = (PRIOR_SEEDS / 4 + np.cumsum(gains**2) - gains**2) / seen
    stakes = np.minimum(edge / risk, GREATEST_STAKE / max(fair, least_edge))
    return np.cumsum(np.log1p(stakes * gains))
