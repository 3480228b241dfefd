"""A capital or an objective falls to real force, held."""

import pytest

from supplyline import Game, Order
from tests.boards import city
from tests.envs.engine.drill import blue, play, red, start

STAKES = {
    "capital": ["red", {"name": "blue", "capital": "Seat"}],
    "objective": [{"name": "red", "objectives": ["Seat"]}, "blue"],
}
TAKE = Order("a", "move_to_contact", (0, 1))


@pytest.fixture(params=STAKES)
def raid(request):
    def on(*more, rules=None, **raider):
        units = red("a", (0, 0), **raider), blue("far", (0, 5)), *more
        cities = [city("Seat", "blue", (0, 1))]
        game = start("......", *units, cities=cities, sides=STAKES[request.param], rules=rules)
        play(game, TAKE)
        assert game.owner((0, 1)) == "red"
        return game

    return on


def ending(game):
    while not game.done and game.turn < 6:
        play(game)
    return (game.turn, game.winner) if game.done else None


@pytest.mark.parametrize("turns", [1, 2, 4])
def test_it_counts_once_it_has_been_held_for_hold_turns(raid, turns):
    assert ending(raid(rules={"hold_turns": turns})) == (turns, "red")


@pytest.mark.parametrize("raider", [{"type": "hq"}, {"strength": 1}], ids=str)
def test_the_unfit_never_secure_it(raid, raider):
    assert ending(raid(**raider)) is None


@pytest.mark.parametrize(("strength", "end"), [(100, None), (50, (2, "red"))])
def test_its_captor_must_outweigh_the_enemies_beside_it(raid, strength, end):
    assert ending(raid(blue("near", (0, 2), strength=strength))) == end


def test_the_count_starts_again_when_the_captor_leaves(raid):
    game = raid(type="armor", rules={"hold_turns": 3})
    play(game, Order("a", "advance", (0, 3)))
    play(game, TAKE)
    assert ending(game) == (5, "red")


def test_a_guessed_game_keeps_the_count(raid):
    assert ending(Game.from_view(raid(rules={"hold_turns": 4}).view("red"))) == (4, "red")


@pytest.mark.parametrize("side", ["red", None])
def test_an_objective_owned_from_the_start_needs_no_garrison(side):
    """Whether the file gives it to the side by name, or only draws it within the side's borders."""
    sides = [{"name": "red", "objectives": ["Home", "Seat"]}, "blue"]
    cities = [city("Home", side, (0, 0)), city("Seat", "blue", (0, 4))]
    units = red("a", (0, 3)), blue("far", (0, 8))
    game = start(".........", *units, cities=cities, sides=sides, owner="000011111", rules={"hold_turns": 2})
    play(game, Order("a", "move_to_contact", (0, 4)), turns=2)
    assert game.winner == "red"
