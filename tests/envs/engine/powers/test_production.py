"""Income, new units, replacements and research."""

import pytest
from pytest import approx

from supplyline import Order
from tests.boards import city, port
from tests.envs.engine.drill import blue, lost, only, play, reasons, red, start

BUILD = Order("red", "build", (0, 1), subject="armor")
REINFORCE = Order("red", "reinforce")


def homeland(*units, treasury=100, industry=0, **rules):
    return start(
        "~....",
        *(units or [red("a", (0, 2))]),
        cities=[port("Works", "red", (0, 1), industry=industry), city("Farm", "red", (0, 3), industry=0)],
        sides=[{"name": "red", "treasury": treasury, "spare_slots": 2}, "blue"],
        owner=".000.",
        rules={"home_front": True, "rest_strength": 0.0} | rules,
    )


def treasury(game):
    return game.home_front("red").treasury


def test_cities_pay_their_industry_until_they_fall():
    game = homeland(red("a", (0, 4)), blue("b", (0, 2)), industry=7)
    play(game)
    assert (treasury(game), game.home_front("red").income) == (107, 7)
    play(game, Order("b", "advance", (0, 1)))
    assert (treasury(game), game.home_front("blue").treasury) == (107, 0)


def test_a_unit_is_paid_for_at_once_and_raised_green_when_its_time_is_up():
    game = homeland(industry=1)
    play(game, BUILD)
    front = game.home_front("red")
    assert (front.treasury, front.spare_slots, front.building) == (
        51,
        1,
        (("red-new-1", "armor", (0, 1), 2),),
    )
    with pytest.raises(KeyError, match="not been raised"):
        game.unit("red-new-1")
    assert only(play(game), "unit_raised", "red-new-1")
    new = game.unit("red-new-1")
    assert (new.type, new.cell, new.strength, new.morale, new.experience) == ("armor", (0, 1), 100, 70, 10)
    assert game.view("red").observation["alive"][new.slot]
    play(game, Order("red-new-1", "drive", (0, 4)))
    assert game.unit("red-new-1").cell == (0, 4)


def test_a_ship_is_launched_in_the_harbour():
    game = homeland(industry=1)
    play(game, Order("red", "build", subject="submarine"), turns=2)
    assert game.unit("red-new-1").cell == (0, 0)


def test_a_new_unit_that_has_no_room_in_or_beside_its_city_waits_and_says_so():
    game = homeland(red("a", (0, 1)), red("c", (0, 2)), industry=1, stack_limit=1)
    events = play(game, BUILD, turns=3)
    assert not only(events, "unit_raised")
    assert reasons(events, "blocked", "red-new-1") == ["the cell is at the stack limit"] * 2
    (raised,) = only(play(game, Order("c", "advance", (0, 3))), "unit_raised")
    assert raised.cell == (0, 2)


def test_nothing_is_raised_in_a_city_that_has_fallen():
    game = homeland(red("a", (0, 4)), blue("b", (0, 2)), industry=1)
    play(game, BUILD, Order("b", "advance", (0, 1)))
    assert not only(play(game, Order("b", "advance", (0, 2)), turns=2), "unit_raised")


def test_builds_stop_when_the_slots_run_out():
    game = homeland(treasury=500, industry=1)
    assert reasons(play(game, BUILD, BUILD, BUILD), "order_rejected") == [
        "there is no spare slot left for a new unit"
    ]
    assert treasury(game) == 401


@pytest.mark.parametrize(("before", "after"), [(90, 70), (4, 4)])
def test_replacements_dilute_experience_and_never_raise_it(before, after):
    game = homeland(red("a", (0, 2), strength=60, experience=before))
    play(game, REINFORCE, REINFORCE)
    assert (game.unit("a").strength, game.unit("a").experience, treasury(game)) == (80, after, 90)


def test_a_short_treasury_is_shared_unless_one_unit_is_named():
    for order, strengths in ((REINFORCE, [60, 60]), (Order("red", "reinforce", subject="c"), [50, 70])):
        game = homeland(red("a", (0, 2), strength=50), red("c", (0, 3), strength=50), treasury=10)
        play(game, order)
        assert ([game.unit(name).strength for name in "ac"], treasury(game)) == (strengths, 0)


def test_replacements_do_not_reach_a_unit_that_is_cut_off():
    units = red("a", (0, 2), strength=50), red("cut-off", (0, 4), strength=50), blue("b", (0, 3))
    game = homeland(*units, supply=True)
    play(game, REINFORCE)
    assert (game.unit("a").strength, game.unit("cut-off").strength) == (70, 50)


@pytest.mark.parametrize(("field", "turns", "factor"), [("land", 1, 1), ("land", 2, 1.5), ("sea", 2, 1)])
def test_a_finished_level_of_research_strengthens_the_units_of_its_field(field, turns, factor):
    game = homeland(red("a", (0, 3)), blue("b", (0, 4)), loss_rate=2.0, trapped_losses=1.0)
    for _ in range(turns):
        play(game, Order("red", "research", subject=field))
    assert (treasury(game), game.home_front("red").research[field]) == (100 - 10 * turns, turns // 2)
    play(game, Order("a", "advance", (0, 4)))
    assert lost(game, "b") == approx(2 * factor, rel=0.05)


def test_research_into_industry_raises_income_up_to_the_last_level():
    game = homeland(industry=10)
    events = [play(game, Order("red", "research", subject="industry")) for _ in range(5)]
    assert game.home_front("red").income == 20
    assert reasons(events[-1], "order_rejected") == ["that field is at its highest level"]
