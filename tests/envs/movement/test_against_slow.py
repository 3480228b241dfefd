"""Each compiled rule agrees with its slow version on crowded boards, and never overlaps two units."""

import math

import numpy as np
from hypothesis import given

from supplyline import Game
from tests.envs.always.crowds import crowd, loaded, random_steps, random_walk
from tests.envs.always.wars import seeded, seeds
from tests.envs.movement import slow
from tests.envs.movement.tables import go, moves, play, sail

TURNS = 3
PEACEFUL = {"loss_rate": 0.0, "supply": False}


def opened(rule, seed):
    entries = crowd(rule, seed, **PEACEFUL)
    game = Game(loaded(entries), seed)
    return game, {entry["id"]: entry for entry in entries["units"]}, np.random.default_rng(seed)


def walks(rng, game, ids, length):
    paths = {id: random_walk(rng, game.scenario, game.unit(id).cell, length) for id in ids}
    return {id: path for id, path in paths.items() if path and rng.random() < 0.9}


def orders_for(paths):
    return [go(id, *path) for id, path in paths.items()]


def positions(game):
    return {unit.id: unit.cell for unit in game.units}


@seeded(80)
@given(seeds)
def test_first_come(seed):
    game, units, rng = opened("first_come", seed)
    where = {id: at for id, at in positions(game).items() if not id.endswith("'")}
    points = {
        id: min(u["movement_points"] for u in units.values() if u["id"].rstrip("'") == id) for id in where
    }
    terrain = np.array(list(".fhmsd~#"))[game.map.terrain]
    paths = walks(rng, game, rng.permutation(list(where)).tolist(), 12)
    orders = orders_for(paths)
    for turn in range(TURNS):
        submitted = rng.permutation(["red", "blue"]).tolist()
        in_order = {id: paths[id] for side in submitted for id in paths if units[id]["side"] == side}
        steps = moves(play(game, *orders * (turn == 0), submitted=submitted))
        assert [step for step in steps if step[0] in where] == slow.first_come(
            where, in_order, points, terrain
        )
        assert positions(game) == {id: where[id.rstrip("'")] for id in units}
        assert len(set(positions(game).values())) == len(where)


@seeded(80)
@given(seeds)
def test_initiative(seed):
    game, units, rng = opened("initiative", seed)
    where, paths = positions(game), walks(rng, game, units, 30)
    shapes, orders = {id: unit["shapes"] for id, unit in units.items()}, orders_for(paths)
    for turn in range(TURNS):
        steps = moves(play(game, *orders * (turn == 0)))
        assert steps == slow.initiative(where, paths, shapes, slow.lots(seed, turn))
        assert positions(game) == where and len(set(where.values())) == len(where)


@seeded(200)
@given(seeds)
def test_strength(seed):
    game, units, rng = opened("strength", seed)
    where = {unit.id: (unit.cell, unit.facing) for unit in game.units}
    water, paths = set(map(tuple, np.argwhere(game.scenario.layers.water).tolist())), {}
    for turn in range(TURNS):
        steps = {id: random_steps(rng) for id in units if rng.random() < 0.8}
        play(game, *map(sail, steps, steps.values()))
        paths |= steps
        slow.strength(where, paths, units, water, slow.lots(seed, turn))
        assert {unit.id: (unit.cell, unit.facing) for unit in game.units} == where
        assert len({cell for unit in game.units for cell in (unit.cell, unit.stern)} & water) == 2 * len(
            units
        )


@seeded(80)
@given(seeds)
def test_range_limit(seed):
    game, units, rng = opened("range_limit", seed)
    where, paths = positions(game), walks(rng, game, units, 5)
    sides, orders = {id: unit["side"] for id, unit in units.items()}, orders_for(paths)
    costs = {each.name: each.leave_cost for each in game.scenario.spec.map.territories}
    limit = game.scenario.spec.rules.range_limit or math.inf
    for turn in range(TURNS):
        steps = moves(play(game, *orders * (turn == 0)))
        counts = {name: game.movement_count(name) for name in costs}
        assert (steps, counts) == slow.range_limit(where, paths, sides, costs, limit, slow.lots(seed, turn))
        assert len({(unit.cell, unit.side) for unit in game.units}) == len(set(where.values()))
