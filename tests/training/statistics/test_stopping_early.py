import numpy as np
import pytest

from supplyline_training.evaluation.scores import Score
from supplyline_training.evaluation.statistics.sequential import Decision, is_better, sample_means
from supplyline_training.evaluation.statistics.verdicts import Verdict, looks_up_to, verdict_of
from tests.training.statistics.simulated import BAND, trials, verdicts


@pytest.mark.parametrize(("elo", "wrong"), [(0, Decision.BETTER), (30, Decision.NOT_BETTER)])
@pytest.mark.parametrize("draws", [0, 0.8])
def test_the_sequential_test_keeps_its_error_rates(elo, wrong, draws):
    decisions = [trial.decision for trial in trials(np.random.default_rng(0), elo, 600, draws=draws)]
    assert decisions.count(wrong) / 600 <= 0.05
    assert decisions.count(Decision.UNDECIDED) / 600 < 0.02


@pytest.mark.parametrize(("elo", "right"), [(200, Decision.BETTER), (-200, Decision.NOT_BETTER)])
def test_a_wide_gap_is_decided_in_few_seeds(elo, right):
    decided = trials(np.random.default_rng(0), elo, 50)
    assert {trial.decision for trial in decided} == {right}
    assert np.mean([trial.samples for trial in decided]) < 40


def test_later_seeds_never_change_a_decision():
    scores = np.array([1.0] * 20 + [0.0] * 500)
    trial = is_better(scores)
    assert trial == is_better(scores[: trial.samples])
    assert trial.decision == Decision.BETTER
    assert is_better(scores[: trial.samples - 1]).decision == Decision.UNDECIDED
    assert is_better(scores[:0]).decision == Decision.UNDECIDED


def test_nothing_but_draws_is_not_better():
    assert is_better(np.full(200, 0.5)).decision == Decision.NOT_BETTER


def test_rare_heavy_losses_do_not_fool_the_sequential_test():
    scores = np.where(np.random.default_rng(0).random((1000, 300)) < 1 / 11, 0, 0.55)
    assert np.mean([is_better(row).decision == Decision.BETTER for row in scores]) <= 0.05


@pytest.mark.parametrize(
    "arguments", [{"error_rate": 0}, {"error_rate": 1}, {"margin_elo": 0}, {"error_rate": np.nan}]
)
def test_impossible_rates_and_margins_are_refused(arguments):
    with pytest.raises(ValueError, match="must"):
        is_better(np.ones(3), **arguments)


def test_sample_means_come_in_the_order_of_seeds():
    assert sample_means(np.array([1, 0, 0.5, 1]), np.array([9, 2, 2, 9])).tolist() == [0.25, 1]


@pytest.mark.parametrize(
    ("intervals", "verdict"),
    [
        ([(0.45, 0.55)], Verdict.BALANCED),
        ([(0.44, 0.54)], Verdict.INCONCLUSIVE),
        ([(0.55, 0.70)], Verdict.INCONCLUSIVE),
        ([(0.56, 0.70)], Verdict.UNBALANCED),
        ([(0.46, 0.54), (0.40, 0.50)], Verdict.INCONCLUSIVE),
        ([(0.46, 0.54), (0.30, 0.44)], Verdict.UNBALANCED),
    ],
)
def test_a_verdict_needs_the_whole_interval(intervals, verdict):
    assert verdict_of([Score((low + high) / 2, low, high) for low, high in intervals], BAND) == verdict


def test_looks_double_up_to_the_cap():
    assert looks_up_to(1000) == [100, 200, 400, 800, 1000]
    assert looks_up_to(200) == [100, 200]
    assert looks_up_to(30) == [30]


@pytest.mark.parametrize(("truth", "wrong"), [(0.5499, Verdict.UNBALANCED), (0.5501, Verdict.BALANCED)])
def test_the_verdict_keeps_its_error_rate_at_the_very_edge(truth, wrong):
    reached = verdicts(np.random.default_rng(0), [truth] * 2, 400)
    assert np.mean([look.verdict == wrong for look in reached]) <= 0.05
    assert np.mean([look.score.low <= truth <= look.score.high for look in reached]) >= 0.95


@pytest.mark.parametrize("truths", [(0.5, 0.5501), (0.4499, 0.5501), (0.44, 0.56), (0.24, 0.74)])
@pytest.mark.parametrize("games", [None, 2000])
def test_one_agent_that_leans_keeps_the_error_rate_whatever_the_other_does(truths, games):
    reached = verdicts(np.random.default_rng(0), truths, 100, games)
    assert np.mean([look.verdict == Verdict.BALANCED for look in reached]) <= 0.05


@pytest.mark.parametrize(
    ("truth", "right", "games"), [(0.5, Verdict.BALANCED, 5000), (0.8, Verdict.UNBALANCED, 150)]
)
def test_a_clear_case_stops_early(truth, right, games):
    reached = verdicts(np.random.default_rng(0), [truth] * 2, 100)
    assert {look.verdict for look in reached} == {right}
    assert np.mean([look.games for look in reached]) < games
