"""Capitals and objectives, which count for their captor only once real force has held them."""

from ..codes import NONE
from ..jit import compiled, inlined
from ..map.board import is_beside
from ..state import City, World
from .condition import fighting_worth
from .relations import at_war
from .zones import is_fit


@inlined
def is_secured(world: World, city: City) -> bool:
    return city.held >= world.rules.hold_turns


@inlined
def hold_prizes(world: World) -> None:
    for city in world.cities:
        if city.is_prize and world.cells[city.cell].owner != NONE and not is_secured(world, city):
            city.held = city.held + 1 if _is_held_in_force(world, city.cell) else 0


@compiled
def _is_held_in_force(world: World, cell: int) -> bool:
    """Whether its captor's fit troops, in it and beside it, outweigh their enemies' there."""
    captor, lead = world.cells[cell].controller, 0
    for unit in world.units:
        if is_fit(world.rules, unit) and is_beside(world, unit.cell, cell):
            worth = fighting_worth(world.rules, unit)
            lead += worth if unit.alliance == captor else -worth if at_war(world, unit.side, captor) else 0
    return lead > 0
