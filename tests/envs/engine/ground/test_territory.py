from supplyline import Game, Order
from tests.boards import city, scenario, unit
from tests.envs.engine.drill import blue, only, play, red, start


def owners(game, columns, row=0):
    return [game.owner((row, column)) for column in range(columns)]


def test_a_unit_takes_each_cell_that_it_passes_and_keeps_it():
    game = start(".....", red("a", (0, 0), "armor"), owner="01.11", rules={"swathe": 0})
    play(game, Order("a", "advance", (0, 3)), turns=2)
    assert owners(game, 5) == ["red", "red", "red", "red", "blue"]


def test_land_can_be_taken_back():
    game = start("....", red("a", (0, 0), "armor"), blue("b", (0, 3)))
    play(game, Order("a", "advance", (0, 2)), Order("a", "advance", (0, 0)))
    play(game, Order("b", "advance", (0, 2)))
    assert owners(game, 4) == ["red", "red", "blue", "blue"]


def test_attacking_a_cell_does_not_take_it():
    game = start("...", red("a", (0, 0)), blue("b", (0, 1)))
    play(game, Order("a", "advance", (0, 1)))
    assert game.owner((0, 1)) == "blue"


def test_a_city_falls_with_its_cell():
    game = start("..", red("a", (0, 0)), cities=[city("Prize", "blue", (0, 1))])
    (event,) = only(play(game, Order("a", "advance", (0, 1))), "city_captured")
    assert (event.unit, event.cell, game.cities[0].side) == ("a", (0, 1), "red")


def test_a_diagonal_step_takes_its_side_cells_but_never_a_city():
    game = start(".. ..", red("a", (0, 0), "armor"), cities=[city("Fort", "blue", (0, 1))], owner="01 11")
    play(game, Order("a", "advance", (1, 1)))
    assert owners(game, 2) + owners(game, 2, row=1) == ["red", "blue", "red", "red"]


def test_without_an_owner_layer_land_goes_to_the_nearest_side_and_a_tie_to_nobody():
    game = Game(scenario(".....~", [unit("a", "red", (0, 0)), unit("b", "blue", (0, 4))]))
    assert owners(game, 6) == ["red", "red", None, "blue", "blue", None]
