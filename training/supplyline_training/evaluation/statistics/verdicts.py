"""Whether scores are even, judged at a few planned looks so that play can stop early."""

import itertools
from collections.abc import Mapping, Sequence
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

    @property
    def even(self) -> float:
        return (self.low + self.high) / 2

    def holds(self, score: Score) -> bool:
        return self.low <= score.low and score.high <= self.high

    def excludes(self, score: Score) -> bool:
        return score.high < self.low or self.high < score.low


class Split(NamedTuple):
    """One alliance scores clearly `more` with the `first` players than it does, `less`, with the `second`."""

    alliance: int
    first: str
    more: Score
    second: str
    less: Score

    def straddles(self, band: Band) -> bool:
        """Whether the alliance is clearly ahead with the first, and clearly behind with the second."""
        return self.less.high < band.even < self.more.low


def splits_among(players: Mapping[str, Sequence[Score]], band: Band) -> list[Split]:
    """Scores that are more than the tolerance apart, with intervals that do not overlap.

    Those that straddle an even score come first, and then the widest.
    """
    splits = [
        Split(alliance, first, more, second, less)
        for first, second in itertools.permutations(players, 2)
        for alliance, (more, less) in enumerate(zip(players[first], players[second], strict=True))
        if more.low > less.high and more.score - less.score > band.high - band.even
    ]
    return sorted(splits, key=lambda split: (not split.straddles(band), split.less.score - split.more.score))


def beyond(pooled: Sequence[Score], band: Band, splits: Sequence[Split] = ()) -> list[int]:
    """The alliances whose score is outside the band, but for those that the players lean both ways on."""
    disputed = {split.alliance for split in splits if split.straddles(band)}
    return [index for index, score in enumerate(pooled) if band.excludes(score) and index not in disputed]


def verdict_of(
    pooled: Sequence[Score], band: Band, apart: Sequence[Sequence[Score]] = (), splits: Sequence[Split] = ()
) -> Verdict:
    """`apart` has the scores that each of the pooled players gave.

    Opposite leans cancel in a pool, so each player has to show by itself that the sides are even. That it
    has not been caught leaning is not enough, since its games may be too few for that.
    """
    if beyond(pooled, band, splits):
        return Verdict.UNBALANCED
    is_even = not splits and all(map(band.holds, itertools.chain(pooled, *apart)))
    return Verdict.BALANCED if is_even else Verdict.INCONCLUSIVE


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
