from pytest import approx

from supplyline import Order
from tests.boards import city, port
from tests.envs.engine.drill import blue, lost, missions, only, play, reasons, red, start

MOVE = Order("a", "strategic_move", (0, 6))
PORTS = [port("West", "red", (0, 0)), port("East", "red", (0, 6))]


def railway(*units, **rules):
    cities = [city("West", "red", (0, 0), supply=0), city("East", "red", (0, 6), supply=0)]
    layers = {"transport": "======= .......", "owner": "0000000 ......."}
    return start("....... .......", red("a", (0, 0)), *units, cities=cities, rules=rules, **layers)


def crossing(*units):
    return start(
        ".~~~~~. #~~~~~# #~~~~~#", red("a", (0, 0)), red("convoy", (0, 1), "convoy"), *units, cities=PORTS
    )


def test_a_train_is_fast_and_cheap():
    game = railway(supply=True)
    (arrival,) = only(play(game, MOVE), "moved")
    assert (arrival.cell, arrival.reason, arrival.time) == ((0, 6), "by rail", 6 / 8)
    assert game.unit("a").supply == approx(100 - 5 - 6 * 2 * 0.25)


def test_a_unit_stays_where_it_is_until_it_arrives():
    game = railway(strategic_speed=4.0)
    play(game, MOVE)
    assert game.unit("a").cell == (0, 0)
    play(game)
    assert (game.unit("a").cell, missions(game, "a")) == ((0, 6), [])


def test_a_line_that_is_cut_on_the_way_ends_the_move():
    game = railway(blue("b", (1, 3), "armor"))
    events = play(game, MOVE, Order("b", "advance", (0, 3)))
    assert reasons(events, "blocked", "a") == ["no railway or sea joins the two cities"]
    assert (game.unit("a").cell, missions(game, "a")) == ((0, 0), [])


def test_a_unit_under_attack_cannot_leave():
    game = railway(blue("b", (1, 0)))
    events = play(game, MOVE, Order("b", "advance", (0, 0)))
    assert reasons(events, "blocked", "a") == ["the unit came under attack before it could leave"]


def test_of_two_that_arrive_for_one_place_the_stronger_gets_it():
    cities = [city(name, "red", (0, column)) for name, column in (("West", 0), ("Mid", 2), ("East", 4))]
    units = red("weak", (0, 0), strength=50), red("strong", (0, 4))
    game = start(".....", *units, cities=cities, transport="=====", owner="00000", rules={"stack_limit": 1})
    play(game, *(Order(name, "strategic_move", (0, 2)) for name in ("weak", "strong")))
    assert (game.unit("weak").cell, game.unit("strong").cell) == ((0, 0), (0, 2))


def test_a_convoy_lifts_only_so_many_in_a_passage():
    game = crossing(red("weak", (0, 0), strength=50))
    events = play(game, MOVE, Order("weak", "strategic_move", (0, 6)))
    assert (reasons(events, "moved", "a"), game.unit("weak").cell) == (["by sea"], (0, 0))
    assert len(only(events, "blocked", "weak")) == 1


def test_raiders_beside_the_route_hurt_a_passage_and_escorts_lessen_that():
    raider = blue("sub", (1, 4), "submarine")
    far, raided, escorted = (
        crossing(blue("sub", (2, 4), "submarine")),
        crossing(raider),
        crossing(raider, red("escort", (0, 2), "task_force")),
    )
    raids = [len(only(play(game, MOVE), "raided", "a")) for game in (far, raided, escorted)]
    assert raids == [0, 1, 1]
    assert [lost(game, "a") for game in (far, raided, escorted)] == [0, 16, 8]
    assert lost(raided, "convoy") > 0
