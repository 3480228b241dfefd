import pytest

from supplyline import Game, Order
from supplyline.scenario.loading import scenario_from_document
from tests.envs.movement.tables import cells, document, grid, moves, play, sail, sea, ship, table, told

BYSTANDER = ship("z", (9, 11), "E")


def afloat(*ships, **rules):
    return table("strength", sea(10, 12), *ships, BYSTANDER, **rules)


def hull(game, id):
    report = game.unit(id)
    return report.cell, report.stern, report.facing


@pytest.mark.parametrize(
    ("steps", "expected"),
    [
        ("FFFF", ((4, 8), (4, 7), "E")),
        ("L", ((4, 4), (5, 3), "NE")),
        ("R", ((4, 4), (3, 3), "SE")),
        ("LFF", ((2, 5), (3, 4), "NE")),
        ("fflr", ((4, 6), (4, 5), "E")),
        ("RRR.", ((4, 4), (4, 5), "W")),
    ],
)
def test_a_ship_fills_two_hexes_and_turns_about_her_bow(steps, expected):
    game = afloat(ship("A", (4, 4), "E"))
    play(game, sail("A", steps))
    assert hull(game, "A") == expected and game.unit("A").missions == ()


def test_a_short_order_is_padded_and_a_long_one_goes_on():
    game = afloat(ship("A", (0, 1), "E"), ship("B", (4, 1), "E"))
    play(game, sail("A", "F"), sail("A", "FF"), sail("B", "F.FFFL"))
    assert cells(game, "A", "B") == [(0, 2), (4, 4)]
    assert game.unit("B").missions == (sail("B", "FL"),)
    game.resolve()
    assert cells(game, "A", "B") == [(0, 4), (4, 5)]


def test_a_ship_waits_on_a_stern_that_clears():
    game = afloat(ship("A", (4, 2), "E", weight=9), ship("B", (4, 4), "E"))
    events = play(game, sail("A", "F"), sail("B", "F"))
    assert moves(events) == [("B", (4, 5)), ("A", (4, 3))]
    assert {event.time for event in events if event.kind == "moved"} == {0.25}


def test_a_ship_waits_on_a_stern_that_does_not_clear():
    game = afloat(ship("A", (4, 2), "E", weight=9), ship("B", (4, 4), "E"), ship("C", (4, 6), "E"))
    events = play(game, sail("A", "F"), sail("B", "F"))
    assert moves(events) == [] and [unit for unit, _ in told(events, "blocked")] == ["A", "B"]
    assert game.unit("A").missions == (sail("A", "F"),)


def head_on(first, second, seed=0):
    game = afloat(ship("A", (4, 3), "E", **first), ship("B", (4, 5), "W", **second), seed=seed)
    return moves(play(game, sail("A", "F"), sail("B", "F")))


def test_a_tie_is_drawn_by_lot():
    outcomes = [head_on({}, {}, seed) for seed in range(40)]
    assert 10 <= outcomes.count([("A", (4, 4))]) == 40 - outcomes.count([("B", (4, 4))]) <= 30


@pytest.mark.parametrize("seed", range(4))
def test_weight_is_compared_before_crew_and_not_added_to_it(seed):
    assert head_on({"weight": 2, "crew": 1}, {"weight": 1, "crew": 5000}, seed) == [("A", (4, 4))]
    assert head_on({"weight": 2, "crew": 1}, {"weight": 2, "crew": 2}, seed) == [("B", (4, 4))]


def test_advancing_beats_turning_whatever_the_weight():
    game = afloat(ship("A", (4, 4), "E", weight=5000), ship("B", (5, 2), "E"))
    events = play(game, sail("A", "L"), sail("B", "F"))
    assert moves(events) == [("B", (5, 3))] and game.unit("A").facing == "E"
    assert told(events, "blocked") == [("A", "a stronger ship wants the same hex")]


def test_a_weak_ship_does_not_take_the_hex_that_a_stronger_one_waits_for():
    ships = ship("A", (4, 2), "E", weight=3), ship("B", (4, 4), "E", weight=2), ship("C", (5, 3), "NW")
    game = afloat(*ships)
    assert moves(play(game, *(sail(id, "F") for id in "ABC"))) == [("B", (4, 5)), ("A", (4, 3))]


