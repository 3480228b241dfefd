"""Convoys, and the stockpiles that they land."""

from pytest import approx

from supplyline import Order
from tests.boards import port
from tests.envs.engine.drill import blue, missions, only, play, reasons, red, start

RUN = Order("convoy", "carry_supply", (0, 5))


def strait(*more, output=200, stockpile=0, terrain=".~~~~.."):
    ports = [
        port("Main", "red", (0, 0), supply=output),
        port("Isle", "red", (0, 5), supply=0, stockpile=stockpile),
    ]
    return start(terrain, red("convoy", (0, 1), "convoy"), *more, cities=ports, rules={"supply": True})


def stockpile(game):
    return game.cities[1].stockpile


def test_a_convoy_loads_at_the_richer_port_lands_its_cargo_and_goes_back_for_more():
    game = strait()
    play(game, RUN)
    assert (game.unit("convoy").cargo, stockpile(game)) == (100, 0)
    assert game.unit("convoy").missions == (Order("convoy", "carry_supply", (0, 5), cells=((0, 0),)),)
    play(game)
    assert (game.unit("convoy").cargo, stockpile(game)) == (0, 100)
    play(game, turns=2)
    assert stockpile(game) == 200


def test_a_convoy_loads_no_more_than_the_port_produces():
    game = strait(output=30)
    play(game, RUN)
    assert game.unit("convoy").cargo == approx(30, abs=0.02)


def test_a_stockpile_feeds_a_garrison_until_it_is_eaten():
    game = strait(red("garrison", (0, 5)), stockpile=8)
    play(game)
    assert (game.unit("garrison").supply, stockpile(game)) == (100, approx(3, abs=0.02))
    play(game)
    assert (game.unit("garrison").supply, stockpile(game)) == (approx(98, abs=0.03), 0)
    assert game.supply_at("red", (0, 5)).percent == 0


def test_cargo_sinks_with_the_ships_that_carry_it():
    game = strait(blue("sub", (0, 2), "submarine"))
    play(game, RUN)
    play(game, Order("sub", "advance", (0, 1)))
    assert game.unit("convoy").cargo == approx(game.unit("convoy").strength)
    assert game.unit("convoy").cargo < 100


def test_a_stockpile_is_secret_and_is_lost_with_its_port_and_the_convoy_gives_up():
    game = strait(blue("b", (0, 6), "armor"), stockpile=300)
    assert [game.view(side).cities[1].stockpile for side in ("red", "blue")] == [300, None]
    events = play(game, RUN, Order("b", "advance", (0, 5)), turns=2)
    assert only(events, "city_captured")
    assert game.view("blue").cities[1].stockpile == 0
    assert reasons(events, "blocked", "convoy") == ["the target must be one of the alliance's ports"]
    assert missions(game, "convoy") == []
