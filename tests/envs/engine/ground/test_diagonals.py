import pytest

from supplyline import Order, find_path
from tests.boards import city
from tests.envs.engine.drill import blue, board, only, play, red, start, trail


@pytest.mark.parametrize("symbol", "#~")
def test_a_route_does_not_cut_an_impassable_corner(symbol):
    assert find_path(board(f".{symbol} ..", red("a", (0, 0))), (0, 0), (1, 1)).cells[1] == (1, 0)


@pytest.mark.parametrize("mission", ["move_to_contact", "advance", "drive", "retreat"])
def test_a_diagonal_front_holds(mission):
    front = blue("b", (0, 1)), blue("c", (1, 0))
    game = start("... ... ...", red("a", (0, 0), "armor"), *front, rules={"push_morale": 0})
    events = play(game, Order("a", mission, (1, 1)))
    assert trail(events, "a") == []
    assert only(events, "blocked", "a")


def test_one_enemy_beside_a_diagonal_makes_the_unit_walk_round():
    game = start(".. ..", red("a", (0, 0), "armor"), blue("b", (0, 1)))
    assert trail(play(game, Order("a", "advance", (1, 1)), turns=2), "a") == [(1, 0), (1, 1)]


def test_friends_beside_a_diagonal_leave_it_open():
    game = start(".. ..", red("a", (0, 0), "armor"), red("b", (0, 1)), red("c", (1, 0)))
    assert trail(play(game, Order("a", "advance", (1, 1))), "a") == [(1, 1)]


def test_stronger_enemies_that_arrive_in_the_same_tick_close_a_diagonal():
    game = start(
        "... ... ...",
        red("a", (0, 0), strength=10),
        blue("b", (0, 2)),
        blue("c", (2, 0)),
        rivers=".~. ~.. ...",
        rules={"river_cost": 0.5},  # so that all three steps end in the twelfth tick
    )
    steps = {"a": (1, 1), "b": (0, 1), "c": (1, 0)}
    events = play(game, *(Order(id, "move_to_contact", cell) for id, cell in steps.items()), turns=2)
    assert [event.time for event in only(events, "moved") if event.side == "blue"] == [1.5, 1.5]
    assert trail(events, "a") == []


@pytest.mark.parametrize("terrain", [".. ..", ".# #."])
def test_an_attack_crosses_any_corner(terrain):
    game = start(terrain, red("a", (0, 0)), blue("b", (1, 1)))
    play(game, Order("a", "advance", (1, 1)))
    assert game.unit("b").strength < 100


def supply_across_the_corner(terrain, owner):
    home = city("Home", "red", (0, 0), supply=100)
    game = start(terrain, red("a", (0, 0)), cities=[home], owner=owner, rules={"supply": True})
    return game.supply_at("red", (1, 1)).percent


def test_supply_crosses_a_corner_of_its_own_land():
    assert supply_across_the_corner(".. ..", "00 00") == pytest.approx(85.86)


@pytest.mark.parametrize(("terrain", "owner"), [(".. ..", "01 10"), (".# #.", "0. .0")])
def test_supply_does_not_cross_a_closed_corner(terrain, owner):
    assert supply_across_the_corner(terrain, owner) == 0


def test_supply_goes_round_a_half_closed_corner():
    assert supply_across_the_corner(".. ..", "01 00") == 80