LOOP = ship("A", (4, 4), "E"), ship("B", (3, 4), "NW"), ship("C", (3, 3), "SW")


def test_a_loop_all_moves():
    game = afloat(*LOOP)
    sterns = [game.unit(id).stern for id in "BCA"]
    play(game, *(sail(id, "F") for id in "ABC"))
    assert cells(game, *"ABC") == sterns == [(4, 5), (2, 4), (4, 3)]


def test_a_loop_stops_when_a_stronger_ship_wants_one_of_its_hexes():
    game = afloat(*LOOP, ship("D", (4, 6), "W", weight=2))
    assert moves(play(game, *(sail(id, "F") for id in "ABCD"))) == []


def test_land_and_the_edge_stop_a_bow_and_a_stern():
    game = table("strength", grid("~~.~~~ ~~~~~~", "hex"), ship("A", (0, 1), "E"), ship("b", (1, 5), "E"))
    events = play(game, sail("A", "F"), sail("b", "L"))
    assert told(events, "blocked") == [(id, "the unit cannot enter that terrain") for id in "Ab"]


def test_a_ship_steers_herself_to_a_target_and_takes_an_anchorage():
    ships, anchorage = [ship("A", (2, 6), "E"), BYSTANDER], {"name": "Roads", "at": [5, 2], "side": "blue"}
    game = Game(scenario_from_document(document("strength", sea(10, 12), ships, [anchorage]), "test"))
    events = play(game, Order("A", "move_to_contact", (5, 2))) + game.resolve() + game.resolve()
    assert len(moves(events)) == 5 and told(events, "turned") != []
    assert game.cities[0].side == "red" and game.unit("A").missions == ()


def test_a_ship_with_land_in_the_way_of_her_stern_works_round_to_her_target():
    board = grid("~~~~~~~ ~~~~~~~ ~~~~.~~ ~~~~~~~ ~~~~~~~ ~~~~~~~", "hex")
    game = table("strength", board, ship("A", (2, 3), "E"), ship("z", (5, 6), "E"))
    events = play(game, Order("A", "move_to_contact", (2, 1))) + game.resolve()
    assert game.unit("A").cell == (2, 1) and told(events, "blocked") == []


def test_enemies_that_touch_fight_even_stern_to_stern():
    game = afloat(ship("A", (4, 2), "W"), ship("b", (4, 5), "E"))
    assert {unit for unit, _ in told(game.resolve(), "combat")} == {"A", "b"}


def test_an_advancing_ship_grapples_and_neither_can_sail_until_it_wears_off():
    game = afloat(ship("A", (4, 2), "E"), ship("b", (4, 4), "E"), grapple_chance=1.0)
    assert ("A", None) in told(play(game, Order("A", "advance", (4, 4))), "grappled")
    events = play(game, Order("A", "hold"), sail("b", "FFFF"))
    assert told(events, "blocked") == [("b", "the ship is grappled")] and moves(events) == []
    assert len(moves(game.resolve())) == 4


def test_a_sunk_ship_frees_both_her_hexes():
    game = afloat(ship("A", (4, 2), "E"), ship("b", (4, 4), "E", strength=0.01))
    play(game, sail("A", "FFFF"))
    assert not game.unit("b").alive and game.unit("A").cell == (4, 5)


def test_a_ship_is_seen_by_her_stern_alone():
    game = afloat(
        ship("A", (0, 1), "E"), ship("b", (0, 6), "E"), ship("c", (5, 1), "NE"), ship("d", (1, 7), "E")
    )
    assert [(each.id, each.facing) for each in game.view("red").contacts] == [("b", "E")]


@pytest.mark.parametrize(
    ("order", "cause"),
    [
        (Order("A", "sail"), "steps are a string"),
        (sail("A", "FX"), "steps are a string"),
        (sail("A", "F" * 257), "256 steps at most"),
        (Order("A", "sail", (0, 0), steps="F"), "no target"),
        (Order("A", "advance", (0, 0), steps="F"), "only a sail order"),
        (Order("A", "patrol"), "'strength' movement rule does not have"),
    ],
)
def test_bad_orders_are_rejected(order, cause):
    [(_, reason)] = told(play(afloat(ship("A", (4, 4), "E")), order), "order_rejected")
    assert cause in reason
