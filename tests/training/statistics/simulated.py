"""Results with known strengths, in which a seed's games are alike and some are drawn."""

import itertools
from typing import NamedTuple

import numpy as np
from scipy.special import ndtr

from supplyline_training.evaluation.scores import Score, score_of
from supplyline_training.evaluation.statistics.duels import duels_of
from supplyline_training.evaluation.statistics.ratings import expected_score
from supplyline_training.evaluation.statistics.sequential import is_better
from supplyline_training.evaluation.statistics.verdicts import (
    Band,
    Verdict,
    confidence_at_each_look,
    looks_up_to,
    verdict_of,
)

BAND = Band(0.45, 0.55)


class LastLook(NamedTuple):
    verdict: Verdict
    score: Score
    games: int


def results(rng, means, seeds, likeness=0.5, draws=0.2):
    """Shaped (seeds, *means.shape), with those means. `likeness` is the correlation of a seed's luck."""
    means = np.asarray(means, float)
    shared = rng.standard_normal((seeds,) + (1,) * means.ndim)
    luck = ndtr(likeness**0.5 * shared + (1 - likeness) ** 0.5 * rng.standard_normal((seeds, *means.shape)))
    half_band = draws * np.minimum(means, 1 - means)
    return ((luck < means - half_band) * 1.0 + (luck < means + half_band)) / 2


def round_robin(agents):
    return list(itertools.combinations(range(agents), 2))


def gauntlet(agents):
    return [(agents - 1, other) for other in range(agents - 1)]


def tournament(rng, elos, pairs, seeds, **luck):
    """Each pair plays each seed twice."""
    games = pairs * 2
    first = results(rng, [expected_score(elos[a] - elos[b]) for a, b in games], seeds, **luck).ravel()
    scores = np.stack([first, 1 - first], axis=1)
    return duels_of(np.tile(games, (seeds, 1)), scores, np.repeat(np.arange(seeds), len(games)))


def free_for_all(rng, elos, seeds):
    """Every three agents play each seed, and one wins, with a chance in proportion to its strength."""
    tables = list(itertools.combinations(range(len(elos)), 3))
    agents = np.tile(tables, (seeds, 1))
    form = np.array(elos) * np.log(10) / 400 + rng.gumbel(size=(seeds, len(elos)))  # lasts a whole seed
    samples = np.repeat(np.arange(seeds), len(tables))
    shown = form[samples[:, None], agents]
    return duels_of(agents, (shown == shown.max(axis=1, keepdims=True)) * 1.0, samples)


def trials(rng, elo, count, **luck):
    """Sequential tests of a challenger that leads by `elo`, over two games a seed."""
    means = [expected_score(elo)] * 2
    return [is_better(results(rng, means, 3000, **luck).mean(axis=1)) for _ in range(count)]


def verdicts(rng, truth, count, **luck):
    """Balance tests of a side whose true score is `truth`, over four games a seed."""
    return [_last_look(results(rng, [truth] * 4, 2500, **luck).ravel()) for _ in range(count)]


def _last_look(scores):
    looks, seeds = looks_up_to(len(scores)), np.arange(len(scores)) // 4
    for games in looks:
        score = score_of(scores[:games], seeds[:games], confidence_at_each_look(len(looks), rivals=2))
        if (verdict := verdict_of([score], BAND)) != Verdict.INCONCLUSIVE:
            break
    return LastLook(verdict, score, games)
