import pytest

from supplyline import Game, Order
from tests.boards import scenario, unit
from tests.envs.engine.drill import only, play, red, start, trail


def arrival(terrain, target, type="infantry", **setting):
    game = start(terrain, red("a", (0, 0), type), **setting)
    last = only(play(game, Order("a", "advance", target), turns=5), "moved")[-1]
    assert last.cell == target
    return last.time


@pytest.mark.parametrize(("type", "cells"), [("infantry", 1), ("mechanized", 2), ("armor", 4)])
def test_a_unit_covers_its_speed_in_clear_cells_a_turn(type, cells):
    game = start("......", red("a", (0, 0), type))
    play(game, Order("a", "advance", (0, 5)))
    assert game.unit("a").cell == (0, cells)


@pytest.mark.parametrize(("symbol", "turns"), list(zip(".dfhsm", [1, 1.25, 1.5, 2, 2.5, 3], strict=True)))
def test_a_step_costs_what_the_ground_entered_costs(symbol, turns):
    assert arrival("m" + symbol, (0, 1)) == turns


def test_a_diagonal_step_is_longer():
    assert arrival(".. ..", (1, 1)) == 1.5  # the first tick after the square root of two


def test_a_river_adds_to_the_cost_of_its_cell():
    assert arrival(".h", (0, 1), rivers=".~") == 3


def test_a_transport_line_overrides_terrain_and_bridges_rivers():
    assert arrival(".m.", (0, 2), transport="===", rivers="..~") == 1


@pytest.mark.parametrize("transport", ["=.", ".="])
def test_a_transport_line_helps_only_between_two_of_its_cells(transport):
    assert arrival(".h", (0, 1), transport=transport) == 2


def test_what_is_left_of_one_step_counts_toward_the_next():
    assert arrival("..dddd", (0, 5), "armor") == 1.5


def test_a_unit_enters_one_cell_a_tick_at_most():
    game = start("." * 20, red("a", (0, 0)), overrides={"unit_types.infantry.speed": 64})
    play(game, Order("a", "advance", (0, 19)))
    assert game.unit("a").cell == (0, 8)


@pytest.mark.parametrize("where", [{"target": (0, 1)}, {"path": [(0, 1)]}])
def test_repeating_an_order_keeps_progress(where):
    game = start(".m", red("a", (0, 0)))
    for _ in range(3):
        assert game.unit("a").cell == (0, 0)
        play(game, Order("a", "advance", **where))
    assert game.unit("a").cell == (0, 1)


@pytest.mark.parametrize("type", ["infantry", "mechanized", "armor"])
def test_repeating_a_path_goes_on_from_where_the_unit_is(type):
    path = [(0, column) for column in range(1, 6)]
    game = start("......", red("a", (0, 0), type))
    events = [event for _ in range(5) for event in play(game, Order("a", "advance", path=path))]
    assert trail(events, "a") == path


def test_a_new_mission_through_the_same_cell_keeps_progress():
    game = start(".h.", red("a", (0, 0)))
    play(game, Order("a", "advance", (0, 1)))
    play(game, Order("a", "move_to_contact", (0, 2)))
    assert game.unit("a").cell == (0, 1)


def test_turning_toward_another_cell_loses_progress():
    game = start("h.h", red("a", (0, 1)))
    play(game, Order("a", "advance", (0, 0)))
    assert [event.time for event in only(play(game, Order("a", "advance", (0, 2)), turns=2), "moved")] == [3]


def test_a_unit_without_supply_is_slow():
    game = start("......", red("a", (0, 0), "armor", supply=0), rules={"supply": True})
    play(game, Order("a", "advance", (0, 5)))
    assert game.unit("a").cell == (0, 2)


@pytest.mark.parametrize("target", [(0, 1), (1, 1)])
def test_by_default_supplied_infantry_crosses_a_clear_cell_in_a_turn(target):
    game = Game(scenario("..#. ..#.", [unit("a", "red", (0, 0)), unit("b", "blue", (0, 3))]))
    play(game, Order("a", "advance", target))
    assert game.unit("a").cell == target
