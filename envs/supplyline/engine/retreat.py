"""Finding a way out of contact."""

from .board import seat_of, step_cost
from .codes import FAR, NONE, Tier
from .jit import compiled
from .stacks import can_step, enemies_around
from .state import Unit, World


@compiled
def way_back(world: World, unit: Unit) -> int:
    """The best direction to fall back in, or NONE if the unit is trapped.

    Enemy land that borders an enemy unit is no way back. Of the rest, the best cell borders the fewest
    enemies, then is our own, then is best supplied, then is quickest to enter.
    """
    best, best_merit = NONE, (-FAR, False, 0, 0)
    for direction in world.compass[seat_of(world.sides[unit.side])]:
        if not can_step(world, unit, direction):
            continue
        link = world.links[unit.cell, direction]
        cell = world.cells[link.cell]
        enemies = enemies_around(world, link.cell, unit.alliance)
        ours = cell.controller == unit.alliance
        if enemies > 0 and not ours and cell.controller != NONE:
            continue
        supply = int(cell.reach[Tier.CITIES]) if ours else 0
        merit = (-enemies, ours, supply, -step_cost(world.rules, world.cells[unit.cell], link, cell))
        if merit > best_merit:
            best, best_merit = direction, merit
    return best
