"""Strategic moves and the crossing before a landing. A unit counts as at its origin until it arrives."""

from ..codes import CELL, FAR, NONE, Mission, Reason
from ..jit import compiled, inlined
from ..jit.bits import has_bit
from ..map.board import distance
from ..state import Task, Unit, World
from ..state.queues import heap_pop, heap_push
from ..units.condition import claim, spend
from ..units.events import log_blocked
from ..units.missions import STRATEGIC_MOVES, current_mission, give_up
from .arrivals import check_assault, settle_arrivals
from .ferries import book_passage, carrier_of, is_ferrying, landfall, lies_off, share_fate
from .raids import raid_passages
from .shipping import check_strategic_move, rail_distance


@compiled
def advance_strategic_moves(world: World) -> None:
    """One tick."""
    if _any_convoy_is_booked(world):
        raid_passages(world)
        share_fate(world)
    due = 0
    for unit in world.units:
        if has_bit(STRATEGIC_MOVES, current_mission(world, unit)):
            unit.arriving = _advance(world, unit, world.tasks[unit.index, 0])
            due += unit.arriving
    _book_passages(world)
    if due > 0:
        settle_arrivals(world)


@inlined
def _any_convoy_is_booked(world: World) -> bool:
    for unit in world.units:
        if unit.queued > 0 and world.tasks[unit.index, 0].carrier != NONE:
            return True
    return False


@inlined
def _advance(world: World, unit: Unit, task: Task) -> bool:
    """Returns whether it is due."""
    if unit.pinned:
        give_up(world, unit, task.target, Reason.UNDER_ATTACK)
        return False
    is_due = _ride(world, unit, task) if task.carrier == NONE else _sail(world, unit, task)
    if is_due:
        spend(world.rules, unit, unit.move_supply * world.rules.strategic_supply * task.fare / CELL)
        unit.gets_through = 1.0
    return is_due


@inlined
def _ride(world: World, unit: Unit, task: Task) -> bool:
    """By rail if there is a line, which is checked as it sets out and again as it arrives."""
    task.progress += int(world.rules.strategic_speed * CELL / world.rules.ticks) + 1
    if task.progress < task.fare or unit.was_blocked:  # one that found no convoy tries again next turn
        task.progress = min(task.progress, task.fare)
        return False
    start, target = int(unit.cell), int(task.target)
    if task.mission == Mission.STRATEGIC_MOVE:
        fault, fare = check_strategic_move(world, unit, start, target), rail_distance(world, target)
    else:
        fault, fare = check_assault(world, unit, int(task.mission), start, target), FAR
    if fault != Reason.NO_REASON:
        give_up(world, unit, target, fault)
        return False
    task.by_sea = fare == FAR
    task.fare = 0 if task.by_sea else fare
    task.progress = min(task.progress, task.fare)
    return not task.by_sea and task.progress == task.fare


@inlined
def _book_passages(world: World) -> None:
    """A convoy lifts only so many, so they board in the order of their claims."""
    for unit in world.units:
        task = world.tasks[unit.index, 0]
        is_travelling = has_bit(STRATEGIC_MOVES, current_mission(world, unit))
        if is_travelling and task.by_sea and task.carrier == NONE and not unit.was_blocked:
            heap_push(world.heap, world.cursors, -claim(world.rules, world.status, unit), int(unit.index))
    while world.cursors.heap_size > 0:
        unit = world.units[heap_pop(world.heap, world.cursors)]
        if not book_passage(world, unit, world.tasks[unit.index, 0]):
            log_blocked(world, unit, world.tasks[unit.index, 0].target, Reason.NO_CONVOY)


@inlined
def _sail(world: World, unit: Unit, task: Task) -> bool:
    convoy = world.units[carrier_of(world, task)]
    voyage = world.tasks[convoy.index, 0]
    if not is_ferrying(world, convoy):
        give_up(world, unit, task.target, Reason.TURNED_BACK)
        return False
    task.under_way, task.hull = voyage.under_way, convoy.strength
    if not (task.under_way and lies_off(world, convoy, int(task.target), landfall(world, voyage))):
        return False
    if task.mission == Mission.STRATEGIC_MOVE and world.cells[task.target].controller != unit.alliance:
        give_up(world, unit, task.target, Reason.NOT_OUR_CITY)
        return False
    task.fare = distance(world.places, unit.cell, task.target)
    return True
