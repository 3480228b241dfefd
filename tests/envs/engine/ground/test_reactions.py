"""Reserves and patrols."""

import pytest
from pytest import approx

from supplyline import Order
from tests.boards import city
from tests.envs.engine.drill import blue, lost, missions, only, play, red, start, trail

ROAD = "........"


def guard(*cells, mission="defensive_reserve"):
    return Order("a", mission, cells=cells)


def test_a_reserve_ignores_an_enemy_outside_its_cells():
    game = start(ROAD, red("a", (0, 0), "armor"), blue("b", (0, 2)))
    assert play(game, guard((0, 1)), turns=2) == []
    assert missions(game, "a") == ["defensive_reserve"]


def test_a_reserve_reacts_within_the_turn_in_which_an_enemy_enters_its_cells():
    game = start(ROAD, red("a", (0, 0), "armor"), blue("b", (0, 3), "armor"))
    events = play(game, guard((0, 2)), Order("b", "advance", (0, 2)))
    (reaction,) = only(events, "reacted", "a")
    assert reaction.cell == (0, 2)
    assert only(events, "moved", "b")[0].time < reaction.time < only(events, "combat", "a")[0].time < 1


@pytest.mark.parametrize("lookout", [True, False])
def test_a_reserve_reacts_only_to_what_its_side_sees(lookout):
    cities = [city("Tower", "red", (0, 4))] * lookout
    game = start(ROAD, red("a", (0, 0), "armor"), blue("b", (0, 6), "armor"), cities=cities)
    events = play(game, guard((0, 5)), Order("b", "advance", (0, 5)))
    assert bool(only(events, "reacted")) == bool(trail(events, "a")) == lookout


def test_a_reserve_leaves_alone_an_enemy_that_has_long_stood_still():
    game = start(ROAD, red("a", (0, 0), "armor"), blue("b", (0, 2)))
    play(game, Order("b", "advance", (0, 1)), turns=2)
    assert not only(play(game, guard((0, 1))), "combat")


@pytest.mark.parametrize(
    ("waited", "like", "bonus"), [(0, "advance", 1), (1, "drive", 1.25), (2, "drive", 1.5), (5, "drive", 1.5)]
)
def test_a_reserve_earns_its_drive_and_its_bonus_by_waiting(waited, like, bonus):
    rules, losses = {"loss_rate": 1.0, "push_morale": 0.0}, []
    for order in (guard((0, 1)), Order("a", like, (0, 1))):
        game = start(ROAD, red("a", (0, 0), "mechanized"), blue("b", (0, 2)), rules=rules)
        waiting = [order] if order.mission == "defensive_reserve" else []
        for _ in range(waited - 1):
            play(game, *waiting)
        play(game, Order("b", "advance", (0, 1)), *waiting[:waited])  # which it enters as the turn ends
        play(game, order)
        losses.append(lost(game, "b"))
    assert losses[0] == approx(bonus * losses[1], rel=0.06)


def test_a_reserve_returns_to_its_post_when_the_cell_is_won():
    game = start(ROAD, red("a", (0, 0), "armor"), blue("b", (0, 3), strength=1), blue("far", (0, 7)))
    play(game, Order("b", "advance", (0, 2)))
    assert trail(play(game, guard((0, 2)), turns=3), "a") == [(0, 1), (0, 2), (0, 1), (0, 0)]
    assert missions(game, "a") == ["defensive_reserve"]


def test_a_patrol_keeps_moving_between_its_cells():
    game = start("~~~~~~", red("a", (0, 0), "task_force"))
    visited = trail(play(game, guard((0, 1), (0, 3), mission="patrol"), turns=6), "a")
    assert set(visited) == {(0, 1), (0, 2), (0, 3)}
    assert len(visited) > 6


def test_a_patrol_turns_on_an_enemy_that_it_passes():
    game = start("~~~~~ ~~~~~", red("a", (0, 0), "task_force"), blue("b", (1, 2), "convoy"))
    play(game, guard((0, 4), mission="patrol"))
    assert lost(game, "b") > 0


def test_a_target_stands_for_the_cells_within_two_steps_of_it():
    game = start(ROAD, red("a", (0, 0)))
    play(game, Order("a", "defensive_reserve", (0, 4)))
    assert set(game.unit("a").missions[0].cells) == {(0, column) for column in range(2, 7)}
