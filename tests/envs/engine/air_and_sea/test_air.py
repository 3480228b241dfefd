import pytest
from pytest import approx

from supplyline import Order
from tests.boards import city
from tests.envs.engine.drill import blue, lost, missions, only, play, reasons, red, seen, start

FIELD = "......... " * 3
STRIKE = Order("air", "air_strike", (1, 4))


def front(*more, **options):
    return start(
        FIELD, red("air", (1, 0), "air_fleet"), blue("b", (1, 4), entrenchment=100), *more, **options
    )


def test_a_strike_mostly_cuts_morale_and_entrenchment_and_the_fleet_stays_at_its_base():
    game = front()
    events = play(game, STRIKE)
    target = game.unit("b")
    assert (target.strength, target.morale, target.entrenchment) == (98, 88, 78)
    assert (game.unit("air").cell, lost(game, "air")) == ((1, 0), 1)
    assert [event.cell for event in only(events, "air_strike")] == [(1, 4)]


def test_the_victim_feels_a_strike_but_does_not_see_its_base():
    game = front()
    play(game, STRIKE)
    assert only(game.view("blue").events, "air_strike")
    assert seen(game, "blue") == set()


def test_a_strike_is_flown_again_until_it_finds_nobody():
    game = front()
    assert len(only(play(game, STRIKE, Order("b", "advance", (1, 5)), turns=3), "air_strike")) == 1
    assert missions(game, "air") == []
    assert len(only(play(front(), STRIKE, turns=3), "air_strike")) == 3


def test_a_broken_fleet_will_not_strike():
    game = start(FIELD, red("air", (1, 0), "air_fleet", morale=10), blue("b", (1, 4)))
    assert reasons(play(game, STRIKE), "blocked") == ["the unit's morale is broken"]
    assert lost(game, "b") == 0


@pytest.mark.parametrize(("guarded", "loss"), [((1, 4), 1), ((1, 3), 1), ((0, 5), 2)])
def test_an_interceptor_halves_a_strike_that_crosses_its_cells(guarded, loss):
    game = front(blue("fighter", (1, 6), "air_fleet"))
    events = play(game, STRIKE, Order("fighter", "intercept", cells=[guarded]))
    assert lost(game, "b") == approx(loss)
    assert bool(only(events, "intercepted", "air")) == (lost(game, "air") > 1) == (loss == 1)
    assert missions(game, "fighter") == ["intercept"]


def test_an_interceptors_report_does_not_depend_on_which_raider_is_listed_first():
    raiders = [red("north", (0, 0), "air_fleet"), red("south", (2, 0), "air_fleet")]
    reports = []
    for listed in (raiders, raiders[::-1]):
        events = play(
            start(FIELD, *listed, blue("fighter", (1, 5), "air_fleet")),
            Order("north", "air_strike", (0, 3)),
            Order("south", "air_strike", (2, 3)),
            Order("fighter", "intercept", cells=[(0, 3), (2, 3)]),
        )
        reports.append(only(events, "reacted"))
    assert reports[0] == reports[1] != []


def test_a_patrol_sees_around_the_cell_that_it_flies_over_for_that_turn_only():
    game = front()
    assert seen(game) == set()
    play(game, Order("air", "patrol", cells=[(1, 3)]))
    assert (seen(game), lost(game, "b")) == ({"b"}, 0)
    play(game, Order("air", "hold"))
    assert seen(game) == set()


def test_a_fleet_rebases_beyond_its_range_in_one_turn_and_takes_no_land_on_the_way():
    game = front(cities=[city("Far", "red", (1, 7))])
    assert reasons(play(game, Order("air", "rebase", (1, 7))), "moved") == ["by air"]
    assert (game.unit("air").cell, game.owner((1, 2))) == ((1, 7), None)


def test_a_fleet_that_finds_no_room_at_its_new_base_stays_at_its_old_one():
    game = front(red("guard", (1, 7)), cities=[city("Far", "red", (1, 7))], rules={"stack_limit": 1})
    assert reasons(play(game, Order("air", "rebase", (1, 7))), "blocked") == [
        "the cell is at the stack limit"
    ]
    assert (game.unit("air").cell, missions(game, "air")) == ((1, 0), [])


@pytest.mark.parametrize(("owner", "escapes"), [("001", True), (".01", False)])
def test_an_overrun_fleet_falls_back_only_over_its_own_land(owner, escapes):
    fleet = red("air", (0, 1), "air_fleet", defence={"land": 1})
    game = start("...", fleet, blue("b", (0, 2), "armor"), owner=owner)
    play(game, Order("b", "drive", (0, 1)))
    assert (game.unit("air").cell == (0, 0)) == escapes
    assert game.owner((0, 1)) == "blue"
