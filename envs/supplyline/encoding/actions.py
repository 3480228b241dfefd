"""Turning an action, a choice for each slot, into missions."""

from ..engine.board import is_charted, seat_of
from ..engine.codes import NONE, EventKind, Mission, Reason
from ..engine.events import new_event
from ..engine.jit import entry_point, inlined
from ..engine.missions import enqueue, travels
from ..engine.movement.timed import pace
from ..engine.records import Array
from ..engine.routes import plan_beeline
from ..engine.state import Task, Unit, World, Worlds, world_at
from .candidates import Candidate
from .features import Choice


@entry_point("actions")
def apply_actions(worlds: Worlds, games: Array, candidates: Array, actions: Array) -> None:
    """Start each game's log afresh, and give its orders. Every choice must be within range."""
    for game in games:
        world = world_at(worlds, game)
        world.status.events = 0
        for unit in world.units:
            choice = actions[game, unit.side, unit.slot]
            if choice != Choice.CARRY_ON and unit.alive:
                _choose(world, unit, candidates[game, unit.side, unit.slot, choice])
        for side in range(len(world.sides)):
            for slot in range(actions.shape[2]):
                is_empty = candidates[game, side, slot, Choice.CARRY_ON].mission == NONE
                if is_empty and actions[game, side, slot] != Choice.CARRY_ON:
                    _reject(world, side, NONE)


@inlined
def _choose(world: World, unit: Unit, candidate: Candidate) -> None:
    mission = int(candidate.mission)
    if mission == NONE:
        _reject(world, unit.side, unit.index)
        return
    has_target = travels(mission) and mission != Mission.RETREAT
    enqueue(world, unit, 0, mission, int(candidate.target) if has_target else NONE)
    task = world.tasks[unit.index, 0]
    if candidate.direction != NONE:
        _route_march(world, unit, candidate, task)
    elif has_target and task.length == 0 and not is_charted(world, task.target):
        # A policy may change its mind every turn, so a route is searched for only once it sticks to one.
        seat, allowance = seat_of(world.sides[unit.side]), pace(world.rules, unit) + unit.progress + 1
        task.start, task.length = (
            unit.cell,
            plan_beeline(world, unit.cell, task.target, seat, allowance, task.route),
        )


@inlined
def _route_march(world: World, unit: Unit, candidate: Candidate, task: Task) -> None:
    task.start, task.step, task.length = unit.cell, 0, candidate.steps
    here = unit.cell
    for step in range(task.length):
        here = task.route[step] = world.links[here, candidate.direction].cell


@inlined
def _reject(world: World, side: int, unit: int) -> None:
    event = new_event(world.events, world.status, EventKind.ORDER_REJECTED, Reason.MASKED)
    event.side, event.unit = side, unit
    event.cell = event.mission = NONE
