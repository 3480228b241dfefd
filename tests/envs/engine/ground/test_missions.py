import pytest

from supplyline import Order
from tests.envs.engine.drill import blue, missions, only, play, red, start, trail


def test_a_mission_goes_on_across_turns_until_it_is_done():
    game = start("....", red("a", (0, 0)))
    play(game, Order("a", "advance", (0, 3)), turns=2)
    assert game.unit("a").missions == (Order("a", "advance", (0, 3)),)
    assert [event.cell for event in only(play(game), "mission_completed")] == [(0, 3)]
    assert missions(game, "a") == []


def test_hold_stops_a_unit():
    game = start("....", red("a", (0, 0)))
    play(game, Order("a", "advance", (0, 3)))
    assert trail(play(game, Order("a", "hold"), turns=2), "a") == []


def test_holding_away_from_the_enemy_restores_strength_and_morale():
    tired = {"strength": 50, "morale": 50}
    game = start(".....", red("rear", (0, 0), **tired), red("front", (0, 3), **tired), blue("b", (0, 4)))
    play(game)
    assert [(game.unit(id).strength, game.unit(id).morale) for id in ("rear", "front")] == [
        (52, 60),
        (50, 55),
    ]


def test_move_to_contact_stops_at_the_enemy_and_digs_in():
    game = start(".....", red("a", (0, 0), "armor"), blue("b", (0, 3)))
    events = play(game, Order("a", "move_to_contact", (0, 4)))
    assert (game.unit("a").cell, missions(game, "a")) == ((0, 2), ["entrench"])
    assert game.unit("a").entrenchment > 0
    assert not only(events, "combat")


def test_advance_wears_the_enemy_down_without_moving_it():
    game = start("....", red("a", (0, 1), "armor"), blue("b", (0, 2), morale=60))
    events = play(game, Order("a", "advance", (0, 3)))
    assert game.unit("b").strength < game.unit("a").strength < 100
    assert not only(events, "moved")
    assert missions(game, "a") == ["advance"]


def test_drive_pushes_the_defender_out_and_goes_on():
    game = start(".... ....", red("a", (0, 0), "armor"), blue("b", (0, 1), morale=60))
    events = play(game, Order("a", "drive", (0, 1)))
    assert only(events, "dislodged", "b")[0].cell == (0, 1)
    assert game.unit("a").cell == (0, 1)
    assert game.unit("b").alive


def test_retreat_ends_in_the_first_cell_that_borders_no_enemy():
    game = start(".....", red("a", (0, 3), "armor"), blue("b", (0, 4)))
    assert trail(play(game, Order("a", "retreat")), "a") == [(0, 2)]
    assert missions(game, "a") == []


def test_retreat_prefers_its_own_land():
    game = start("... ... ...", red("a", (1, 1), "armor"), blue("b", (1, 2)), owner="... ... 0..")
    assert trail(play(game, Order("a", "retreat")), "a") == [(2, 0)]


def test_a_retreat_with_no_way_back_is_blocked():
    game = start("...", blue("b", (0, 0)), red("a", (0, 1)), blue("c", (0, 2)))
    events = play(game, Order("a", "retreat"))
    assert [(event.kind, event.reason) for event in events] == [("blocked", "there is no way back")]


def test_a_retreat_to_a_target_does_not_attack():
    game = start(".....", red("a", (0, 0), "armor"), blue("b", (0, 3)))
    events = play(game, Order("a", "retreat", (0, 4)))
    assert only(events, "blocked", "a")
    assert not only(events, "combat")


@pytest.mark.parametrize("repeated", [[], [Order("a", "entrench")]])
def test_entrenchment_builds_up_to_100(repeated):
    game = start(".", red("a", (0, 0)))
    levels = []
    for orders in [Order("a", "entrench")], repeated, repeated:
        play(game, *orders)
        levels.append(game.unit("a").entrenchment)
    assert levels == [40, 80, 100]


def test_entrenchment_is_lost_on_entering_another_cell_and_not_before():
    game = start(".h", red("a", (0, 0), entrenchment=70))
    play(game, Order("a", "advance", (0, 1)))
    assert game.unit("a").entrenchment == 70
    play(game)
    assert game.unit("a").entrenchment == 0


def test_three_queued_missions_run_in_order_within_a_turn():
    game = start("...", red("a", (0, 0), "armor"))
    there_and_back = Order("a", "advance", (0, 2)), Order("a", "drive", path=[(0, 1)]), Order("a", "entrench")
    assert trail(play(game, *there_and_back), "a") == [(0, 1), (0, 2), (0, 1)]
    assert missions(game, "a") == ["entrench"]


@pytest.mark.parametrize(("first", "arrival"), [("hold", 2), ("entrench", 3.5)])
def test_a_mission_in_place_gives_way_to_the_next_when_done(first, arrival):
    game = start("..", red("a", (0, 0)))
    events = play(game, Order("a", first), Order("a", "advance", (0, 1)), turns=4)
    assert [event.time for event in only(events, "moved")] == [arrival]


def test_new_orders_replace_the_whole_queue_of_that_unit_alone():
    game = start("......", red("a", (0, 0)), red("b", (0, 0)))
    play(game, *(order for id in "ab" for order in (Order(id, "advance", (0, 5)), Order(id, "entrench"))))
    play(game, Order("a", "move_to_contact", (0, 4)))
    assert (missions(game, "a"), missions(game, "b")) == (["move_to_contact"], ["advance", "entrench"])


def test_repeating_a_finished_path_does_not_walk_it_again():
    game = start("....", red("a", (0, 0)))
    for _ in range(6):
        play(game, Order("a", "advance", path=[(0, 1), (0, 2)]), Order("a", "entrench"))
    assert (game.unit("a").cell, game.unit("a").entrenchment) == ((0, 2), 100)


def test_a_path_may_lead_out_and_back():
    game = start("....", red("a", (0, 0)))
    events = play(game, Order("a", "advance", path=[(0, 1), (0, 0)]), turns=3)
    assert [event.cell for event in events if event.kind == "moved"] == [(0, 1), (0, 0)]


def test_a_retreat_with_nowhere_safe_to_go_stops_instead_of_pacing():
    game = start(".. ..", red("a", (0, 0)), blue("b", (0, 1)))
    events = play(game, Order("a", "retreat"), turns=8)
    assert [event.cell for event in events if event.kind == "moved"] == [(1, 0), (1, 1)]
    assert (events[-1].kind, events[-1].reason) == ("blocked", "there is no way back")


def test_reaction_cells_are_rejected():
    game = start("....", red("a", (0, 0)))
    (event,) = play(game, Order("a", "hold", cells=[(0, 1)]))
    assert (event.kind, event.reason) == ("order_rejected", "this mission takes no reaction cells")
