"""Under `initiative` and `strength`, enemies that touch fight, whatever their orders."""

from ..codes import DIRECTIONS, NONE, Mission
from ..jit import compiled, outlined
from ..state import Unit, World
from ..state.rng import Draw, draw_bits
from ..units.missions import current_mission
from ..units.stacks import can_harm, stern_of


@compiled
def foe_beside(world: World, unit: Unit) -> int:
    """The cell of an enemy to fight, or NONE: the one in its way, or else one drawn for the whole turn."""
    best, most = NONE, (False, -1)
    for end in range(1 if unit.facing == NONE else 2):
        own = stern_of(world, unit) if end else int(unit.cell)
        for way in range(DIRECTIONS):
            cell = int(world.links[own, world.compass[world.sides[unit.side].seat, way]].cell)
            if world.cells[cell].stack > 0 and can_harm(world, unit, cell):
                foe = world.units[world.cells[cell].first_unit]
                merit = (cell == unit.attacking, draw_bits(world.status, unit.key ^ foe.key, Draw.TARGET, 0))
                best, most = (cell, merit) if merit > most else (best, most)
    return best


@outlined
def engage(world: World, unit: Unit) -> None:
    """A unit in retreat is shot at, but does not shoot."""
    unit.attacking = NONE if current_mission(world, unit) == Mission.RETREAT else foe_beside(world, unit)
