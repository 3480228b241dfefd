import pytest

from supplyline import Game, Order, find_path, load_scenario
from supplyline.scenario.loading import scenario_from_document
from supplyline_agents import load_agent
from tests.boards import scenario, unit
from tests.envs.movement.tables import cells, go, grid, moves, piece, play, table, told

RED_FIRST, BLUE_FIRST = ["red", "blue"], ["blue", "red"]


def game_on(rows, *units, **rules):
    return table("first_come", grid(rows), *units, **rules)


@pytest.mark.parametrize(
    ("submitted", "expected"),
    [
        (RED_FIRST, [("A", (0, 1)), ("A", (0, 2)), ("b", (1, 1))]),
        (BLUE_FIRST, [("A", (0, 1)), ("b", (1, 1)), ("A", (0, 2))]),
    ],
    ids=["A1 A2 B3", "A1 B3 A2"],
)
def test_moves_that_fall_due_together_go_in_the_order_submitted(submitted, expected):
    game = game_on("... .s.", piece("A", (0, 0)), piece("b", (1, 0)))
    assert moves(play(game, go("A", (0, 1), (0, 2)), go("b", (1, 1)), submitted=submitted)) == expected


def three_points(*path):
    game = game_on(
        "..s. .... ....", piece("A", (0, 0), movement_points=3), piece("b", (1, 1), movement_points=3)
    )
    return game, play(game, go("A", (0, 1), (0, 2)), go("b", *path), submitted=RED_FIRST)


def test_the_three_point_example_without_blocking():
    _, events = three_points((2, 1), (2, 2), (2, 3))
    assert moves(events) == [("A", (0, 1)), ("b", (2, 1)), ("b", (2, 2)), ("A", (0, 2)), ("b", (2, 3))]


def test_the_three_point_example_with_blocking():
    game, events = three_points((0, 1), (0, 0), (1, 0))
    assert moves(events) == [("A", (0, 1)), ("A", (0, 2)), ("b", (0, 1))]
    assert told(events, "combat") == []
    assert moves(game.resolve()) == [("b", (0, 0)), ("b", (1, 0))]


def test_no_point_carries_into_the_next_turn():
    game = game_on("..f..", piece("A", (0, 0)), piece("b", (0, 4)))
    assert moves(play(game, go("A", (0, 1), (0, 2), (0, 3)))) == [("A", (0, 1))]
    assert moves(game.resolve()) == [("A", (0, 2))]


def test_mountains_and_diagonals_are_closed():
    game = game_on(".m. ... ...", piece("A", (0, 0)), piece("b", (2, 2)))
    events = play(game, go("A", (0, 1)), go("b", (1, 1)))
    assert [unit for unit, _ in told(events, "order_rejected")] == ["b", "A"]
    assert find_path(game.scenario, (0, 0), (0, 2)).cells == [(0, 0), (1, 0), (1, 1), (1, 2), (0, 2)]


def test_a_side_arranges_its_own_moves_by_the_order_of_its_list():
    lead, follow = go("A", (0, 2), (0, 3)), go("B", (0, 1), (0, 2))
    for orders, behind in (((lead, follow), (0, 2)), ((follow, lead), (0, 1))):
        game = game_on("......", piece("A", (0, 1)), piece("B", (0, 0)), piece("c", (0, 5)))
        play(game, *orders)
        assert cells(game, "A", "B") == [(0, 3), behind]


def test_a_full_ring_of_friends_jams_and_keeps_its_missions():
    ring = dict(zip("ABCD", [(0, 0), (0, 1), (1, 1), (1, 0)], strict=True))
    game = game_on(".... ....", *map(piece, ring, ring.values()), piece("e", (0, 3)))
    events = play(game, *(go(id, ring[ahead]) for id, ahead in zip("ABCD", "BCDA", strict=True)))
    assert told(events, "blocked") == [(id, "a friend is in the way") for id in "ABCD"]
    assert moves(events) == [] and all(game.unit(id).missions for id in ring)


def test_an_army_follows_the_first_order_that_it_is_given_at_the_pace_of_its_slowest():
    game = game_on("...... ......", piece("A", (0, 0), "armor"), piece("B", (0, 0)), piece("c", (1, 5)))
    play(game, Order("A", "drive", (0, 4)), go("B", (1, 0)))
    assert cells(game, "A", "B") == [(0, 2), (0, 2)]
    assert [game.unit(id).missions[0].mission for id in "AB"] == ["drive", "advance"]
    assert game.view("red").observation["legal"][:, 1:].any(axis=1).tolist() == [True, False]


