import numpy as np
import pytest
from scipy.stats import binomtest

from supplyline_training.evaluation.scores import Score, score_of
from tests.training.statistics import simulated


@pytest.mark.parametrize("wins", [0, 1, 35, 50])
def test_independent_games_get_wilsons_interval(wins):
    expected = binomtest(wins, 50).proportion_ci(method="wilson")
    score = score_of((np.arange(50) < wins).astype(float), np.arange(50))
    assert score == pytest.approx((wins / 50, expected.low, expected.high), abs=1e-6)


def test_a_draw_is_half_a_win():
    assert score_of(np.array([1, 0.5, 0.5, 1]), np.arange(4)).score == 0.75


def test_repeating_each_seeds_result_adds_no_certainty():
    results, seeds = np.array([1.0, 1, 0, 1, 0]), np.arange(5)
    assert score_of(np.tile(results, 2), np.tile(seeds, 2)) == pytest.approx(score_of(results, seeds))


def test_the_interval_covers_the_truth_when_seeds_matter():
    rng, seeds = np.random.default_rng(0), np.tile(np.arange(50), 2)
    chances = rng.choice([0.3, 1.0], (1000, 50))[:, seeds]
    scores = [score_of(results, seeds) for results in (rng.random(chances.shape) < chances).astype(float)]
    assert 0.92 < np.mean([score.low <= 0.65 <= score.high for score in scores]) < 0.98


@pytest.mark.parametrize(
    ("means", "luck"),
    [
        ([0.6, 0.6], {"likeness": 0.9}),
        ([0.6, 0.6], {"likeness": 0, "draws": 0.6}),
        ([0.8, 0.3], {"likeness": 0}),  # the seat matters, and swapping seats cancels it
    ],
)
def test_the_interval_is_neither_too_narrow_nor_too_wide(means, luck):
    rng, seeds = np.random.default_rng(0), np.repeat(np.arange(100), 2)
    scores = [score_of(simulated.results(rng, means, 100, **luck).ravel(), seeds) for _ in range(2000)]
    assert 0.93 <= np.mean([score.low <= np.mean(means) <= score.high for score in scores]) <= 0.97


def test_a_few_draws_leave_room_for_doubt():
    assert score_of(np.full(4, 0.5), np.arange(4)).high > 0.7


def test_printing():
    assert str(Score(0.5, 0.25, 0.75)) == "0.500 (0.250 to 0.750)"
