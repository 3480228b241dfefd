"""Under `first_come` every order is carried out, or ends with an event that says why."""

from supplyline import Order
from tests.envs.engine.drill import missions, only, play, reasons, red, start, trail

RULES = {"movement": "first_come"}


def test_a_second_order_to_an_army_is_rejected_unless_it_is_the_same():
    game = start(".....", *(red(name, (0, 2)) for name in ("a", "alike", "other")), rules=RULES)
    west = [Order(name, "advance", (0, 0)) for name in ("a", "alike")]
    events = play(game, *west, Order("other", "advance", (0, 4)))
    for told in (events, game.view("red").events):
        assert [(event.unit, event.reason) for event in only(told, "order_rejected")] == [
            ("other", "an army follows the first order that it is given")
        ]
    assert not only(play(game), "order_rejected")


def test_an_army_goes_round_ground_that_it_could_never_pay_for():
    game = start(".f. ...", red("a", (0, 0), movement_points=1), rules=RULES)
    events = play(game, Order("a", "advance", (0, 2)), turns=4)
    assert trail(events, "a") == [(1, 0), (1, 1), (1, 2), (0, 2)]


def test_with_no_way_round_it_gives_up_and_says_so():
    game = start(".f.", red("a", (0, 0), movement_points=1), rules=RULES)
    events = play(game, Order("a", "advance", (0, 2)), turns=2)
    assert reasons(events, "blocked") == ["the army has too few points ever to enter that ground"]
    assert missions(game, "a") == []
