"""Strategic moves and the crossing before a landing. A unit counts as at its origin until it arrives."""

from ..codes import CELL, DIRECTIONS, FAR, NONE, EventKind, Level, Mission, Reason
from ..combat.battle import attack_of
from ..combat.losses import expose, odds_of
from ..jit import compiled, inlined
from ..jit.bits import has_bit
from ..map.board import distance
from ..map.routes import plan_passage
from ..state import Task, Unit, World
from ..state.queues import heap_pop, heap_push
from ..units.condition import claim, fitness, spend, worth_of
from ..units.events import log, log_blocked
from ..units.harbours import harbour_of, water_off
from ..units.missions import STRATEGIC_MOVES, current_mission, give_up
from ..units.relations import at_war
from .arrivals import check_assault, settle_arrivals
from .shipping import check_strategic_move, convoy_for, rail_distance


@compiled
def advance_strategic_moves(world: World) -> None:
    """One tick."""
    due = 0
    for unit in world.units:
        if has_bit(STRATEGIC_MOVES, current_mission(world, unit)):
            unit.arriving = _advance(world, unit, world.tasks[unit.index, 0])
            due += unit.arriving
    if due == 0:
        return
    # A convoy lifts only so many, so they board in the order of their claims.
    for unit in world.units:
        if unit.arriving:
            heap_push(world.heap, world.cursors, -claim(world.rules, world.status, unit), int(unit.index))
    while world.cursors.heap_size > 0:
        unit = world.units[heap_pop(world.heap, world.cursors)]
        unit.arriving = _make_passage(world, unit, world.tasks[unit.index, 0])
    settle_arrivals(world)


@inlined
def _advance(world: World, unit: Unit, task: Task) -> bool:
    """Returns whether it is due. The way is checked as it sets out, and again as it arrives."""
    if unit.reported_defence != NONE:
        give_up(world, unit, task.target, Reason.UNDER_ATTACK)
        return False
    task.progress += int(world.rules.strategic_speed * CELL / world.rules.ticks) + 1
    if task.progress < task.fare or unit.was_blocked:  # one that is kept waiting tries again next turn
        task.progress = min(task.progress, task.fare)
        return False
    fault = _plan(world, unit, task)
    if fault != Reason.NO_REASON:
        give_up(world, unit, task.target, fault)
        return False
    task.progress = min(task.progress, task.fare)
    return task.progress == task.fare


@inlined
def _plan(world: World, unit: Unit, task: Task) -> Reason:
    """Work out the fare: by rail if there is a line, else by sea, whose route is planned only once."""
    start, target, planned = int(unit.cell), int(task.target), task.fare if task.by_sea else 0
    if task.mission == Mission.STRATEGIC_MOVE:
        fault = check_strategic_move(world, unit, start, target)
        task.fare = rail_distance(world, target)
    else:
        fault, task.fare = check_assault(world, unit, int(task.mission), start, target), FAR
    task.by_sea = task.fare == FAR
    if task.by_sea and planned > 0:
        task.fare = planned
    elif task.by_sea and fault == Reason.NO_REASON:
        here = harbour_of(world, start)
        there, seat = water_off(world, target, here), int(world.sides[unit.side].seat)
        task.length, task.fare = plan_passage(world, here, there, seat, task.route[:]), CELL
        for cell in task.route[: task.length]:
            task.fare += distance(world.places, here, cell)
            here = int(cell)
        task.fare += distance(world.places, here, there)  # what is left of a route too long to hold
    return fault


@inlined
def _make_passage(world: World, unit: Unit, task: Task) -> bool:
    """Returns False if it must wait, for room at the far end or for shipping."""
    cell = world.cells[task.target]
    if cell.holder == unit.alliance and cell.stack >= world.rules.stack_limit and task.target != unit.cell:
        log_blocked(world, unit, task.target, Reason.STACK_FULL)
        return False
    if task.by_sea:
        convoy = convoy_for(world, int(unit.alliance), int(unit.cell), True)
        if convoy == NONE:
            log_blocked(world, unit, task.target, Reason.NO_CONVOY)
            return False
        world.units[convoy].lifted += 1
        _run_blockade(world, unit, task, world.units[convoy])
    spend(world.rules, unit, unit.move_supply * world.rules.strategic_supply * task.fare / CELL)
    unit.gets_through = 1.0
    return True


@inlined
def _run_blockade(world: World, unit: Unit, task: Task, convoy: Unit) -> None:
    """Enemy ships on or beside the route raid the passage, and friendly ones there escort it."""
    rules = world.rules
    world.cursors.search += 1
    world.marks[harbour_of(world, unit.cell)].search = world.cursors.search
    for cell in task.route[: task.length]:
        world.marks[cell].search = world.cursors.search
    raiders = escorts = 0
    for ship in world.units:
        if ship.afloat and ship.alive and (ship.index == convoy.index or _is_by_route(world, ship.cell)):
            if at_war(world, unit.side, ship.alliance):
                raiders += attack_of(world, ship, Level.SEA.value)
            elif ship.alliance == unit.alliance:
                escorts += worth_of(ship.defence[Level.SEA] * fitness(rules, ship))
    if raiders > 0:
        loss = rules.loss_rate * rules.sea_intensity * odds_of(world, raiders, escorts)
        expose(world, unit, 1.0, loss)
        expose(world, convoy, 1.0, loss)
        log(world, EventKind.RAIDED, unit, task.target, Reason.NO_REASON)


@inlined
def _is_by_route(world: World, cell: int) -> bool:
    found = world.marks[cell].search == world.cursors.search
    for direction in range(DIRECTIONS):
        found |= world.marks[world.links[cell, direction].cell].search == world.cursors.search
    return found
