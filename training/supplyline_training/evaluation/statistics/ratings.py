"""Bradley-Terry ratings on the Elo scale."""

import math
from typing import NamedTuple

import numpy as np

from supplyline_agents.internal import Array

from ..scores import CONFIDENCE, doubted, standard_errors
from .duels import Duels

ELO_PER_LOG_ODDS = 400 / math.log(10)
# A trace of a draw with the anchor gives an agent that no results link to it a rating, and a vast interval.
TRACE = 1e-4


class Rating(NamedTuple):
    """Elo points above the anchor, and the 95% interval of that difference."""

    elo: float
    low: float
    high: float


class _Results(NamedTuple):
    """Grouped. A row of `design` has 1 for the agent whose `points` these are, -1 for the other."""

    design: Array
    games: Array
    points: Array

    def chances(self, strengths: Array) -> Array:
        return (1 + np.tanh(self.design @ strengths / 2)) / 2

    def loss(self, strengths: Array) -> float:
        leads = self.design @ strengths
        return float(self.games @ np.logaddexp(0, leads) - self.points @ leads)

    def residuals(self, strengths: Array) -> Array:
        return self.points - self.games * self.chances(strengths)

    def slope(self, strengths: Array) -> Array:
        return -self.design.T @ self.residuals(strengths)

    def curvature(self, strengths: Array) -> Array:
        chances = self.chances(strengths)
        return self.design.T * (self.games * chances * (1 - chances)) @ self.design


def expected_score(elo_lead: float) -> float:
    return (1 + math.tanh(elo_lead / ELO_PER_LOG_ODDS / 2)) / 2


def fit_ratings(duels: Duels, agents: int, anchor: int = 0) -> list[Rating]:
    """A rating for each agent, with the anchor's at exactly 0. A draw is half a win and half a loss."""
    from scipy.optimize import minimize

    if agents == 1:
        return [Rating(0.0, 0.0, 0.0)]
    basis = np.delete(np.eye(agents), anchor, axis=1)
    played, samples = _by_sample_and_pair(duels, basis)
    imagined = _imagined_draws(played)
    both = _Results(*map(np.concatenate, zip(played, imagined, strict=True)))
    start = np.zeros(agents - 1)
    strengths = minimize(both.loss, start, method="trust-exact", jac=both.slope, hess=both.curvature).x

    # The sandwich estimate, which holds whatever the draws and the likeness of a sample's games.
    bread = np.linalg.inv(both.curvature(strengths))
    filling = _spread_of_samples(played, samples, strengths) + imagined.curvature(start)
    margins = standard_errors(CONFIDENCE) * np.sqrt(np.diag(bread @ filling @ bread))
    elos, margins = ELO_PER_LOG_ODDS * basis @ strengths, ELO_PER_LOG_ODDS * basis @ margins
    return list(map(Rating, elos.tolist(), (elos - margins).tolist(), (elos + margins).tolist()))


def _by_sample_and_pair(duels: Duels, basis: Array) -> tuple[_Results, Array]:
    """Sorted, and summed exactly, so that the order of the games cannot change a digit."""
    agents = len(basis)
    _, samples = np.unique(duels.sample, return_inverse=True)
    shape = (len(samples) + 1, agents, agents)
    groups, rows = np.unique(
        np.ravel_multi_index((samples, duels.first, duels.second), shape), return_inverse=True
    )
    sample, first, second = np.unravel_index(groups, shape)
    return _Results(basis[first] - basis[second], np.bincount(rows), np.bincount(rows, duels.score)), sample


def _imagined_draws(played: _Results) -> _Results:
    """One draw for each free rating, shared among the pairs that met, keeps every rating finite.

    For two agents, or a gauntlet, that is Firth's correction, which removes most of the fit's bias.
    """
    pairs, free = np.unique(played.design, axis=0), played.design.shape[1]
    games = np.concatenate([np.full(len(pairs), free / max(len(pairs), free)), np.full(free, TRACE)])
    return _Results(np.concatenate([pairs, np.eye(free)]), games, games / 2)


def _spread_of_samples(played: _Results, samples: Array, strengths: Array) -> Array:
    pulls = np.zeros((samples.max(initial=-1) + 1, len(strengths)))
    np.add.at(pulls, samples, played.design * played.residuals(strengths)[:, None])
    all_alike = played._replace(games=played.games**2).curvature(strengths)
    return doubted(pulls.T @ pulls, all_alike, len(pulls))
