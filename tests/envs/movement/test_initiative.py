import pytest

from supplyline import Game, Order, load_scenario
from tests.envs.movement.tables import SOURCE_POD, TETRAHEDRON, cells, go, grid, moves, play, pod, table, told

FIELD = grid(("." * 60 + " ") * 5)
SLOW = [(50, 200)]


def test_the_sources_pod_has_speed_66_and_weight_192():
    report = table("initiative", FIELD, pod("A", (0, 0), SOURCE_POD), pod("b", (4, 59), SLOW)).unit("A")
    assert (round(report.initiative), report.weight) == (66, 192)


@pytest.mark.parametrize(
    ("shapes", "tiles"), [(SOURCE_POD, 4), (TETRAHEDRON, 16), ([(1, 900)], 1), ([(100, 4)], 45)]
)
def test_tiles_a_turn(shapes, tiles):
    game = table("initiative", FIELD, pod("A", (0, 0), shapes), pod("b", (4, 59), SLOW))
    events = play(game, Order("A", "move_to_contact", (0, 59)))
    assert moves(events) == [("A", (0, column + 1)) for column in range(tiles)]
    assert all(0 < event.time <= 1 for event in events)


def test_pods_step_in_rounds_with_the_fastest_first_however_heavy():
    game = table("initiative", FIELD, pod("A", (0, 0), [(40, 50)]), pod("b", (4, 0), [(80, 900)]))
    events = play(game, Order("A", "advance", (0, 9)), Order("b", "advance", (4, 9)))
    assert "".join(unit for unit, _ in moves(events)) == "bAbAAAA"


def test_a_blocked_step_is_spent():
    pods = pod("A", (0, 0), SOURCE_POD), pod("B", (0, 1), SLOW), pod("c", (4, 59), SLOW)
    game = table("initiative", FIELD, *pods)
    play(game, Order("A", "advance", (0, 9)), go("B", (1, 1)))
    assert cells(game, "A", "B") == [(0, 3), (1, 1)]


def test_a_pod_fights_twice_in_a_turn():
    game = table(
        "initiative", FIELD, pod("A", (0, 0), TETRAHEDRON), pod("b", (1, 3), SLOW), pod("c", (1, 9), SLOW)
    )
    events = play(game, Order("A", "move_to_contact", (0, 16)))
    attacks = [
        (event.time, event.cell) for event in events if event.unit == "A" and event.reason == "attacking"
    ]
    assert attacks == [(3 / 16, (1, 3)), (9 / 16, (1, 9))]
    assert game.unit("A").cell == (0, 16) and all(unit.strength < 100 for unit in game.units)


@pytest.mark.parametrize(("at", "fights"), [((0, 1), True), ((1, 1), False)])
def test_pods_that_share_an_edge_fight_with_no_orders(at, fights):
    game = table("initiative", FIELD, pod("A", (0, 0), SLOW), pod("b", at, SOURCE_POD))
    assert bool(told(game.resolve(), "combat")) == fights


def test_the_heavier_pod_has_the_better_of_a_fight():
    game = table("initiative", FIELD, pod("A", (0, 0), SLOW), pod("b", (0, 1), [(50, 100)]), luck=0.0)
    game.resolve()
    assert game.unit("A").strength > game.unit("b").strength


@pytest.mark.parametrize(("shapes", "seen_from"), [(SOURCE_POD, [1, 2, 3]), (TETRAHEDRON, [1])])
def test_a_light_pod_is_seen_only_from_closer(shapes, seen_from):
    games = {
        away: table("initiative", FIELD, pod("A", (0, 0), SLOW), pod("b", (0, away), shapes))
        for away in range(1, 6)
    }
    assert [away for away, game in games.items() if game.view("red").contacts] == seen_from


def test_a_light_pod_passes_through_watched_cells_unreported():
    for shapes, reported in ((SOURCE_POD, True), (TETRAHEDRON, False)):
        game = table("initiative", FIELD, pod("A", (0, 2), SLOW), pod("b", (2, 0), shapes))
        play(game, go("b", (2, 1), (2, 2), (2, 3), (2, 4)))
        assert bool(moves(game.view("red").events)) == reported


def test_troops_that_were_stacked_for_another_rule_spread_out():
    game = Game(load_scenario("pocket", {"rules.movement": "initiative"}))
    assert len({unit.cell for unit in game.units}) == len(game.units)
    assert game.unit("blue-garrison-1").cell == (4, 6)
    assert {unit.type: unit.speed for unit in game.units} == {"infantry": 2, "hq": 2, "armor": 3}
