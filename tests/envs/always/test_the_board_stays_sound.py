"""Stacks keep to the limit, enemies neither meet in a cell nor pass each other, and supply is not created."""

import itertools
from collections import Counter

from hypothesis import given

from supplyline import Game, load_scenario
from tests.envs.always.wars import TYPES, random_turns, scenarios, seeded, seeds, wars

NOTHING_IS_SPENT = {"rules.supply": True} | {
    f"unit_types.{type}.{cost}": 0 for type in TYPES for cost in ("food", "move_supply", "combat_supply")
}


def positions(game):
    return {unit.id: unit.cell for unit in game.units if unit.alive}


@seeded(100)
@given(scenarios, seeds)
def test_replayed_step_by_step_no_unit_overstacks_jumps_or_meets_or_passes_an_enemy(scenario, seed):
    game = Game(scenario, seed)
    alliance = {unit.id: game.scenario.alliance_of[unit.side] for unit in game.units}
    ground, limit = game.map, game.view("red").rules.stack_limit
    for answers in random_turns(game, seed):
        where = positions(game)
        for _, events in itertools.groupby(game.resolve(answers), key=lambda event: event.time):
            for event in events:
                if event.kind == "disbanded":
                    del where[event.unit]
                elif event.kind == "moved":
                    (row, column), (to_row, to_column) = where[event.unit], event.cell
                    touched = {event.cell, (row, to_column), (to_row, column)}
                    assert max(abs(to_row - row), abs(to_column - column)) == 1
                    assert not {ground.TERRAINS[ground.terrain[cell]] for cell in touched} & {
                        "sea",
                        "impassable",
                    }
                    assert not touched & {
                        at for id, at in where.items() if alliance[id] != alliance[event.unit]
                    }
                    where[event.unit] = event.cell
            # A ring turns in one instant, so stacks are counted only between instants.
            assert max(Counter(where.values()).values(), default=0) <= limit
        assert where == positions(game)


@seeded(40)
@given(scenarios, seeds)
def test_attributes_stay_in_range_and_units_stand_on_their_own_land(scenario, seed):
    game = Game(scenario, seed)
    alliance_of = game.scenario.alliance_of
    for answers in random_turns(game, seed):
        before = game.units
        times = [event.time for event in game.resolve(answers)]
        assert [game.turn - 1, *times, game.turn] == sorted([game.turn - 1, *times, game.turn])
        for earlier, unit in zip(before, game.units, strict=True):
            assert all(
                0 <= value <= 100 for value in (unit.strength, unit.supply, unit.morale, unit.entrenchment)
            )
            assert earlier.experience <= unit.experience <= 100
            assert earlier.alive >= unit.alive == (unit.strength > 0)
            assert not unit.alive or alliance_of[game.owner(unit.cell)] == alliance_of[unit.side]


def stocks(game):
    capacity = {name: kind.capacity for name, kind in game.view("red").unit_types.items()}
    totals = Counter()
    for unit in game.units:
        totals[game.scenario.alliance_of[unit.side]] += unit.supply / 100 * capacity[unit.type]
    return totals


@seeded(60)
@given(wars(), seeds)
def test_an_alliance_gains_no_more_supply_than_its_cities_produce(war, seed):
    game = Game(load_scenario(war.scenario(), NOTHING_IS_SPENT), seed)
    alliance_of = game.scenario.alliance_of
    for answers in random_turns(game, seed):
        before = stocks(game)
        game.resolve(answers)
        for alliance, stock in stocks(game).items():
            output = sum(city.supply for city in game.cities if alliance_of.get(city.side) == alliance)
            assert stock <= before[alliance] + output + 1e-6
