"""Improving a plan a change at a time."""

import numpy as np

from ..base import Array
from .changes import KEEP, changed
from .trials import Trials

SCREENING_SHARE = 2 / 3  # of the simulations
LEAST_SCREENINGS = 2  # samples for each change, so that no one opponent decides its fate
RIVALS = 3  # the changes to the same units that are compared in all samples


def most_changes(trials: Trials) -> int:
    """How many there are simulations enough to screen."""
    return int(SCREENING_SHARE * trials.simulations) // min(LEAST_SCREENINGS, trials.samples)


def improve(plan: Array, changes: Array, trials: Trials, least_gain: float) -> Array:
    """Screen every change. Then take up the most promising in turn, each on top of those already made."""
    if len(changes) == 0:
        return plan
    values = trials.in_every_sample(plan[None])[0]
    gains = _screen(plan, values, changes, trials)
    waiting = changes[np.argsort(-gains, kind="stable")[: np.count_nonzero(gains > least_gain)]]
    while len(waiting) and (affordable := trials.left // trials.samples):
        same_units = ((waiting == KEEP) == (waiting[0] == KEEP)).all(axis=1)
        rivals = changed(plan, waiting[same_units][: min(RIVALS, affordable)])
        results = trials.in_every_sample(rivals)
        best = results.mean(axis=1).argmax()
        if results[best].mean() > values.mean() + least_gain:
            plan, values = rivals[best], results[best]
        waiting = waiting[~same_units]
    return plan


def _screen(plan: Array, values: Array, changes: Array, trials: Trials) -> Array:
    """Each change's mean gain over the plan's `values`, in a few samples. A unit's changes share theirs."""
    each = min(trials.samples, int(SCREENING_SHARE * trials.simulations) // len(changes))
    first_unit = (changes != KEEP).argmax(axis=1)
    samples = (first_unit[:, None] + np.arange(each)) % trials.samples
    return (trials.play(changed(plan, changes), samples) - values[samples]).mean(axis=1)
