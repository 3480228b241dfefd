"""Missions that pick their own targets, tick by tick. The movement rule then takes them there."""

from ..codes import CELL, DIRECTIONS, FAR, NONE, EventKind, Level, Mission, Reason
from ..jit import compiled, inlined
from ..jit.bits import has_bit
from ..map.board import distance, has_exit
from ..state import Task, Unit, World
from ..state.rng import Draw, draw_bits
from ..units.concealment import makes_out_enemy
from ..units.events import log
from ..units.missions import AUTONOMOUS, current_mission, fulfil, make_for
from ..units.stacks import can_harm, holds_enemy
from .convoys import run_convoy
from .ferries import steer_ferry


@compiled
def pick_targets(world: World) -> None:
    for unit in world.units:
        if not has_bit(AUTONOMOUS, current_mission(world, unit)) or unit.level == Level.AIR:
            continue
        task = world.tasks[unit.index, 0]
        if task.mission == Mission.CARRY_SUPPLY:
            run_convoy(world, unit, task)
        elif task.mission == Mission.FERRY:
            steer_ferry(world, unit, task)
        else:
            _keep_watch(world, unit, task)


@compiled
def ready_reserves(world: World) -> None:
    """A reserve earns its bonus in the turns that it waits, and spends it in those that it fights."""
    for unit in world.units:
        if current_mission(world, unit) == Mission.DEFENSIVE_RESERVE:
            task, change = world.tasks[unit.index, 0], -1 if unit.fought else 0 if unit.moved else 1
            task.progress = min(max(task.progress + change, 0), world.rules.reserve_turns)


@inlined
def patrol_point(world: World, unit: Unit, task: Task) -> int:
    return int(
        task.cells[draw_bits(world.status, unit.key, Draw.PATROL, world.status.tick) % int(task.cell_count)]
    )


@inlined
def _keep_watch(world: World, unit: Unit, task: Task) -> None:
    """Go for an intruder. Having got to its cell, a reserve returns to its post and a patrol moves on."""
    if task.post == NONE:
        task.post = unit.cell
    intruder = _nearest_intruder(world, unit, task)
    if intruder != NONE:
        if task.target != intruder or not task.under_way:
            log(world, EventKind.REACTED, unit, intruder, Reason.NO_REASON)
        make_for(unit, task, intruder)
        task.under_way = True
    elif task.under_way and task.target == unit.cell:
        task.under_way = False
        fulfil(world, unit)
    elif not task.under_way:
        patrols = task.mission == Mission.PATROL
        make_for(unit, task, patrol_point(world, unit, task) if patrols else int(task.post))
        task.under_way = patrols and task.target != unit.cell


@inlined
def _nearest_intruder(world: World, unit: Unit, task: Task) -> int:
    """In its reaction cells; a patrol also turns on any enemy that it passes."""
    best, least = NONE, FAR
    for cell in task.cells[: task.cell_count]:
        is_held = holds_enemy(world.cells[cell], unit.alliance)
        if is_held and _calls_it_out(world, task, cell) and _is_quarry(world, unit, cell):
            away = distance(world.places, unit.cell, cell)
            best, least = (int(cell), away) if away < least else (best, least)
    for way in range(DIRECTIONS if task.mission == Mission.PATROL and best == NONE else 0):
        direction = world.compass[world.sides[unit.side].seat, way]
        cell = int(world.links[unit.cell, direction].cell)
        if has_exit(world.cells[unit.cell], unit.afloat, direction) and _is_quarry(world, unit, cell):
            return cell
    return best


@inlined
def _calls_it_out(world: World, task: Task, cell: int) -> bool:
    """A reserve answers an enemy that has just come or attacked, or any attack could have its bonus."""
    calls, index = task.mission == Mission.PATROL or task.target == cell, int(world.cells[cell].first_unit)
    while index != NONE:
        calls = calls or world.status.turn < world.units[index].settled_at
        index = world.units[index].next_in_stack
    return calls


@compiled
def _is_quarry(world: World, unit: Unit, cell: int) -> bool:
    """It goes by what its alliance saw as the turn began, and by its own eyes."""
    in_sight = world.in_sight[unit.alliance, cell]
    in_sight = in_sight or distance(world.places, unit.cell, cell) < int(unit.sight) * CELL + CELL // 2
    return in_sight and can_harm(world, unit, cell) and makes_out_enemy(world, cell, int(unit.alliance))
