"""What a new unit is made of, what enemies can tell from it, and how an action builds."""

import re

import numpy as np
from pytest import approx

from supplyline import Game, Mission, Order
from tests.boards import city
from tests.envs.engine.drill import blue, only, play, reasons, red, start


def works(*more, output=100, treasury=500, **rules):
    cities = [city("Works", "red", (0, 1), supply=output, industry=1)]
    sides = [{"name": "red", "treasury": treasury, "spare_slots": 4}, "blue"]
    rules = {"home_front": True, "rest_strength": 0.0} | rules
    return start(
        ".....", red("a", (0, 0), strength=60), *more, cities=cities, sides=sides, owner="000..", rules=rules
    )


def build(type):
    return Order("red", "build", (0, 1), subject=type)


def test_a_new_hq_holds_only_the_supply_that_its_city_had_to_spare():
    game = works(output=25, supply=True)
    play(game, build("hq"), turns=2)
    assert 5 * game.unit("red-new-1").supply == approx(2 * (25 - 5 / 0.9), abs=0.1)
    assert game.unit("a").supply == 100


def test_a_unit_is_lost_with_its_factory_and_only_its_side_is_told():
    game = works(blue("b", (0, 2)))
    play(game, build("armor"), Order("b", "advance", (0, 1)))
    assert reasons(game.view("red").events, "blocked") == ["the city that was building the unit has fallen"]
    assert not only(game.view("blue").events, "blocked")
    assert (game.home_front("red").building, game.home_front("red").spare_slots) == ((), 4)


def test_a_captured_factory_builds_nothing_until_it_works():
    game = works(blue("b", (0, 2)), supply=True)
    play(game, Order("b", "advance", (0, 1)))
    (reason,) = reasons(play(game, Order("blue", "build", (0, 1), subject="armor")), "order_rejected")
    assert "working industry" in reason


def test_an_enemy_knows_a_new_unit_by_a_callsign_that_owes_nothing_to_what_else_was_built():
    names = []
    for earlier in ([], [build("infantry")] * 2):
        game = works(blue("b", (0, 3)))
        play(game, *earlier, build("armor"), turns=2)
        play(game, Order(f"red-new-{len(earlier) + 1}", "advance", (0, 2)))
        view = game.view("blue")
        (armor,) = (contact.id for contact in view.contacts if contact.type == "armor")
        assert [event.unit for event in only(view.events, "moved")] == [armor]
        assert Game.from_view(view).unit(armor).type == "armor"
        names.append(armor)
    assert names[0] == names[1]
    assert re.fullmatch("red-[0-9a-f]{8}", names[0])


def test_twins_have_callsigns_of_their_own():
    game = works(blue("b", (0, 3)))
    play(game, *[build("armor")] * 3, turns=2)
    assert len({contact.id for contact in game.view("blue").contacts if contact.type == "armor"}) == 3


def test_an_actions_build_buys_one_unit_then_replacements_and_then_all_that_it_can():
    for treasury, built, strength in ((55, 1, 70), (101, 1, 80), (170, 3, 80)):
        game = works(treasury=treasury, research_cost=1000.0, peace_cost=1000.0)
        action = np.zeros(len(game.view("red").observation["legal"]), int)
        slot, choice = np.argwhere(game._arena.candidates[0, 0]["mission"] == Mission.BUILD)[0]
        action[slot] = choice
        game.resolve({"red": action})
        assert (len(game.home_front("red").building), game.unit("a").strength) == (built, strength)
