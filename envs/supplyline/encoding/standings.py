"""The true standing of each side, from which rewards are made."""

from enum import auto
from typing import NamedTuple

from ..engine.bits import has_bit
from ..engine.codes import FULL, NONE, Code
from ..engine.condition import supply_level
from ..engine.jit import compiled, inlined
from ..engine.records import Array
from ..engine.state import World
from ..engine.victory import alliance_points


class Part(Code):
    TERRITORY = auto()
    SUPPLY = auto()
    OUTCOME = auto()


class Standings(NamedTuple):
    parts: Array  # [game, side, part]: their change is the reward
    finished: Array  # [game, side]


@compiled
def measure_standings(world: World, standings: Array, finished: Array) -> None:
    for index in range(len(world.sides)):
        side, out = world.sides[index], standings[index]
        if finished[index] and world.status.turn > 0:
            continue  # a side that is out earns nothing more
        out[Part.TERRITORY], out[Part.SUPPLY] = _lead(world, side.alliance)
        finished[index] = world.status.done or side.out
        out[Part.OUTCOME] = _outcome(world, index) if finished[index] else 0.0


@inlined
def _lead(world: World, alliance: int) -> tuple[float, float]:
    """An alliance's two potentials, less the mean of the other alliances'."""
    alliances = len(world.known_owners)
    territory = supply = 0.0
    for other in range(alliances):
        weight = 1.0 if other == alliance else -1.0 / (alliances - 1)
        territory += weight * alliance_points(world, other) / world.status.all_points
        supply += weight * _supply_potential(world, other)
    return territory, supply


@inlined
def _supply_potential(world: World, alliance: int) -> float:
    """Its units' mean supply. Disbanded ones count as empty, so losing a starving unit earns nothing."""
    units = total = 0
    for unit in world.units:
        if unit.alliance == alliance and unit.raised:
            units += 1
            total += supply_level(unit)
    return total / (units * FULL) if world.rules.supply else 0.0


@inlined
def _outcome(world: World, index: int) -> float:
    """1 for a win, -1 for a loss, and 0 for a share in a draw."""
    side = world.sides[index]
    if world.status.winner != NONE:
        return 1.0 if world.status.winner == side.alliance else -1.0
    return 0.0 if has_bit(world.status.leaders, side.alliance) else -1.0