def test_an_army_that_is_pushed_back_gives_way_together_and_only_once():
    defenders = piece("b", (0, 1), morale=21), piece("c", (0, 1), morale=21), piece("d", (0, 1), morale=100)
    game = game_on("......", piece("A", (0, 0), "armor"), *defenders)
    events = play(game, go("A", (0, 1), mission="advance"))
    first = min(event.time for event in events if event.kind == "dislodged")
    assert sorted(moves(event for event in events if event.time == first)) == [(id, (0, 2)) for id in "bcd"]
    assert len(set(cells(game, *"bcd"))) == 1


@pytest.mark.parametrize(("mission", "fighters"), [("advance", {"A", "B", "c"}), ("move_to_contact", set())])
def test_an_advance_fights_and_a_move_to_contact_only_blocks(mission, fighters):
    game = game_on("...", piece("A", (0, 0)), piece("B", (0, 0)), piece("c", (0, 1)))
    assert {unit for unit, _ in told(play(game, go("A", (0, 1), mission=mission)), "combat")} == fighters
    assert game.unit("A").missions[0].mission == mission


def test_an_army_with_no_points_left_starts_no_battle():
    game = game_on("....", piece("A", (0, 0)), piece("b", (0, 3)))
    assert told(play(game, Order("A", "advance", (0, 3))), "combat") == []
    assert told(game.resolve(), "combat") != []


def winners(*more):
    games = [
        game_on("... ...", piece("A", (0, 0)), piece("b", (0, 2)), *more, seed=seed) for seed in range(12)
    ]
    return {moves(play(game, go("A", (0, 1)), go("b", (0, 1))))[0][0] for game in games}


def test_unless_the_caller_says_the_side_with_fewer_armies_is_first_and_then_it_is_drawn():
    assert winners(piece("C", (1, 0))) == {"b"}
    assert winners(piece("C", (0, 0)), piece("D", (0, 0)), piece("e", (1, 2))) <= {"A", "C", "D"}
    assert winners() == {"A", "b"}


@pytest.mark.parametrize("submitted", [["red", "red"], ["rde"], "red"])
def test_a_malformed_order_of_submission_changes_nothing(submitted):
    game = game_on("...", piece("A", (0, 0)), piece("b", (0, 2)))
    before = game.state_hash()
    with pytest.raises(ValueError, match="red"):
        play(game, go("A", (0, 1)), submitted=submitted)
    assert game.state_hash() == before


def test_a_starving_army_still_crosses_rough_ground():
    game = game_on(".f..", piece("A", (0, 0), supply=0), piece("b", (0, 3)))
    assert moves(play(game, go("A", (0, 1)))) == [("A", (0, 1))]


def test_on_skirmish_points_follow_the_types_and_nobody_starts_on_a_mountain():
    scenario = load_scenario("skirmish", {"rules.movement": "first_come"})
    for game in (Game(scenario, seed) for seed in range(40)):
        assert {unit.type: unit.speed for unit in game.units} == {"infantry": 2, "hq": 2, "armor": 3}
        assert "mountains" not in {game.map.TERRAINS[game.map.terrain[unit.cell]] for unit in game.units}


def test_a_unit_drawn_on_a_mountain_can_leave_it():
    game = game_on("m...", piece("A", (0, 0)), piece("b", (0, 3)))
    assert moves(play(game, go("A", (0, 1)))) == [("A", (0, 1))]


def test_every_type_has_two_points_unless_an_override_has_brought_in_the_rule():
    def march(written, overrides):
        units = [unit("a", "red", (0, 0), "armor"), unit("b", "blue", (0, 7))]
        document = scenario("........", units).written.model_dump(exclude_none=True)
        document["rules"]["movement"] = written
        game = Game(scenario_from_document(document, "test", overrides))
        game.resolve({"red": [Order("a", "advance", (0, 5))]})
        return game.unit("a").cell[1]

    assert march("first_come", {}) == 2
    assert march("timed", {"rules.movement": "first_come"}) == 3
    assert march("timed", {"rules.movement": "first_come", "rules.points_from_speed": False}) == 2


@pytest.mark.parametrize("rule", ["first_come", "initiative"])
def test_poland_is_played_under_a_land_rule_without_its_air_fleets(rule):
    with pytest.warns(UserWarning, match="air fleets are left out"):
        game = Game(load_scenario("poland_1939", {"rules.movement": rule}))
    events = game.resolve({side: load_agent("greedy").act(game.view(side)) for side in game.scenario.sides})
    assert "air_fleet" not in {report.type for report in game.units}
    assert "moved" in {event.kind for event in events}
