"""Variants of a scenario beside the original, on the same seeds."""

from typing import NamedTuple

from ..runner import Runner
from ..scores import CONFIDENCE, Score
from .judging import Judgement, judge
from .plan import Plan
from .tally import Tally, difference


class Variant(NamedTuple):
    """`changes` has the change in each alliance's score, over the seeds that both played."""

    judgement: Judgement
    changes: list[Score]


def sweep(runner: Runner, plan: Plan, original: Judgement) -> list[Variant]:
    judgements = [judge(runner, plan, overrides) for overrides in plan.variants]
    return [Variant(each, changes_between(original.tally, each.tally)) for each in judgements]


def changes_between(original: Tally, variant: Tally, confidence: float = CONFIDENCE) -> list[Score]:
    """Both were asked for in the same order, so their records pair off. Every pair counts, even a repeat."""
    records = zip(original.records, variant.records, strict=False)
    pairs = [(first, second) for first, second in records if not (first.faults or second.faults)]
    if not pairs:
        return [Score(0.0, -1.0, 1.0)] * len(original.scenario.alliances)
    before, after = (Tally(original.scenario, games) for games in zip(*pairs, strict=True))
    return [
        difference(new, old, before.seeds, confidence)
        for new, old in zip(after.shares.T, before.shares.T, strict=True)
    ]
