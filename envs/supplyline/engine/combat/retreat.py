"""Finding a way out of contact."""

from ..codes import DIRECTIONS, FAR, NONE, POINT, Tier
from ..jit import compiled, inlined
from ..state import Unit, World
from ..units.condition import supply_level
from ..units.stacks import can_step, enemies_around
from ..units.zones import in_enemy_zone


@inlined
def _is_way_back(world: World, unit: Unit, direction: int, is_forced: bool) -> bool:
    """Enemy land that borders an enemy unit is none. Nor is an enemy's zone, if it is forced back."""
    if not can_step(world, unit, direction):
        return False
    index = world.links[unit.cell, direction].cell
    if is_forced and not unit.afloat and in_enemy_zone(world, unit, index):
        return False
    controller = world.cells[index].controller
    return controller == unit.alliance or controller == NONE or enemies_around(world, index, unit) == 0


@inlined
def is_cut_off(world: World, unit: Unit) -> bool:
    """No city's chain reaches it, and no HQ keeps it supplied. A ship carries its own, and is never that."""
    cell = world.cells[unit.cell]
    if cell.reach[Tier.CITIES] > 0 or unit.afloat or not world.rules.supply:
        return False
    return cell.reach[Tier.HQS] == 0 or supply_level(unit) < world.rules.low_supply * POINT


@compiled
def is_trapped(world: World, unit: Unit) -> bool:
    for direction in range(DIRECTIONS):
        if _is_way_back(world, unit, direction, True):
            return False
    return True


@compiled
def way_back(world: World, unit: Unit, barred: int, is_forced: bool) -> int:
    """The best direction to fall back in, other than into the cell `barred`, or NONE if there is none.

    The best cell borders the fewest enemies, then is our own, then is best supplied, then is quickest.
    """
    best, best_merit = NONE, (-FAR, False, 0, 0)
    for direction in world.compass[world.sides[unit.side].seat]:
        link = world.links[unit.cell, direction]
        if link.cell == barred or not _is_way_back(world, unit, direction, is_forced):
            continue
        cell = world.cells[link.cell]
        enemies = enemies_around(world, link.cell, unit)
        ours = cell.controller == unit.alliance
        supply = int(cell.reach[Tier.CITIES]) if ours else 0
        merit = (-enemies, ours, supply, -int(world.step_costs[unit.cell, direction]))
        if merit > best_merit:
            best, best_merit = direction, merit
    return best
