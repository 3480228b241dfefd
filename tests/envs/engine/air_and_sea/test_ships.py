"""Ships, harbours, canals and bombardment."""

import pytest

from supplyline import Choice, Order, find_path
from tests.boards import port
from tests.envs.engine.drill import blue, board, lost, missions, only, play, reasons, red, start, trail

PORTS = [port("West", "red", (0, 0)), port("East", "red", (0, 5), supply=0)]


def test_a_ship_starts_in_its_ports_harbour_and_is_sent_to_anothers():
    game = start(".~~~~.", red("ship", (0, 0), "task_force"), cities=PORTS)
    assert game.unit("ship").cell == (0, 1)
    assert trail(play(game, Order("ship", "rebase", (0, 5))), "ship") == [(0, 2), (0, 3), (0, 4)]
    assert (missions(game, "ship"), game.owner((0, 3))) == ([], None)


def test_a_ship_draws_supply_only_beside_a_supplied_port_of_its_own():
    ships = [red(f"at-{column}", (0, column), "task_force", supply=20) for column in (1, 2, 4)]
    game = start(".~~~~.", *ships, cities=PORTS, rules={"supply": True})
    play(game)
    assert [game.unit(ship["id"]).supply for ship in ships] == [65, 15, 15]


def test_a_canal_lets_a_ship_through_and_stays_its_owners():
    game = start("~.~", red("ship", (0, 0), "task_force"), canals=".+.", owner=".1.")
    assert trail(play(game, Order("ship", "advance", (0, 2))), "ship") == [(0, 1), (0, 2)]
    assert game.owner((0, 1)) == "blue"


@pytest.mark.parametrize(("canals", "cells"), [(".+.", [(0, 0), (0, 1), (0, 2)]), ("...", None)])
def test_a_ships_route_crosses_land_only_by_canal(canals, cells):
    route = find_path(board("~.~", red("a", (0, 1)), canals=canals), (0, 0), (0, 2), "convoy")
    assert (route and route.cells) == cells


def test_a_ship_that_moves_to_contact_stops_and_does_not_dig_in():
    game = start("~~~~", red("ship", (0, 0), "task_force"), blue("b", (0, 2), "task_force"))
    events = play(game, Order("ship", "move_to_contact", (0, 3)), turns=2)
    assert (game.unit("ship").cell, game.unit("ship").entrenchment) == ((0, 1), 0)
    assert not only(events, "combat")


def test_a_ship_shells_a_port_but_cannot_take_it():
    units = red("ship", (0, 0), "task_force"), blue("b", (0, 1), strength=3), blue("c", (0, 2))
    game = start("~..", *units, cities=[port("Bay", "blue", (0, 1))])
    events = play(game, Order("ship", "advance", (0, 1)), turns=2)
    assert reasons(events, "disbanded", "b") == ["losses in combat"]
    assert (game.unit("ship").cell, game.owner((0, 1)), missions(game, "ship")) == ((0, 0), "blue", [])


def test_a_ship_goes_on_to_its_next_order_when_its_bombardment_is_over():
    units = red("ship", (0, 2), "task_force"), blue("b", (0, 3), strength=1), blue("c", (0, 4))
    game = start("~~~..", *units)
    events = play(game, Order("ship", "advance", (0, 3)), Order("ship", "advance", (0, 0)), turns=2)
    assert not only(events, "order_rejected")
    assert (lost(game, "b"), game.unit("ship").cell) == (100, (0, 0))


@pytest.mark.parametrize("step", [1, -1])
def test_troops_and_ships_in_one_canal_are_both_offered_as_targets_however_they_are_listed(step):
    stack = [blue("b", (0, 1)), blue("boat", (0, 1), "convoy")][::step]
    game = start("~..", red("ship", (0, 0), "task_force"), red("a", (0, 2)), *stack, canals=".+.")
    assert game.view("red").observation["legal"][:, Choice.CONTACT].tolist() == [1, 1]
