"""Who stands where, and how a unit changes cell. Ships, and air fleets at their bases, stack like troops."""

from ..codes import NONE, EventKind, Level, Movement, Reason
from ..jit import compiled, inlined, outlined
from ..jit.bits import take_lowest
from ..map.board import cells_around, has_exit, is_navigable, opposite
from ..state import Cell, Unit, World
from .concealment import makes_out_enemy
from .condition import spend, stir
from .events import log
from .relations import at_war, foes_among, is_closed
from .territory import sweep_cell, take_cell, take_swathe


@inlined
def holds_enemy(cell: Cell, alliance: int) -> bool:
    return (cell.holder != NONE) & (cell.holder != alliance)


@inlined
def enemy_toward(world: World, unit: Unit, direction: int) -> bool:
    return holds_enemy(world.cells[world.links[unit.cell, direction].cell], unit.alliance)


@inlined
def has_room(world: World, unit: Unit, index: int) -> bool:
    """Under `first_come` a stack is an army, which nobody joins."""
    cell = world.cells[index]
    room = 1 if world.rules.movement == Movement.FIRST_COME else world.rules.stack_limit
    return not holds_enemy(cell, unit.alliance) and cell.stack < room


@inlined
def enemy_bars(world: World, unit: Unit, direction: int) -> bool:
    return enemy_bars_from(world, unit, unit.cell, direction)


@inlined
def enemy_bars_from(world: World, unit: Unit, origin: int, direction: int) -> bool:
    """Whether the next cell is closed, or an enemy holds it or, for a diagonal, either side cell."""
    link = world.links[origin, direction]
    left, right = world.links[origin, link.left].cell, world.links[origin, link.right].cell
    beside = holds_enemy(world.cells[left], unit.alliance) | holds_enemy(world.cells[right], unit.alliance)
    ahead = world.cells[link.cell]
    return beside | holds_enemy(ahead, unit.alliance) | is_closed(ahead, unit)


@inlined
def can_step(world: World, unit: Unit, direction: int) -> bool:
    """Whether terrain, stacking and the diagonal rule all allow the step right now."""
    return (
        has_exit(world.cells[unit.cell], unit.afloat, direction)
        and has_room(world, unit, world.links[unit.cell, direction].cell)
        and not enemy_bars(world, unit, direction)
    )


@inlined
def enemies_around(world: World, index: int, unit: Unit) -> int:
    """How many of the cell's neighbours, on its side of the shore, show units at war with `unit`."""
    held = foes_among(world, unit, cells_around(world, index).holder) & int(world.cells[index].adjoins)
    count = 0
    while held:
        direction, held = take_lowest(held)
        neighbour = world.links[index, direction].cell
        shows = not is_navigable(world.cells[neighbour]) or makes_out_enemy(world, neighbour, unit.alliance)
        count += 1 if shows else 0
    return count


@inlined
def level_at_rest(unit: Unit) -> int:
    return Level.LAND.value if unit.level == Level.AIR else int(unit.level)


@inlined
def level_of(world: World, index: int) -> int:
    """The level at which a stack is attacked: that of its most exposed units, which screen the rest."""
    level, member = Level.SUBMERGED.value, int(world.cells[index].first_unit)
    while member != NONE:
        level = min(level, level_at_rest(world.units[member]))
        member = world.units[member].next_in_stack
    return level


@compiled
def can_harm(world: World, unit: Unit, index: int) -> bool:
    """Whether a cell holds units that `unit` is at war with, and has a weapon for."""
    return at_war(world, unit.side, world.cells[index].holder) and unit.attack[level_of(world, index)] > 0


@inlined
def join_stack(cell: Cell, unit: Unit) -> None:
    unit.next_in_stack = cell.first_unit
    cell.first_unit = unit.index
    cell.stack += 1
    cell.holder = unit.alliance


@inlined
def leave_stack(world: World, unit: Unit) -> None:
    cell = world.cells[unit.cell]
    if cell.first_unit == unit.index:
        cell.first_unit = unit.next_in_stack
    else:
        before = world.units[cell.first_unit]
        while before.next_in_stack != unit.index:
            before = world.units[before.next_in_stack]
        before.next_in_stack = unit.next_in_stack
    cell.stack -= 1
    if cell.stack == 0:
        cell.holder, cell.movement_count = NONE, 0


@inlined
def stern_of(world: World, unit: Unit) -> int:
    """The second hex that a ship fills. For any other unit, its one cell."""
    return int(unit.cell if unit.facing == NONE else world.links[unit.cell, opposite(unit.facing)].cell)


@inlined
def place_stern(world: World, ship: Unit) -> None:
    """A ship is alone in its hexes, so both can list it."""
    cell = world.cells[stern_of(world, ship)]
    cell.first_unit, cell.stack, cell.holder = ship.index, 1, ship.alliance


@outlined
def lift_stern(world: World, ship: Unit) -> None:
    """Free its stern's hex, unless another ship has already followed into it."""
    cell = world.cells[stern_of(world, ship)]
    if cell.first_unit == ship.index:
        cell.first_unit, cell.stack, cell.holder = NONE, 0, NONE


@compiled
def step(world: World, unit: Unit, direction: int) -> None:
    """Move a unit one cell, with all that follows from it."""
    origin = unit.cell
    link = world.links[origin, direction]
    spend(world.rules, unit, unit.move_supply)
    enter(world, unit, link.cell, Reason.NO_REASON)
    if link.left != link.right and unit.level == Level.LAND:
        for side_direction in (link.left, link.right):
            sweep_cell(world, unit, world.links[origin, side_direction].cell)
    take_swathe(world, unit)


@inlined
def enter(world: World, unit: Unit, index: int, means: Reason) -> None:
    """Put a unit in a cell, near or far."""
    leave_stack(world, unit)
    unit.cell, unit.came_from, unit.retreated = index, unit.cell, False
    join_stack(world.cells[index], unit)
    unit.heading, unit.on_course = NONE, False
    unit.entrenchment = unit.preparation = 0
    unit.moved = True
    stir(world.status, unit)
    unit.was_blocked = False
    log(world, EventKind.MOVED, unit, index, means)
    if unit.level == Level.LAND:
        take_cell(world, unit, index)


@compiled
def disband(world: World, unit: Unit, reason: Reason) -> None:
    log(world, EventKind.DISBANDED, unit, unit.cell, reason)
    leave_stack(world, unit)
    if unit.facing != NONE:
        lift_stern(world, unit)
    unit.alive = False
    unit.strength = unit.stock = unit.cargo = unit.queued = unit.progress = 0
    unit.heading = unit.spotting = NONE
