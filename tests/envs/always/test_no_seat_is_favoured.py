"""The order of sides, units and cities in a file, and of keys in a dict, decides nothing."""

from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from supplyline import Game, load_scenario
from supplyline.scenario.loading import scenario_from_document
from tests.envs.always.wars import random_turns, seeded, seeds, skirmish_as_war, wars, whole_wars


def shuffled(rng, items):
    return [items[index] for index in rng.permutation(len(items))]


def slots_of(game, units, count):
    """The units' slots, and then all the others."""
    return list(dict.fromkeys([*(game.unit(unit.id).slot for unit in units), *range(count)]))


def rearranged(rng, answers, game, twin):
    """The same answers for the twin: sides and units in another order, and choices in the twin's slots."""
    result = {}
    for side, answer in reversed(answers.items()):
        units = [unit for unit in game.units if unit.side == side]
        if isinstance(answer, list):
            result[side] = [
                order for unit in shuffled(rng, units) for order in answer if order.unit == unit.id
            ] + [order for order in answer if order.unit == side]
        else:
            ours, theirs = (slots_of(each, units, len(answer)) for each in (game, twin))
            result[side] = answer.copy()
            result[side][theirs] = answer[ours]
    return result


def by_name(game):
    """What can be read from a game, with nothing left that follows the order of the file."""
    told = {
        "units": {unit._replace(slot=0) for unit in game.units},
        "end": (game.scores, game.done, game.winner),
    }
    for side in game.scenario.sides:
        view = game.view(side)
        rows = {unit.id: view.observation["units"][unit.slot].tolist() for unit in view.units}
        told[side] = rows, view.observation["side"].tolist(), view.contacts, Counter(view.events)
        strategic = view.observation["units"][game.scenario.unit_slots :].tolist()
        told[side, "home"] = strategic, view.home_front, sorted(view.nations), set(view.cities)
    return told


def assert_play_alike(scenario, other, seed):
    rng = np.random.default_rng(seed)
    game, twin = Game(scenario, seed), Game(other, seed)
    assert game.state_hash() == twin.state_hash()
    for answers in random_turns(game, seed):
        twins_events = twin.resolve(rearranged(rng, answers, game, twin))
        assert Counter(game.resolve(answers)) == Counter(twins_events)
        assert by_name(game) == by_name(twin)
        assert game.state_hash() == twin.state_hash()


@seeded(90)
@given(st.one_of(wars(), wars(columns=(6, 8)), whole_wars(), whole_wars(), seeds.map(skirmish_as_war)), seeds)
def test_rearranging_a_scenario_and_its_orders_changes_nothing(war, seed):
    units = shuffled(np.random.default_rng(seed), war.units)
    other = war._replace(
        sides=war.sides[::-1], units=units, cities=war.cities[::-1], nations=war.nations[::-1]
    )
    assert_play_alike(war.scenario(), other.scenario(), seed)


@pytest.mark.parametrize("name", ["combined_arms", "grand_strategy"])
def test_nor_does_listing_a_large_scenarios_units_and_cities_backward(name):
    scenario = load_scenario(name)
    document = scenario.written.model_dump(exclude_none=True)
    backward = {key: document[key][::-1] for key in ("units", "cities")}
    assert_play_alike(scenario, scenario_from_document(document | backward, name), seed=3)
