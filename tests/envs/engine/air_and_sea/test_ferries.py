"""A passage takes up a convoy, which sails it. Raiders and escorts fight where they meet it."""

import pytest

from supplyline import Game, Order
from tests.boards import city, port, scenario, unit
from tests.envs.engine.drill import blue, lost, missions, only, play, reasons, red, start, trail

EAST = (0, 13)
MOVE = Order("a", "strategic_move", EAST)


def ocean(*more, rules=None, troops=None, **convoy):
    """The crossing takes two turns."""
    units = red("a", (0, 0), **troops or {}), red("convoy", (0, 1), "convoy", **convoy), *more
    cities = [port("West", "red", (0, 0)), port("East", "red", EAST)]
    rules = {"rest_strength": 0.0} | (rules or {})
    return start(f".{'~' * 12}. #{'~' * 12}#", *units, cities=cities, rules=rules)


def test_the_convoy_sails_the_whole_way_and_the_troops_land_when_it_gets_there():
    game = ocean()
    events = play(game, MOVE, turns=2)
    assert trail(events, "convoy") == [(0, column) for column in range(2, 13)]
    assert only(events, "moved", "a")[0].time == only(events, "moved", "convoy")[-1].time
    assert (game.unit("a").cell, missions(game, "convoy")) == (EAST, [])


def test_it_takes_no_orders_on_the_way():
    game = ocean()
    play(game, MOVE)
    orders = Order("convoy", "hold"), *game.unit("convoy").missions
    assert (
        reasons(play(game, *orders), "order_rejected")
        == ["the convoy is taken up by a passage of troops"] * 2
    )


def test_troops_at_sea_can_be_given_their_order_again():
    game = ocean()
    play(game, MOVE)
    assert not only(play(game, MOVE), "order_rejected")
    assert game.unit("a").cell == EAST


def test_it_goes_back_to_its_own_orders_afterward():
    game = ocean()
    play(game, MOVE, Order("convoy", "move_to_contact", (1, 2)))
    assert missions(game, "convoy") == ["ferry", "move_to_contact"]
    play(game, turns=5)
    assert (game.unit("a").cell, game.unit("convoy").cell) == (EAST, (1, 2))


def test_a_guessed_game_finishes_the_passage():
    game = ocean()
    play(game, MOVE)
    guess = Game.from_view(game.view("red"))
    assert play(guess) == play(game)
    assert guess.unit("a").cell == EAST


@pytest.mark.parametrize(
    ("convoy", "size", "sails"),
    [
        ({"strength": 1}, "corps", False),
        ({"strength": 50}, "corps", True),
        ({"strength": 50}, "army", False),
        ({"strength": 100}, "army", True),
        ({"strength": 50, "size": "army"}, "army", True),
    ],
    ids=str,
)
def test_lift_follows_strength_and_size(convoy, size, sails):
    game = ocean(rules={"lift": 2}, troops={"size": size}, **convoy)
    events = play(game, MOVE, turns=2)
    assert (game.unit("a").cell == EAST, not only(events, "order_rejected")) == (sails, sails)


def test_troops_go_down_with_their_convoy_where_it_is_sunk():
    game = ocean(blue("sub", (1, 6), "submarine"), strength=50, rules={"loss_rate": 20.0})
    events = play(game, MOVE)
    assert (reasons(events, "disbanded", "a"), trail(events, "a")) == (["sunk at sea"], [])
    assert [event.cell for event in only(events, "disbanded", "convoy")] == [(0, 5)]


def test_an_escort_hits_back_and_takes_its_share():
    alone, escorted = (
        ocean(blue("sub", (1, 6), "submarine"), *escort)
        for escort in ([], [red("escort", (1, 5), "task_force")])
    )
    for game in alone, escorted:
        play(game, MOVE)
    assert lost(alone, "sub") == 0 < lost(escorted, "sub")
    assert lost(escorted, "escort") == lost(escorted, "convoy") == lost(alone, "convoy") / 2


def test_a_stack_of_convoys_is_raided_once():
    game = ocean(red("c", (0, 0)), red("second", (0, 1), "convoy"), blue("sub", (1, 6), "submarine"))
    events = play(game, MOVE, Order("c", "strategic_move", EAST))
    assert sorted(event.unit for event in only(events, "raided")) == ["a", "c"]
    assert lost(game, "convoy") == lost(game, "second") == 8


def test_a_convoy_with_no_way_past_an_enemy_turns_its_troops_back():
    game = ocean(blue("north", (0, 6), "convoy"), blue("south", (1, 6), "convoy"))
    assert reasons(play(game, MOVE), "blocked", "a") == ["the convoy could not make the passage"]
    assert (game.unit("a").cell, missions(game, "a")) == ((0, 0), [])


@pytest.mark.parametrize("type", ["task_force", "submarine", "convoy"])
def test_on_the_default_numbers_a_ship_can_sail_twelve_thousand_kilometres(type):
    cells = 300
    units = [unit("ship", "red", (0, 0), type), unit("b", "blue", (0, cells + 2))]
    cities = [city("Keep", "blue", (0, cells + 2))]
    game = Game(scenario("~" * (cells + 1) + "#.", units, cities=cities, turns=200))
    play(game, Order("ship", "move_to_contact", (0, cells)))
    while missions(game, "ship"):
        assert not only(play(game), "out_of_supply", "ship")
    assert (game.unit("ship").cell, lost(game, "ship")) == ((0, cells), 0)
