"""Land that is cut off with nobody in it falls."""

import pytest

from supplyline import Order
from tests.boards import city
from tests.envs.engine.drill import THREE_SIDES, blue, green, only, play, red, start

HOMES = city("Rose", "red", (0, 0)), city("Bay", "blue", (0, 8))


def cut(*more, cities=(), **rules):
    """Red cuts blue's row at column 5, which leaves a pocket of columns 1 to 3 between it and its home."""
    game = start(
        "......... #####.###",
        red("a", (1, 5)),
        blue("b", (0, 8)),
        *more,
        cities=[*HOMES, *cities],
        owner="011111111 .....0...",
        rules={"supply": True} | rules,
    )
    play(game)
    return game, play(game, Order("a", "advance", (0, 5)))


def test_an_empty_pocket_falls_to_the_enemy_whose_supplied_land_it_borders():
    game, _ = cut()
    assert [game.owner((0, column)) for column in range(9)] == ["red"] * 7 + ["blue"] * 2
    assert game.supply_at("red", (0, 5)).percent == pytest.approx(50)


@pytest.mark.parametrize(
    ("rules", "owner"),
    [
        ({"pocket_cells": 3}, "red"),
        ({"pocket_cells": 2}, "blue"),
        ({"pocket_cells": 0}, "blue"),
        ({"supply": False}, "blue"),
    ],
    ids=str,
)
def test_only_a_pocket_up_to_the_limit_falls(rules, owner):
    assert cut(**rules)[0].owner((0, 2)) == owner


def test_any_unit_holds_it():
    assert cut(blue("cook", (0, 2), "hq", strength=1))[0].owner((0, 1)) == "blue"


@pytest.mark.parametrize(("output", "owner"), [(60, "blue"), (25, "red")])
def test_a_centre_holds_it_but_a_town_falls_with_it(output, owner):
    game, events = cut(cities=[city("Town", "blue", (0, 2), supply=output)], zone_range=0)
    assert game.owner((0, 2)) == owner
    expected = [("red", None, (0, 2))] * (owner == "red")
    for told in (events, game.view("blue").events):
        assert [(event.side, event.unit, event.cell) for event in only(told, "city_captured")] == expected


def test_land_that_is_only_beyond_the_range_of_its_chain_is_no_pocket():
    units = red("a", (0, 0)), blue("b", (0, 8))
    game = start(
        "." * 9, *units, cities=HOMES, owner="011111111", rules={"supply": True, "supply_range": 3.0}
    )
    play(game)
    assert game.owner((0, 1)) == "blue"


def test_of_two_enemies_the_one_with_the_longer_border_takes_it():
    cities = [city("Rose", "red", (0, 0)), city("Lea", "green", (0, 2))]
    units = red("a", (0, 0), "hq"), green("g", (0, 2), "hq")
    game = start("... #..", *units, cities=cities, sides=THREE_SIDES, owner="012 .22", rules={"supply": True})
    play(game)
    assert game.owner((0, 1)) == "green"
