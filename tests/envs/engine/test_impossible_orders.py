"""Orders for air, sea and the home front that the rules forbid."""

import pytest

from supplyline import Order
from tests.envs.engine.drill import only, play
from tests.envs.engine.theatre import theatre


@pytest.fixture(scope="module")
def opening():
    return theatre()


def assert_refused(game, order, reason, *others):
    ordered, unordered = game.clone(), game.clone()
    (event,) = only(ordered.resolve({"red": [*others, order]}), "order_rejected")
    unordered.resolve({"red": list(others)})
    assert (event.unit, event.mission, event.subject) == (order.unit, order.mission, order.subject)
    assert reason in event.reason
    assert ordered.state_hash() == unordered.state_hash()


@pytest.mark.parametrize(
    ("order", "reason"),
    [
        (Order("air", "advance", (0, 1)), "cannot carry out"),
        (Order("fleet", "entrench"), "cannot carry out"),
        (Order("convoy", "patrol"), "cannot carry out"),
        (Order("marine", "airborne_assault", (1, 1)), "cannot carry out"),
        (Order("marine", "rally"), "cannot carry out"),
        (Order("guard", "hold"), "no such unit"),
        (Order("red-new-1", "hold"), "no such unit"),
        (Order("fleet", "advance", (1, 1)), "cannot enter"),
        (Order("fleet", "advance", (2, 10)), "no route"),
        (Order("fleet", "rebase", (2, 5)), "alliance's ports"),
        (Order("fleet", "patrol", cells=[(1, 4), (1, 1)]), "cannot enter"),
        (Order("inland", "defensive_reserve", (1, 10)), "no route"),
        (Order("inland", "advance", (1, 1), cells=[(1, 1)]), "no reaction cells"),
        (Order("inland", "patrol", cells=[(1, 1)] * 65), "64 cells"),
        (Order("inland", "advance", (3, 0)), "neutral's"),
        (Order("inland", "advance", (3, 2)), "at peace"),
        (Order("inland", "hold", subject="land"), "takes a subject"),
        (Order("air", "air_strike"), "needs a target"),
        (Order("air", "air_strike", (1, 9)), "out of range"),
        (Order("air", "air_strike", path=[(0, 1)]), "not a path"),
        (Order("air", "intercept", cells=[(0, 5)]), "out of range"),
        (Order("air", "rebase", (1, 1)), "alliance's cities"),
        (Order("air", "rebase", (0, 9)), "out of range"),
        (Order("inland", "strategic_move", (0, 2)), "start in one of the alliance's cities"),
        (Order("rider", "strategic_move", (1, 11)), "target must be one of the alliance's cities"),
        (Order("rider", "strategic_move", (2, 1)), "no railway or sea"),
        (Order("stranded", "strategic_move", (0, 2)), "no convoy"),
        (Order("rider", "prepare_amphibious"), "start in one of the alliance's ports"),
        (Order("rider", "amphibious_assault", (1, 9)), "start in one of the alliance's ports"),
        (Order("stranded", "amphibious_assault", (1, 2)), "no convoy"),
        (Order("marine", "amphibious_assault", (1, 5)), "cannot enter"),
        (Order("marine", "amphibious_assault", (1, 0)), "coast"),
        (Order("marine", "amphibious_assault", (3, 11)), "out of range"),
        (Order("marine", "amphibious_assault", (3, 2)), "at peace"),
        (Order("marine", "prepare_amphibious", (3, 11)), "out of range"),
        (Order("walker", "prepare_airborne"), "start in one of the alliance's cities"),
        (Order("walker", "airborne_assault", (1, 2)), "start in one of the alliance's cities"),
        (Order("para", "airborne_assault", (1, 9)), "out of range"),
        (Order("para", "airborne_assault", (3, 0)), "neutral's"),
        (Order("inland", "build_coastal_defenses"), "coast"),
        (Order("hq", "rally", (0, 0)), "takes no target"),
        (Order("convoy", "carry_supply", (0, 0)), "alliance's ports"),
        (Order("convoy", "carry_supply", (0, 2)), "no other port"),
        (Order("convoy", "carry_supply", (0, 9), cells=[(0, 9)]), "no other port"),
        (Order("blue", "build", subject="armor"), "addressed to the side itself"),
        (Order("red", "build", subject="armour"), "did you mean 'armor'"),
        (Order("red", "build", subject="hq"), "cannot be built"),
        (Order("red", "build", (2, 1), subject="armor"), "with working industry"),
        (Order("red", "build", (1, 11), subject="armor"), "with working industry"),
        (Order("red", "build", subject="convoy"), "a ship in a port"),
        (Order("red", "reinforce"), "can take replacements"),
        (Order("red", "reinforce", subject="b"), "no such unit"),
        (Order("red", "research"), "a field of research"),
        (Order("red", "research", (0, 0), subject="land"), "only a build takes a target"),
        (Order("red", "sway", subject="blue"), "only a neutral"),
        (Order("red", "sway", subject="Atlantis"), "a nation, a side or an alliance"),
        (Order("red", "declare_war", subject="blue"), "an enemy already"),
        (Order("red", "declare_war", subject="red"), "or an ally"),
        (Order("red", "make_peace", subject="green"), "not at war"),
        (Order("red", "make_peace", subject="Mid"), "not at war"),
    ],
)
def test_it_is_rejected_with_its_reason_and_costs_nothing(opening, order, reason):
    assert_refused(opening, order, reason)


HOME_ORDERS = [
    Order("red", "build", subject="armor"),
    Order("red", "research", subject="air"),
    Order("red", "sway", subject="Mid"),
    Order("red", "declare_war", subject="green"),
    Order("red", "make_peace", subject="blue"),
]


@pytest.mark.parametrize("order", HOME_ORDERS)
def test_the_home_front_needs_funds_and_its_rule(opening, order):
    assert not only(play(opening.clone(), order), "order_rejected")
    assert_refused(theatre(treasury=4), order, "cannot pay")
    assert_refused(theatre(home_front=False), order, "no home front")


@pytest.mark.parametrize(("first", "second"), [(1, 1), (2, 3)])
def test_research_and_diplomacy_each_take_one_order_a_turn(opening, first, second):
    assert_refused(opening, HOME_ORDERS[second], "one order a turn", HOME_ORDERS[first])
