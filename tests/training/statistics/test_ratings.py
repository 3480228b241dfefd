import math

import numpy as np
import pytest

from supplyline_training.evaluation.statistics.duels import Duels, cross_table, find_cycles
from supplyline_training.evaluation.statistics.ratings import expected_score, fit_ratings
from tests.training.statistics.simulated import (
    gauntlet,
    round_robin,
    three_sided,
    three_sided_elos,
    tournament,
)

ELOS = [0, 80, -150, 250]
DESIGNS = {
    "round robin": lambda rng, seeds: tournament(rng, ELOS, round_robin(4), seeds),
    "gauntlet": lambda rng, seeds: tournament(rng, ELOS, gauntlet(4), seeds),
    "three sides": lambda rng, seeds: three_sided(rng, ELOS, seeds),
}


def true_elos(design):
    return three_sided_elos(ELOS) if design == "three sides" else np.array(ELOS)


def duels_from(records):
    """From {(agent, other): the agent's scores}, each game on a seed of its own."""
    agents = np.array([pair for pair, scores in records.items() for _ in scores])
    scores = np.concatenate(list(records.values()), dtype=float)
    of_the_lower = np.where(agents[:, 0] < agents[:, 1], scores, 1 - scores)
    return Duels(*np.sort(agents).T, of_the_lower, np.arange(len(scores)))


def test_four_hundred_points_are_odds_of_ten_to_one():
    assert expected_score(400) == pytest.approx(10 / 11)


def test_two_agents_are_rated_by_their_odds_with_one_draw_added():
    ratings = fit_ratings(duels_from({(1, 0): [1] * 30 + [0.5] * 10 + [0] * 10}), 2)
    assert ratings[0] == (0, 0, 0)
    assert ratings[1].elo == pytest.approx(400 * math.log10(35.5 / 15.5), abs=0.01)


@pytest.mark.parametrize("design", DESIGNS)
def test_known_strengths_are_recovered(design):
    ratings = fit_ratings(DESIGNS[design](np.random.default_rng(0), 10_000), 4)
    assert [rating.elo for rating in ratings] == pytest.approx(true_elos(design), abs=12)


@pytest.mark.parametrize("design", DESIGNS)
def test_the_intervals_cover_93_to_97_percent(design):
    rng, truth = np.random.default_rng(1), true_elos(design)[1:]
    fits = np.array([fit_ratings(DESIGNS[design](rng, 50), 4)[1:] for _ in range(600)])
    assert 0.93 <= ((fits[..., 1] <= truth) & (fits[..., 2] >= truth)).mean() <= 0.97


def test_the_anchor_only_shifts_the_ratings():
    duels = DESIGNS["round robin"](np.random.default_rng(0), 50)
    first, last = (np.array(fit_ratings(duels, 4, anchor))[:, 0] for anchor in (0, 3))
    assert last == pytest.approx(first - first[3], abs=0.01)


def test_the_order_of_games_changes_no_digit():
    rng = np.random.default_rng(0)
    duels = DESIGNS["round robin"](rng, 30)
    order = rng.permutation(len(duels.score))
    assert fit_ratings(Duels(*(column[order] for column in duels)), 4) == fit_ratings(duels, 4)


def test_agents_that_never_win_or_never_lose_have_finite_ratings():
    ratings = fit_ratings(duels_from({(0, 1): [1] * 500, (2, 0): [1] * 500, (2, 1): [1] * 500}), 3)
    assert np.isfinite(ratings).all()
    assert ratings[1].high < -500 and ratings[2].low > 500
    assert ratings[2].high - ratings[2].low > 400


def test_playing_a_seed_again_adds_next_to_no_certainty():
    once = duels_from({(1, 0): [1] * 60 + [0] * 40})
    often = Duels(*(np.tile(column, 10) for column in once))
    widths = [fit_ratings(duels, 2)[1].high - fit_ratings(duels, 2)[1].low for duels in (once, often)]
    assert widths[1] == pytest.approx(widths[0], rel=0.02)


def test_one_long_series_proves_little():
    duels = duels_from({(1, 0): [1] * 70 + [0] * 30})._replace(sample=np.zeros(100, int))
    assert fit_ratings(duels, 2)[1].low < -200


@pytest.mark.parametrize("games", [0, 4])
def test_an_agent_with_no_results_has_a_vast_interval(games):
    duels = Duels(*(column[:games] for column in duels_from({(0, 1): [1, 0, 1, 1]})))
    assert fit_ratings(duels, 3)[2].high > 10_000


def test_the_cross_table_reads_both_ways():
    table = cross_table(duels_from({(2, 0): [1, 1, 1, 0]}))
    assert {pair: (cell.results, cell.score.score) for pair, cell in table.items()} == {
        (2, 0): (4, 0.75),
        (0, 2): (4, 0.25),
    }


CLEAR, NARROW = [1] * 20, [1] * 11 + [0] * 9


@pytest.mark.parametrize(
    ("records", "cycles"),
    [
        ({(0, 2): CLEAR, (2, 1): CLEAR, (1, 0): CLEAR, (3, 0): CLEAR}, [(0, 2, 1)]),
        ({(0, 1): CLEAR, (1, 2): CLEAR, (2, 3): CLEAR, (3, 0): CLEAR}, [(0, 1, 2, 3)]),
        ({(0, 1): CLEAR, (1, 2): CLEAR, (2, 0): NARROW}, []),
        ({(0, 1): CLEAR, (1, 2): CLEAR, (0, 2): CLEAR}, []),
    ],
)
def test_a_cycle_is_made_of_clear_wins(records, cycles):
    assert find_cycles(cross_table(duels_from(records))) == cycles
