"""Whether scores are even, judged at a few planned looks so that play can stop early."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from ..scores import CONFIDENCE, Score

FIRST_LOOK = 100


class Verdict(StrEnum):
    BALANCED = "balanced"
    UNBALANCED = "unbalanced"
    INCONCLUSIVE = "inconclusive"


class Band(NamedTuple):
    """The scores that count as even."""

    low: float
    high: float

    def holds(self, score: Score) -> bool:
        return self.low <= score.low and score.high <= self.high

    def excludes(self, score: Score) -> bool:
        return score.high < self.low or self.high < score.low


def verdict_of(scores: Sequence[Score], band: Band) -> Verdict:
    if any(map(band.excludes, scores)):
        return Verdict.UNBALANCED
    return Verdict.BALANCED if all(map(band.holds, scores)) else Verdict.INCONCLUSIVE


def looks_up_to(cap: int) -> list[int]:
    """The numbers of games at which to look: each twice the last, and then the cap."""
    looks = [FIRST_LOOK]
    while looks[-1] < cap:
        looks.append(2 * looks[-1])
    return [*looks[:-1], cap]


def shared_confidence(intervals: int) -> float:
    """What each of so many intervals needs, for all of them to hold at once 95% of the time (Šidák)."""
    return CONFIDENCE ** (1 / max(intervals, 1))


def confidence_at_each_look(looks: int, rivals: int) -> float:
    """Two rivals' scores are one number, since they add up to 1."""
    return shared_confidence(looks * (rivals if rivals > 2 else 1))
