"""Friends let each other by, and routes go round a block."""

import pytest

from supplyline import Order
from tests.boards import port
from tests.envs.engine.drill import blue, green, missions, only, play, reasons, red, start, trail

EAST = Order("a", "advance", (1, 4))
FULL = "the cell is at the stack limit"
ENEMY = "an enemy is in the way"


def jam(terrain, *more, **rules):
    units = red("a", (1, 0), "armor"), red("wall", (1, 2)), *more
    return start(terrain, *units, rules={"stack_limit": 1} | rules)


def test_a_unit_goes_round_a_full_stack():
    events = play(jam("..... ..... ....."), EAST, turns=2)
    assert (trail(events, "a")[-1], only(events, "blocked")) == ((1, 4), [])
    assert (1, 2) not in trail(events, "a")


@pytest.mark.parametrize(("terrain", "detour"), [("##### ..... #####", 3.0), ("..... ..... .....", 0.0)])
def test_with_no_short_way_round_it_passes_through_and_pays_for_both_cells(terrain, detour):
    moves = only(play(jam(terrain, detour=detour), EAST), "moved", "a")
    assert [(move.cell[1], move.time) for move in moves] == [(1, 0.25), (2, 0.75), (3, 0.75), (4, 1)]


def test_it_waits_and_says_so_if_the_cell_beyond_is_full_too():
    game = jam("##### ..... #####", red("second", (1, 3)))
    assert reasons(play(game, EAST), "blocked", "a") == [FULL]
    assert game.unit("a").cell == (1, 1)


def test_a_dictated_path_is_never_changed():
    path = [(1, column) for column in range(1, 5)]
    assert trail(play(jam("..... ..... ....."), Order("a", "advance", path=path)), "a") == path


def test_a_column_follows_on_into_the_place_of_one_that_passes_through():
    units = red("a", (0, 0)), red("ahead", (0, 1), "mechanized"), red("wall", (0, 2))
    game = start("....", *units, rules={"stack_limit": 1})
    events = play(game, Order("a", "advance", (0, 1)), Order("ahead", "advance", (0, 3)))
    assert (trail(events, "a"), trail(events, "ahead"), only(events, "blocked")) == (
        [(0, 1)],
        [(0, 2), (0, 3)],
        [],
    )


@pytest.mark.parametrize("friends", [[], ["green"]])
def test_a_convoy_goes_round_a_foreign_ship(friends):
    units = red("a", (1, 0), "convoy"), green("g", (1, 2), "convoy")
    sides = [{"name": "red", "peace_with": friends}, "blue", "green"]
    game = start("~~~~~# ~~~~~. ~~~~~#", *units, sides=sides, cities=[port("Far", "red", (1, 5))])
    assert only(play(game, Order("a", "rebase", (1, 5)), turns=2), "mission_completed", "a")


def peace(owner):
    sides = [{"name": "red", "peace_with": ["green"]}, "blue", "green"]
    return start("...... " * 3, red("a", (1, 0), "armor"), green("g", (0, 5)), sides=sides, owner=owner)


def test_a_route_goes_round_a_border_at_peace():
    events = play(peace("002002 002000 000000"), EAST, turns=3)
    assert trail(events, "a")[-1] == (1, 4)
    assert not {(0, 2), (1, 2)} & set(trail(events, "a"))


def test_with_no_way_round_it_gives_up_and_says_so():
    game = peace("002002 002000 002000")
    assert (len(only(play(game, EAST), "blocked", "a")), missions(game, "a")) == (1, [])


def test_a_convoy_that_runs_into_one_hidden_submarine_after_another_is_told():
    units = red("a", (0, 0), "convoy"), blue("north", (0, 1), "submarine"), blue("south", (1, 0), "submarine")
    game = start("~~~. ~~~#", *units, cities=[port("Far", "red", (0, 3))])
    assert ENEMY in reasons(play(game, Order("a", "rebase", (0, 3))), "blocked", "a")
