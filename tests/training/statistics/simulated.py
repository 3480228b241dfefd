"""Results with known strengths, in which a seed's games are alike and some are drawn."""

import itertools
from typing import NamedTuple

import numpy as np
from scipy.special import ndtr

from supplyline_training.evaluation.scores import Score, score_of
from supplyline_training.evaluation.statistics.duels import Duels
from supplyline_training.evaluation.statistics.ratings import expected_score, fit_ratings
from supplyline_training.evaluation.statistics.sequential import is_better
from supplyline_training.evaluation.statistics.verdicts import (
    Band,
    Verdict,
    confidence_at_each_look,
    looks_up_to,
    splits_among,
    verdict_of,
)

BAND = Band(0.45, 0.55)


class LastLook(NamedTuple):
    verdict: Verdict
    disagree: bool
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
    return [(other, agents - 1) for other in range(agents - 1)]


def tournament(rng, elos, pairs, seeds, **luck):
    """Each pair plays each seed twice."""
    games = pairs * 2
    first = results(rng, [expected_score(elos[a] - elos[b]) for a, b in games], seeds, **luck)
    return _duels(games, first)


def three_sided(rng, elos, seeds):
    """Seated as a tournament seats them: either agent of a pair takes each side, and the other the rest.

    A side wins with a chance in proportion to its agent's strength. Its luck lasts a whole seed.
    """
    pairs = round_robin(len(elos))
    form = np.array(elos)[:, None] * np.log(10) / 400 + rng.gumbel(size=(seeds, len(elos), 3))
    seatings = [*np.eye(3, dtype=bool), *~np.eye(3, dtype=bool)]  # the first agent's sides
    wins = [form[:, a, own].max(axis=1) > form[:, b, ~own].max(axis=1) for own in seatings for a, b in pairs]
    return _duels(pairs * len(seatings), np.transpose(wins) * 1.0)


def three_sided_elos(elos):
    """The ratings that endless three-sided games would give. They are closer than `elos`."""
    pairs = round_robin(len(elos))
    odds = np.array([10 ** ((elos[a] - elos[b]) / 400) for a, b in pairs])
    scores = (odds / (odds + 2) + 2 * odds / (2 * odds + 1)) / 2
    return np.array(fit_ratings(_duels(pairs, np.tile(scores, (10_000, 1))), len(elos)))[:, 0]


def _duels(pairs, scores):
    """`scores` are those of each pair's first agent, shaped (seeds, pairs)."""
    first, second = np.tile(pairs, (len(scores), 1)).T
    return Duels(first, second, scores.ravel(), np.repeat(np.arange(len(scores)), len(pairs)))


def trials(rng, elo, count, **luck):
    """Sequential tests of a challenger that leads by `elo`, over two games a seed."""
    means = [expected_score(elo)] * 2
    return [is_better(results(rng, means, 3000, **luck).mean(axis=1)) for _ in range(count)]


def verdicts(rng, truths, count, games=None, **luck):
    """Balance tests of a side that has these true scores, one with each agent. All play each seed."""
    looks = [games] if games else looks_up_to(10_000)
    return [_last_look(results(rng, truths, looks[-1] // len(truths), **luck), looks) for _ in range(count)]


def _last_look(scores, looks):
    confidence, agents = confidence_at_each_look(len(looks), rivals=2), scores.shape[1]
    for games in looks:
        played, seeds = scores[: games // agents], np.arange(games // agents)
        score = score_of(played.ravel(), seeds.repeat(agents), confidence)
        apart = [[score_of(own, seeds, confidence)] for own in played.T]
        widened = [[score_of(own, seeds, confidence ** (1 / agents))] for own in played.T]
        splits = splits_among(dict(enumerate(widened)), BAND)
        verdict = verdict_of([score], BAND, apart, splits)
        if verdict != Verdict.INCONCLUSIVE or any(split.straddles(BAND) for split in splits):
            break
    return LastLook(verdict, bool(splits) and verdict == Verdict.INCONCLUSIVE, score, games)
