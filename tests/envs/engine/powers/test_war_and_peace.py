"""Truces, declarations of war, and capitulation."""

import pytest

from supplyline import Order
from tests.boards import city
from tests.envs.engine.drill import blue, green, lost, only, play, reasons, red, start

ATTACK = Order("a", "advance", (0, 2))
RED_OFFERS, BLUE_OFFERS = (
    Order("red", "make_peace", subject="blue"),
    Order("blue", "make_peace", subject="red"),
)


def border(*, peace=False):
    sides = [
        {"name": "red", "treasury": 50, "peace_with": ["blue"] * peace},
        {"name": "blue", "treasury": 50},
    ]
    units = red("a", (0, 1)), red("air", (0, 0), "air_fleet"), blue("b", (0, 2))
    return start(".....", *units, sides=sides, owner="0011.", rules={"home_front": True})


def at_peace(game):
    return game.home_front("red").at_peace_with == ("blue",) and game.home_front("blue").at_peace_with == (
        "red",
    )


def test_at_peace_nobody_enters_strikes_or_reacts():
    game = border(peace=True)
    events = play(
        game,
        Order("a", "advance", (0, 4)),
        Order("air", "air_strike", (0, 2)),
        Order("b", "patrol", cells=[(0, 2)]),
    )
    assert reasons(events, "blocked") == ["the land ahead is closed to this unit"]
    assert lost(game, "a") == lost(game, "b") == 0


def test_a_declaration_costs_is_heard_and_opens_the_border_from_the_next_turn():
    game = border(peace=True)
    assert only(play(game, Order("red", "declare_war", subject="blue"), ATTACK), "order_rejected", "a")
    assert only(game.view("blue").events, "war_declared")
    assert (at_peace(game), game.home_front("red").treasury) == (False, 35)
    assert only(play(game, ATTACK), "combat")


@pytest.mark.parametrize(("wait", "accepted"), [(1, True), (2, False)])
def test_peace_needs_an_answer_before_the_offer_lapses(wait, accepted):
    game = border()
    play(game, RED_OFFERS, turns=wait)
    assert game.view("blue").home_front.peace_offers == ("red",) * accepted
    assert not at_peace(game)
    play(game, BLUE_OFFERS)
    assert at_peace(game) == accepted


def test_peace_ends_a_battle_that_is_under_way():
    game = border()
    assert only(play(game, ATTACK, RED_OFFERS, BLUE_OFFERS), "combat")
    assert not only(play(game), "combat")


def test_an_offer_does_not_outlive_the_peace_that_it_made():
    game = start(
        "..",
        red("a", (0, 0)),
        blue("b", (0, 1)),
        sides=[{"name": name, "treasury": 50} for name in ("red", "blue")],
        rules={"home_front": True, "offer_turns": 9},
    )
    play(game, RED_OFFERS, BLUE_OFFERS)
    play(game, Order("red", "declare_war", subject="blue"))
    play(game, RED_OFFERS)
    assert game.home_front("red").at_peace_with == ()


def fall_of_blue(greens_alliance, *units):
    sides = ["red", {"name": "blue", "capital": "Seat"}, {"name": "green", "alliance": greens_alliance}]
    game = start(
        ".......",
        red("a", (0, 0)),
        blue("b", (0, 3)),
        green("g", (0, 6)),
        *units,
        cities=[city("Seat", "blue", (0, 1))],
        sides=sides,
        owner="0111112",
    )
    return game, play(game, Order("a", "advance", (0, 1)), turns=2)


def test_a_side_that_loses_its_capital_surrenders_everything_and_the_rest_play_on():
    game, events = fall_of_blue("green")
    assert reasons(events, "disbanded", "b") == ["surrender"]
    assert [game.owner((0, column)) for column in range(7)] == ["red"] * 6 + ["green"]
    view = game.view("green")
    assert [event.side for event in only(view.events, "capitulated")] == ["blue"]
    assert (game.done, view.standing) == (False, ("red", "green"))
    assert not only(play(game), "capitulated")


def test_its_allies_keep_the_cells_that_they_stand_in():
    game, _ = fall_of_blue("blue", green("guest", (0, 4)))
    assert [game.owner((0, column)) for column in (3, 4, 5)] == ["red", "green", "red"]
    assert not game.done


def test_two_sides_that_take_each_others_capitals_fall_together():
    sides = [{"name": "red", "capital": "Rose"}, {"name": "blue", "capital": "Bay"}]
    cities = [city("Bay", "blue", (0, 0)), city("Rose", "red", (0, 3))]
    game = start("....", red("a", (0, 1)), blue("b", (0, 2)), cities=cities, sides=sides)
    play(game, Order("a", "advance", (0, 0)), Order("b", "advance", (0, 3)), turns=2)
    assert (game.done, game.winner) == (True, None)
