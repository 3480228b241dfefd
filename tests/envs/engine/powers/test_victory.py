import pytest

from supplyline import Order
from tests.boards import city
from tests.envs.engine.drill import THREE_SIDES, blue, green, play, red, start

ENDS = red("a", (0, 0)), blue("b", (0, 5))


def test_points_are_cells_and_cities_held_and_any_bonus():
    cities = [city("Home", "red", (0, 1), points=10), city("Free", None, (0, 3), points=50)]
    sides = ["red", {"name": "blue", "bonus_points": 7}]
    game = start("......", *ENDS, cities=cities, sides=sides, owner="000.11", rules={"cell_points": 2})
    assert game.scores == {"red": 16, "blue": 11}


@pytest.mark.parametrize(("owner", "winner"), [("000011", "red"), ("001111", "blue"), ("000111", None)])
def test_the_most_points_at_the_last_turn_win_and_a_tie_is_a_draw(owner, winner):
    game = start("......", *ENDS, owner=owner, turns=2)
    play(game)
    assert (game.done, game.winner) == (False, None)
    play(game)
    assert (game.done, game.winner) == (True, winner)


def test_a_city_taken_in_the_last_turn_counts():
    game = start("......", *ENDS, cities=[city("Prize", "blue", (0, 1), points=10)], owner="011111", turns=1)
    play(game, Order("a", "advance", (0, 1)))
    assert (game.scores, game.winner) == ({"red": 13, "blue": 3}, "red")


def test_holding_every_objective_wins_whatever_the_points():
    cities = [city("One", "blue", (0, 1)), city("Two", "blue", (0, 2))]
    sides = [{"name": "red", "objectives": ["One", "Two"]}, {"name": "blue", "bonus_points": 1000}]
    game = start("......", *ENDS, cities=cities, sides=sides)
    play(game, Order("a", "advance", (0, 2)), turns=2)
    assert not game.done
    play(game)
    assert (game.done, game.winner) == (True, "red")


def test_objectives_met_by_both_in_one_turn_go_to_points():
    cities = [city("West", None, (0, 1), points=5), city("East", None, (0, 4), points=6)]
    sides = [{"name": "red", "objectives": ["West"]}, {"name": "blue", "objectives": ["East"]}]
    game = start("......", *ENDS, cities=cities, sides=sides)
    play(game, Order("a", "advance", (0, 1)), Order("b", "advance", (0, 4)), turns=2)
    assert (game.done, game.winner) == (True, "blue")


def test_losing_every_unit_loses_whatever_the_points():
    game = start("......", red("a", (0, 0)), blue("b", (0, 1), strength=1), owner="011111")
    play(game, Order("a", "advance", (0, 1)))
    assert (game.done, game.winner) == (True, "red")


def test_falling_together_is_a_draw():
    game = start("....", red("a", (0, 1), strength=0.5), blue("b", (0, 2), strength=0.5), owner="0001")
    play(game, Order("a", "advance", (0, 2)))
    assert (game.done, game.winner) == (True, None)


def test_of_three_sides_two_play_on_and_the_fallen_one_cannot_win():
    units = red("a", (0, 0)), green("g", (0, 1), strength=1), blue("b", (0, 7))
    game = start("." * 8, *units, sides=THREE_SIDES, owner="02222221", turns=2)
    play(game, Order("a", "advance", (0, 1)))
    assert (game.unit("g").alive, game.done) == (False, False)
    play(game)
    assert max(game.scores, key=game.scores.get) == "green"
    assert game.winner == "red"


@pytest.mark.parametrize(("owner", "winner"), [("001122", None), ("0.1122", None), ("0.1.22", "green")])
def test_of_three_sides_only_a_tie_for_first_is_a_draw(owner, winner):
    units = red("a", (0, 0)), blue("b", (0, 2)), green("g", (0, 4))
    game = start("......", *units, sides=THREE_SIDES, owner=owner, turns=1)
    play(game)
    assert (game.done, game.winner) == (True, winner)
