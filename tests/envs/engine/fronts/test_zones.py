"""A fit unit holds the ground beside it: against movement, against supply and against a retreat."""

import pytest

from supplyline import Game, Order
from tests.boards import city
from tests.envs.engine.drill import blue, lost, only, play, red, start, trail

UNFIT = {
    "weak": blue("b", (1, 2), strength=24),
    "starving": blue("b", (1, 2), supply=0),
    "an hq": blue("b", (1, 2), "hq"),
    "ground crews": blue("b", (1, 2), "air_fleet"),
}
FIT = blue("b", (1, 2), strength=25)
WEST = city("West", "red", (0, 0))


def road(guard, *more, cities=(WEST,), **rules):
    """Red's road runs along the top row, past a guard below its middle."""
    units = red("a", (0, 0), "armor"), guard, *more
    return start("..... .....", *units, cities=cities, owner="00000 .....", rules={"supply": True} | rules)


def arrivals(game):
    path = [(0, column) for column in range(1, 5)]
    return [event.time for event in only(play(game, Order("a", "advance", path=path), turns=3), "moved")]


def percents(game):
    return [game.supply_at("red", (0, column)).percent for column in range(5)]


def test_to_slip_along_an_enemy_costs_time_but_to_close_with_it_or_leave_it_does_not():
    assert arrivals(road(FIT)) == [0.25, 1, 1.75, 2]


@pytest.mark.parametrize("rule", ["zone_range", "zone_cost"])
def test_the_toll_can_be_switched_off(rule):
    assert arrivals(road(FIT, **{rule: 0})) == [0.25, 0.5, 0.75, 1]


@pytest.mark.parametrize("guard", UNFIT.values(), ids=UNFIT)
def test_the_unfit_have_no_zone(guard):
    assert percents(road(guard)) == pytest.approx([100, 90, 80, 70, 60])
    assert arrivals(road(guard)) == [0.25, 0.5, 0.75, 1]


def test_supply_gets_into_a_zone_but_no_farther():
    assert percents(road(FIT)) == pytest.approx([100, 90, 0, 0, 0])
    assert percents(road(FIT, zone_range=0)) == pytest.approx([100, 90, 80, 70, 60])


def test_friends_and_cities_keep_a_road_open():
    pickets = red("left", (0, 1)), red("right", (0, 3))
    game = road(FIT, *pickets, cities=[WEST, city("Halt", "red", (0, 2), supply=0)])
    assert percents(game) == pytest.approx([100, 90, 80, 70, 60])


def test_supply_flows_again_once_the_zone_is_gone():
    game = road(blue("b", (1, 2), supply=5))
    assert percents(game)[2] == 0
    play(game, turns=2)  # by when it has starved
    assert percents(game) == pytest.approx([100, 90, 80, 70, 60])


@pytest.mark.parametrize(("zone_range", "cell"), [(1, (0, 1)), (0, (0, 2))])
def test_a_defender_is_not_forced_back_into_a_zone(zone_range, cell):
    units = red("a", (0, 0), "armor"), blue("b", (0, 1), morale=45), red("behind", (0, 3))
    game = start("....", *units, owner="0110", rules={"zone_range": zone_range, "loss_rate": 1.0})
    play(game, Order("a", "drive", (0, 1)))
    assert game.unit("b").cell == cell
    assert (lost(game, "b") > 7) == bool(zone_range)


def test_a_unit_may_still_retreat_into_one_by_its_own_choice():
    game = start("....", red("a", (0, 0)), blue("b", (0, 1), "armor"), red("behind", (0, 3)), owner="0110")
    assert trail(play(game, Order("b", "retreat")), "b") == [(0, 2)]


def test_a_guessed_game_has_the_supply_that_an_unseen_enemys_zone_leaves():
    view = road(blue("b", (1, 4))).view("red")
    guess = Game.from_view(view)
    assert (view.contacts, percents(guess)) == ((), pytest.approx([100, 90, 80, 70, 0]))


def test_a_zone_that_holds_nothing_back_does_not_betray_its_unit():
    games = [
        start(
            "." * 8, red("a", (0, 0)), blue("b", at), cities=[WEST], owner="00000111", rules={"supply": True}
        )
        for at in ((0, 5), (0, 7))
    ]
    near, far = (game.view("red")._knowledge.zones.tolist() for game in games)
    assert near == far == []


@pytest.mark.parametrize("movement", ["first_come", "initiative"])
def test_the_other_movement_rules_have_no_zones_and_no_swathes(movement):
    units = red("a", (0, 0)), blue("b", (1, 2))
    rules = {"supply": True, "movement": movement, "pocket_cells": 0}
    game = start("..... .....", *units, cities=[WEST], owner="00000 11111", rules=rules)
    assert min(percents(game)) > 0
    assert trail(play(game, Order("a", "advance", (0, 4)), turns=4), "a") == [(0, n) for n in range(1, 5)]
    assert {game.owner((1, column)) for column in range(5)} == {"blue"}


@pytest.mark.parametrize("order", [1, -1])
def test_a_zone_between_two_networks_shows_the_richer_whichever_is_listed_first(order):
    cities = [city("Rich", "red", (0, 0), supply=200), city("Poor", "red", (0, 2), supply=100)][::order]
    units = red("a", (0, 0)), blue("b", (1, 1))
    game = start("... #.#", *units, cities=cities, owner="000 .1.", rules={"supply": True})
    for each in (game, Game.from_view(game.view("red"))):
        assert [each.supply_at("red", (0, column)).amount for column in range(3)] == [200, 180, 100]
