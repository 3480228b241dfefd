"""Who stands where, and the one way in which a unit changes cell."""

from .board import has_exit
from .codes import DIRECTIONS, NONE, EventKind, Reason
from .condition import spend
from .events import log
from .jit import compiled, inlined
from .state import Cell, Unit, World
from .territory import sweep_cell, take_cell


@inlined
def holds_enemy(cell: Cell, alliance: int) -> bool:
    return (cell.holder != NONE) & (cell.holder != alliance)


@inlined
def enemy_toward(world: World, unit: Unit, direction: int) -> bool:
    return holds_enemy(world.cells[world.links[unit.cell, direction].cell], unit.alliance)


@inlined
def has_room(world: World, unit: Unit, index: int) -> bool:
    cell = world.cells[index]
    return not holds_enemy(cell, unit.alliance) and cell.stack < world.rules.stack_limit


@inlined
def enemy_bars(world: World, unit: Unit, direction: int) -> bool:
    """Whether an enemy holds the next cell or, for a diagonal, either of its side cells."""
    link = world.links[unit.cell, direction]
    beside = enemy_toward(world, unit, link.left) | enemy_toward(world, unit, link.right)
    return beside | enemy_toward(world, unit, direction)


@inlined
def can_step(world: World, unit: Unit, direction: int) -> bool:
    """Whether terrain, stacking and the diagonal rule all allow the step right now."""
    return (
        has_exit(world.cells[unit.cell], direction)
        and has_room(world, unit, world.links[unit.cell, direction].cell)
        and not enemy_bars(world, unit, direction)
    )


@inlined
def enemies_around(world: World, index: int, alliance: int) -> int:
    """How many of the cell's neighbours hold enemies of `alliance`."""
    count = 0
    for direction in range(DIRECTIONS):
        count += 1 if holds_enemy(world.cells[world.links[index, direction].cell], alliance) else 0
    return count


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
        cell.holder = NONE


@compiled
def step(world: World, unit: Unit, direction: int) -> None:
    """Move a unit one cell, with all that follows from it."""
    origin = unit.cell
    link = world.links[origin, direction]
    leave_stack(world, unit)
    unit.cell, unit.came_from, unit.retreated = link.cell, origin, False
    join_stack(world.cells[unit.cell], unit)
    unit.heading, unit.on_course = NONE, False
    unit.entrenchment = 0
    unit.moved = True
    unit.was_blocked = False
    spend(world.rules, unit, unit.move_supply)
    log(world, EventKind.MOVED, unit, unit.cell, Reason.NO_REASON)
    take_cell(world, unit, link.cell)
    if link.left != link.right:
        for side_direction in (link.left, link.right):
            sweep_cell(world, unit, world.links[origin, side_direction].cell)


@compiled
def disband(world: World, unit: Unit, reason: Reason) -> None:
    log(world, EventKind.DISBANDED, unit, unit.cell, reason)
    leave_stack(world, unit)
    unit.alive = False
    unit.strength = unit.stock = unit.queued = unit.progress = 0
    unit.heading = NONE
