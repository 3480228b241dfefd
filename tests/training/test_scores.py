import numpy as np
import pytest
from scipy.stats import binomtest

from supplyline_training.evaluation.scores import Score, score_of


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


def test_printing():
    assert str(Score(0.5, 0.25, 0.75)) == "0.500 (0.250 to 0.750)"
