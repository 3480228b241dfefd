"""The order of sides, units and cities in a file, and of keys in a dict, decides nothing."""

from collections import Counter

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from supplyline import Game
from tests.envs.always.wars import random_turns, seeded, seeds, skirmish_as_war, wars


def shuffled(rng, items):
    return [items[index] for index in rng.permutation(len(items))]


def rearranged(rng, answers, game, twin):
    """The same answers for the twin: sides and units in another order, and choices in the twin's slots."""
    result = {}
    for side, answer in reversed(answers.items()):
        units = [unit for unit in game.units if unit.side == side]
        if isinstance(answer, list):
            result[side] = [
                order for unit in shuffled(rng, units) for order in answer if order.unit == unit.id
            ]
        else:
            result[side] = answer.copy()
            result[side][[twin.unit(unit.id).slot for unit in units]] = answer[: len(units)]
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
    return told


@seeded(60)
@given(st.one_of(wars(), wars(columns=(6, 8)), seeds.map(skirmish_as_war)), seeds)
def test_rearranging_a_scenario_and_its_orders_changes_nothing(war, seed):
    rng = np.random.default_rng(seed)
    other = war._replace(sides=war.sides[::-1], units=shuffled(rng, war.units), cities=war.cities[::-1])
    game, twin = Game(war.scenario(), seed), Game(other.scenario(), seed)
    assert game.state_hash() == twin.state_hash()
    for answers in random_turns(game, seed):
        twins_events = twin.resolve(rearranged(rng, answers, game, twin))
        assert Counter(game.resolve(answers)) == Counter(twins_events)
        assert by_name(game) == by_name(twin)
        assert game.state_hash() == twin.state_hash()
