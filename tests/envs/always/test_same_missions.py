"""Agents that give Orders and agents that give arrays have the same missions."""

from collections import defaultdict

import pytest

from supplyline import Game, Mission, Order, load_scenario
from tests.envs.always import crowds
from tests.envs.always.wars import random_turns
from tests.envs.engine.drill import only, play, red, start

SETTINGS = [
    ("combined_arms", {}),
    ("combined_arms", {"rules.special_choices": False}),
    *((name, {}) for name in crowds.BUNDLED),
]
OTHER_WAYS_TO_MARCH = {"move_to_contact", "sail"}  # an array goes the same way with an advance


def offered(scenario):
    """The missions among the choices of each type, over some random games."""
    found = defaultdict(set)
    for seed in range(2):
        game = Game(scenario, seed)
        for answers in random_turns(game, seed, turns=12):
            for index, side in enumerate(scenario.sides):
                for unit in game.view(side).units:
                    codes = game._arena.candidates[0, index, unit.slot, 1:]["mission"]
                    found[unit.type] |= {Mission(code).label for code in codes[codes >= 0].tolist()}
            game.resolve(answers)
    return found


def permitted(scenario):
    """The missions that the checks on Orders allow each type."""
    units = Game(scenario)._arena.worlds.units[0]
    return {
        scenario.unit_types[unit["kind"]]: {
            mission.label for mission in Mission if unit["repertoire"] >> mission & 1
        }
        for unit in units[units["alive"]]
    }


@pytest.mark.parametrize(("name", "overrides"), SETTINGS, ids=str)
def test_each_kind_of_agent_has_the_missions_of_the_other(name, overrides):
    scenario = load_scenario(name, overrides)
    by_array, by_order = offered(scenario), permitted(scenario)
    assert all(by_array[type] <= missions for type, missions in by_order.items())
    assert set().union(*by_order.values()) - set().union(*by_array.values()) <= OTHER_WAYS_TO_MARCH


@pytest.mark.parametrize("special", [True, False])
@pytest.mark.parametrize("mission", ["defensive_reserve", "patrol", "build_coastal_defenses"])
def test_orders_cannot_give_a_special_mission_that_is_masked(mission, special):
    game = start(".~", red("a", (0, 0)), rules={"special_choices": special})
    assert bool(only(play(game, Order("a", mission)), "order_rejected")) != special
