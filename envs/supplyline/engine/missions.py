"""A unit's queue of missions."""

from .codes import NONE, EventKind, Mission, Reason
from .events import log
from .jit import compiled, inlined
from .state import Task, Unit, World


@inlined
def travels(mission: int) -> bool:
    return mission != Mission.HOLD and mission != Mission.ENTRENCH


@inlined
def attacks(mission: int) -> bool:
    return mission == Mission.ADVANCE or mission == Mission.DRIVE


@inlined
def current_mission(world: World, unit: Unit) -> int:
    """A unit with nothing to do holds."""
    return world.tasks[unit.index, 0].mission if unit.queued > 0 else Mission.HOLD.value


@inlined
def enqueue(world: World, unit: Unit, place: int, mission: int, target: int) -> None:
    """Put a mission at `place` in the queue, dropping whatever stood there or after."""
    task = world.tasks[unit.index, place]
    # Repeating an order keeps its route: another as short might start elsewhere and waste the progress.
    if not (place == 0 and unit.queued > 0 and task.target == target and not task.exact):
        forget_route(task)
    task.mission = mission
    task.target = target
    unit.queued = place + 1


@inlined
def forget_route(task: Task) -> None:
    task.length = task.step = 0
    task.exact = False


@inlined
def switch_to(world: World, unit: Unit, mission: Mission) -> None:
    """Drop all orders for a mission that the unit takes up by itself."""
    enqueue(world, unit, 0, mission.value, NONE)
    halt(unit)


@inlined
def halt(unit: Unit) -> None:
    unit.heading, unit.on_course = NONE, False
    unit.progress = 0


@compiled
def complete_mission(world: World, unit: Unit) -> None:
    log(world, EventKind.MISSION_COMPLETED, unit, unit.cell, Reason.NO_REASON)
    unit.queued -= 1
    for place in range(unit.queued):
        world.tasks[unit.index, place] = world.tasks[unit.index, place + 1]
    task = world.tasks[unit.index, 0]
    if unit.queued == 0 or not travels(task.mission):
        halt(unit)
    elif task.start != unit.cell:
        forget_route(task)  # an exact path is no use from anywhere but its start
