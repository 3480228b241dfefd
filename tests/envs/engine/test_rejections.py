import numpy as np
import pytest

from supplyline import Order
from tests.envs.engine.drill import blue, missions, only, play, red, start


@pytest.fixture
def game():
    game = start("......~. .#....~.", red("a", (0, 0)), blue("b", (1, 7)))
    play(game, Order("a", "entrench"))
    return game


@pytest.mark.parametrize(
    ("order", "reason"),
    [
        (Order("a", "drive", (0, 2)), "cannot carry out"),
        (Order("a", "advance"), "needs a target"),
        (Order("a", "entrench", (0, 2)), "takes no target"),
        (Order("a", "advance", (0, 6)), "cannot enter"),
        (Order("a", "advance", path=[(1, 1), (1, 2)]), "cannot enter"),
        (Order("a", "advance", (0, 7)), "no route"),
        (Order("a", "advance", path=[(0, 1), (0, 3)]), "must border"),
        (Order("a", "advance", path=[(0, 1), (1, 2)]), "diagonal"),
        (Order("a", "advance", (0, 2), path=[(0, 1)]), "does not end at the target"),
        (Order("a", "advance", path=[(0, 1), (0, 0)] * 129), "256 cells"),
        (Order("a", "advance", (-1, 0)), "map"),
        (Order("a", "advance", "north"), "north"),
        (Order("a", "advnace", (0, 2)), "did you mean 'advance'"),
        (Order("nobody", "hold"), "no such unit"),
    ],
)
def test_a_forbidden_order_is_rejected_with_a_reason_and_changes_nothing(game, order, reason):
    unordered = game.clone()
    (event,) = only(game.resolve({"red": [order]}), "order_rejected")
    unordered.resolve()
    assert (event.unit, event.side) == (order.unit, "red")
    assert reason in event.reason
    assert game.state_hash() == unordered.state_hash()


def test_an_enemys_id_gets_the_same_reason_as_an_unknown_one(game):
    first, second = game.resolve({"red": [Order("b", "entrench"), Order("nobody", "entrench")]})
    assert first.reason == second.reason
    assert missions(game, "b") == []


def test_a_fourth_order_is_rejected_and_the_first_three_stand(game):
    events = play(game, *(Order("a", "advance", (0, column)) for column in (5, 4, 3, 2)))
    assert ["three" in event.reason for event in only(events, "order_rejected")] == [True]
    assert [order.target for order in game.unit("a").missions] == [(0, 5), (0, 4), (0, 3)]


def test_a_rejected_order_takes_no_place_in_the_queue(game):
    play(game, Order("a", "drive", (0, 5)), Order("a", "advance", (0, 4)))
    assert game.unit("a").missions == (Order("a", "advance", (0, 4)),)


def test_a_disbanded_unit_takes_no_orders():
    game = start("...", red("a", (0, 0)), red("lost", (0, 1), strength=0.5), blue("b", (0, 2)))
    play(game, Order("b", "advance", (0, 1)))
    (event,) = only(play(game, Order("lost", "entrench")), "order_rejected")
    assert "disbanded" in event.reason


def test_a_masked_choice_is_rejected_and_the_unit_carries_on(game):
    masked = np.flatnonzero(game.view("red").observation["legal"][0] == 0)[:1]
    (event,) = game.resolve({"red": masked})
    assert (event.kind, event.unit, event.reason) == ("order_rejected", "a", "that choice is masked")
    assert missions(game, "a") == ["entrench"]
