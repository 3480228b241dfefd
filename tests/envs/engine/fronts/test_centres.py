"""Supply comes from home: centres, the cities that are linked to them, and repair after a capture."""

import pytest
from pytest import approx

from supplyline import Order
from tests.boards import city
from tests.envs.engine.drill import blue, lost, play, red, start

HOME = city("Home", "red", (0, 0), supply=100, industry=0)
RULES = {"supply": True, "home_front": True, "pocket_cells": 0}


def capture(owner, **rules):
    cities = [HOME, city("Prize", "blue", (0, 5), supply=80, industry=8)]
    game = start("......", red("a", (0, 4)), cities=cities, owner=owner, rules=RULES | rules)
    play(game, Order("a", "advance", (0, 5)))
    return game


def yields(game, turns):
    """Turn by turn, all that red's network has, and its income."""
    found = []
    for _ in range(turns):
        found.append((round(game.supply_at("red", (0, 0)).amount), game.home_front("red").income))
        play(game)
    return found


def test_a_captured_city_gives_nothing_until_it_is_linked():
    game = capture("011101")
    assert yields(game, 4) == [(100, 0)] * 4
    assert game.supply_at("red", (0, 5)) == (0, 0)


def test_once_linked_it_recovers_over_turns():
    assert yields(capture("000001"), 6) == [(100, 0), (120, 2), (140, 4), (160, 6), (180, 8), (180, 8)]


def test_with_no_repair_rate_it_never_does():
    assert yields(capture("000001", repair_rate=0.0), 3) == [(100, 0)] * 3


@pytest.mark.parametrize(
    ("output", "rules", "percent"), [(25, {}, 0), (60, {}, 100), (25, {"centre_supply": 0.0}, 100)]
)
def test_a_city_that_is_cut_off_gives_nothing_unless_it_is_a_centre(output, rules, percent):
    cities = [HOME, city("Town", "red", (0, 4), supply=output)]
    units = red("a", (0, 4)), blue("b", (1, 2))
    game = start("..... ##.##", *units, cities=cities, owner="00000 ..1..", rules=RULES | rules)
    play(game, Order("b", "advance", (0, 2)))
    assert game.supply_at("red", (0, 4)).percent == percent


def test_a_linked_city_carries_supply_on_to_link_the_next():
    towns = [city(f"Town {column}", "red", (0, column), supply=10) for column in (8, 16)]
    game = start("." * 17, red("a", (0, 0)), cities=[HOME, *towns], owner="0" * 17, rules=RULES)
    assert game.supply_at("red", (0, 16)) == (100, 120)


@pytest.mark.parametrize("stockpile", [0, 5])
def test_an_islands_town_is_its_home_with_or_without_a_stockpile(stockpile):
    cities = [HOME, city("Isle", "red", (0, 2), supply=10, stockpile=stockpile)]
    game = start(".~.", red("a", (0, 2)), cities=cities, rules=RULES)
    play(game, turns=3)
    assert (game.unit("a").supply, game.supply_at("red", (0, 2)).percent) == (100, 100)


def besieged(output, **rules):
    cities = [city("Town", "red", (1, 1), supply=output), city("Base", "blue", (0, 0))]
    units = red("a", (1, 1), supply=10), blue("b", (1, 0))
    return start("... ... ...", *units, cities=cities, owner="111 101 111", rules=RULES | rules)


@pytest.mark.parametrize(("output", "withers"), [(25, True), (60, False)])
def test_a_pocket_withers_unless_it_holds_a_centre(output, withers):
    game = besieged(output)
    play(game, turns=4)
    assert (lost(game, "a") > 0) == withers


@pytest.mark.parametrize(("output", "loss", "morale"), [(25, 8.0, 92), (25, 0.0, 100), (60, 8.0, 100)])
def test_troops_who_are_cut_off_beside_the_enemy_lose_heart(output, loss, morale):
    game = besieged(output, isolation_morale=loss)
    play(game)
    assert game.unit("a").morale == morale


@pytest.mark.parametrize(
    ("owner", "risk", "routs"), [("00", 0.0, False), ("00", 1.0, True), ("0.", 0.0, True)]
)
def test_a_broken_unit_that_supply_reaches_runs_only_the_rout_risk(owner, risk, routs):
    rules = RULES | dict.fromkeys(("morale_recovery", "rest_morale", "rest_strength"), 0.0)
    unit = red("a", (0, 2), morale=0, strength=1)
    game = start("...", unit, cities=[HOME], owner=owner + "0", rules=rules | {"rout_risk": risk})
    play(game)
    assert game.unit("a").alive != routs


@pytest.mark.parametrize(("strength", "percents"), [(100, [100, 75, 50]), (50, [50, 25, 0]), (1, [1, 0, 0])])
def test_an_hqs_reach_follows_its_strength(strength, percents):
    game = start("...", red("hq", (0, 0), "hq", strength=strength), owner="000", rules=RULES)
    assert [game.supply_at("red", (0, column)).percent for column in range(3)] == approx(percents)


def test_it_does_so_in_the_turn_in_which_its_strength_changes():
    hq = red("hq", (0, 0), "hq", strength=50, supply=0)
    game = start("....", hq, red("full", (0, 1), "hq", strength=1), owner="0000", rules=RULES)
    play(game)
    assert game.supply_at("red", (0, 0)).percent == game.unit("hq").strength == 40
