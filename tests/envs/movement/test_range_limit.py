import itertools

import pytest

from supplyline import Game, Order, UnitFeature, find_path
from supplyline.playback import text
from tests.envs.movement.tables import cells, go, moves, piece, play, table, territories, told

ROAD = "AB BC CD DE EF"


def game_on(board, *units, **rules):
    return table("range_limit", board, *units, piece("z", "Z"), **rules)


def counts(game, names):
    return [game.movement_count(name) for name in names]


def test_a_move_is_allowed_while_count_and_cost_are_at_most_the_range_and_goes_on_next_turn():
    game = game_on(territories(ROAD), piece("P", "A"), range_limit=3)
    events = play(game, Order("P", "advance", "F"))
    assert moves(events) == [("P", "B"), ("P", "C"), ("P", "D")] and game.movement_count("D") == 3
    assert "range limit" in told(events, "blocked")[0][1]
    assert moves(game.resolve()) == [("P", "E"), ("P", "F")]


def test_the_range_is_unlimited_by_default():
    names = "ABCDEFGHIJKLMNOPQRSTUVWXY"
    game = game_on(territories(" ".join(map("".join, itertools.pairwise(names)))), piece("P", "A"))
    play(game, Order("P", "advance", "Y"))
    assert cells(game, "P") == ["Y"] and game.movement_count("Y") == 24
    assert game.view("red").movement_left("Y") is None


@pytest.mark.parametrize(
    ("costs", "default", "end"),
    [({"B": 3}, 1, "B"), ({"A": 3}, 1, "B"), ({"D": 3}, 1, "D"), ({"A": 0}, 2, "C")],
)
def test_cost_is_paid_on_leaving(costs, default, end):
    game = game_on(territories(ROAD, **costs), piece("P", "A"), range_limit=3, leave_cost=default)
    play(game, Order("P", "advance", "F"))
    assert cells(game, "P") == [end]


@pytest.mark.parametrize("seed", range(6))
def test_the_higher_count_prevails_whoever_arrives_first(seed):
    game = game_on(
        territories("AC BC DE EC", A=3), piece("P", "A"), piece("Q", "B"), piece("R", "D"), seed=seed
    )
    play(game, go("P", "C"), go("Q", "C"), go("R", "E", "C"))
    assert game.movement_count("C") == 3


def test_a_count_is_reset_on_abandoning_but_kept_while_anyone_stays():
    game = game_on(territories(ROAD), piece("P", "A"), piece("Q", "C"))
    play(game, go("P", "B", "C", "D"))
    assert counts(game, "ABCD") == [0, 0, 2, 3]
    game.resolve()
    assert counts(game, "ABCD") == [0, 0, 0, 0]


def test_a_tired_arrival_holds_back_fresh_units():
    game = game_on(territories("AC BC CD DE", A=3), piece("TIRED", "A"), piece("FRESH", "B"), range_limit=3)
    rested = game.clone()
    play(game, go("TIRED", "C"), go("FRESH", "C", "D", "E"))
    play(rested, go("FRESH", "C", "D", "E"))
    assert cells(game, "FRESH") + cells(rested, "FRESH") == ["C", "E"]


@pytest.mark.parametrize(("limit", "fights"), [(1, False), (2, True)])
def test_an_attack_needs_the_range_too(limit, fights):
    game = game_on(territories(ROAD), piece("P", "A"), piece("q", "C"), range_limit=limit)
    assert bool(told(play(game, Order("P", "advance", "C")), "combat")) == fights


def test_a_contested_territory_goes_by_lot():
    games = [game_on(territories(ROAD), piece("P", "A"), piece("q", "C"), seed=seed) for seed in range(12)]
    assert {tuple(moves(play(game, go("P", "B"), go("q", "B")))) for game in games} == {
        (("P", "B"),),
        (("q", "B"),),
    }


def test_there_is_no_stacking_limit():
    game = game_on(territories(ROAD), piece("P", "A", count=300))
    game.resolve({"red": [go(unit.id, "B") for unit in game.view("red").units]})
    assert {unit.cell for unit in game.view("red").units} == {"B"}


def test_views_observations_and_text_show_the_movement_left_and_only_to_its_owner():
    game = game_on(territories(ROAD), piece("P", "A"), piece("q", "D"), range_limit=4)
    play(game, go("P", "B", "C"))
    view = game.view("red")
    assert (view.movement_count("C"), view.movement_left("C")) == (2, 2)
    assert view.observation["units"][0, UnitFeature.MOVEMENT_LEFT] == 0.5
    assert Game.from_view(view).movement_count("C") == 2
    assert "2 of 4 left" in text.draw(game)
    assert game.view("blue").sees("C") and game.view("blue").movement_count("C") == 0


def test_a_route_goes_round_a_territory_that_is_dear_to_leave():
    game = game_on(territories("AB BE AC CD DE", B=3), piece("P", "A"))
    assert find_path(game.scenario, "A", "E").cells == list("ACDE")
    assert find_path(game.scenario, "A", "Z") is None


@pytest.mark.parametrize(("target", "cause"), [("b", "did you mean 'B'"), ((0, 1), "a territory's name")])
def test_a_target_must_be_a_territory(target, cause):
    events = play(game_on(territories(ROAD), piece("P", "A")), Order("P", "advance", target))
    assert cause in told(events, "order_rejected")[0][1]


def test_a_name_is_not_taken_for_a_path_of_its_letters():
    game = Game("territories")
    mover = game.view("red").units[0].id
    (rejection,) = (
        e
        for e in game.resolve({"red": [Order(mover, "advance", path="Brook")]})
        if e.kind == "order_rejected"
    )
    assert "a list of cells" in rejection.reason
