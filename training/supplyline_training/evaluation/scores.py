"""Scores, with their intervals."""

import math
from typing import NamedTuple

import numpy as np

from supplyline_agents.base import Array

Z_95 = 1.959964


class Score(NamedTuple):
    """(wins + draws / 2) / games, and its 95% interval."""

    score: float
    low: float
    high: float

    def __str__(self) -> str:
        return f"{self.score:.3f} ({self.low:.3f} to {self.high:.3f})"


def score_of(results: Array, seeds: Array) -> Score:
    """Wilson's interval, on the number of independent games that these are worth.

    Games of one seed share a map and dice. The spread between seeds says what they are worth, which is
    taken to be no less than one game a seed, and no more than the games played.
    """
    mean = float(results.mean())
    _, group = np.unique(seeds, return_inverse=True)
    residuals = np.bincount(group, results - mean)
    groups, variance = len(residuals), float((residuals**2).sum()) / len(results) ** 2
    worth = groups if variance < 1e-18 else min(max(mean * (1 - mean) / variance, groups), len(results))
    spread = Z_95**2 / worth
    centre = (mean + spread / 2) / (1 + spread)
    margin = math.sqrt(spread * mean * (1 - mean) + spread**2 / 4) / (1 + spread)
    return Score(mean, min(mean, max(0.0, centre - margin)), max(mean, min(1.0, centre + margin)))
