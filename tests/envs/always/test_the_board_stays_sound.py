"""Stacks keep to the limit, enemies neither meet in a cell nor pass each other, and supply is not created."""

import itertools
from collections import Counter

from hypothesis import given

from supplyline import Game, load_scenario
from tests.envs.always.wars import (
    AFLOAT,
    ASHORE,
    on_the_large_scenarios_too,
    random_turns,
    scenarios,
    seeded,
    seeds,
    under_every_rule_too,
    wars,
    whole_wars,
)
from tools.soak.invariants import Before, broken_invariants

NOTHING_IS_SPENT = {"rules.supply": True} | {
    f"unit_types.{type}.{cost}": 0
    for type in ASHORE + AFLOAT
    for cost in ("food", "move_supply", "combat_supply")
}


def is_afloat(game, unit):
    return game.scenario.spec.unit_types[unit.type].afloat


def positions(game):
    return {unit.id: unit.cell for unit in game.units if unit.alive}


@seeded(140)
@on_the_large_scenarios_too
@given(scenarios, seeds)
def test_replayed_step_by_step_no_unit_overstacks_jumps_or_meets_or_passes_an_enemy(scenario, seed):
    game = Game(scenario, seed)
    ground, limit = game.map, game.scenario.spec.rules.stack_limit
    sea = ground.terrain == ground.TERRAINS.index("sea")
    land = ~sea & (ground.terrain != ground.TERRAINS.index("impassable"))
    for answers in random_turns(game, seed):
        where, log = positions(game), game.resolve(answers)
        alliance = {unit.id: game.scenario.alliance_of[unit.side] for unit in game.units}
        afloat = {unit.id for unit in game.units if is_afloat(game, unit)}
        for _, events in itertools.groupby(log, key=lambda event: event.time):
            for event in events:
                if event.kind == "disbanded":
                    del where[event.unit]
                elif event.kind in ("moved", "unit_raised"):
                    touched = {event.cell}
                    if event.kind == "moved" and event.reason is None:  # not by rail, sea or air
                        (row, column), (to_row, to_column) = where[event.unit], event.cell
                        touched |= {(row, to_column), (to_row, column)}
                        assert max(abs(to_row - row), abs(to_column - column)) == 1
                    surface = sea | ground.canals if event.unit in afloat else land
                    assert all(surface[cell] for cell in touched)
                    assert not touched & {
                        at for id, at in where.items() if alliance[id] != alliance[event.unit]
                    }
                    where[event.unit] = event.cell
            # A ring turns in one instant, so stacks are counted only between instants.
            assert max(Counter(where.values()).values(), default=0) <= limit
        assert where == positions(game)


@seeded(60)
@on_the_large_scenarios_too
@under_every_rule_too
@given(scenarios, seeds)
def test_the_invariants_of_the_soak_hold_and_events_fall_within_their_turn(scenario, seed):
    game = Game(scenario, seed)
    for answers in random_turns(game, seed):
        before = Before.of(game._arena.worlds)
        times = [event.time for event in game.resolve(answers)]
        assert [game.turn - 1, *times, game.turn] == sorted([game.turn - 1, *times, game.turn])
        assert list(broken_invariants(game._arena.worlds, before)) == []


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


def all_supply(game, ids):
    spec = game.scenario.spec
    total = sum(city.stockpile for city in game.cities)
    for unit in map(game.unit, ids):
        scale = spec.rules.army_scale if unit.size == "army" else 1
        total += unit.supply / 100 * spec.unit_types[unit.type].capacity * scale + unit.cargo
    return total


@seeded(30)
@given(whole_wars(), seeds)
def test_convoys_and_stockpiles_create_no_supply(war, seed):
    """One port produces a trickle, so that there is no surplus to hide a gain in."""
    cities = [city | {"supply": 3 * (index == 0)} for index, city in enumerate(war.cities)]
    game = Game(load_scenario(war._replace(cities=cities).scenario(), NOTHING_IS_SPENT), seed)
    for answers in random_turns(game, seed):
        ids = [unit.id for unit in game.units]
        before = all_supply(game, ids)
        game.resolve(answers)
        assert all_supply(game, ids) <= before + 3 + 1e-6
