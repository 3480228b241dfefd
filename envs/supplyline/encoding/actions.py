"""Turning an action, a choice for each slot, into missions."""

from ..engine.board import is_charted
from ..engine.codes import NONE, Mission
from ..engine.events import log_masked_choice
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
        _apply(world_at(worlds, game), candidates[game], actions[game])


@inlined
def _apply(world: World, candidates: Array, actions: Array) -> None:
    world.status.events = 0
    for unit in world.units:
        choice = actions[unit.side, unit.slot]
        if choice != Choice.CARRY_ON and unit.alive:
            _choose(world, unit, candidates[unit.side, unit.slot, choice])
    for side in range(len(world.sides)):
        for slot in range(actions.shape[1]):
            if (
                candidates[side, slot, Choice.CARRY_ON].mission == NONE
                and actions[side, slot] != Choice.CARRY_ON
            ):
                log_masked_choice(world, side, NONE)


@inlined
def _choose(world: World, unit: Unit, candidate: Candidate) -> None:
    mission = int(candidate.mission)
    if mission == NONE:
        log_masked_choice(world, unit.side, unit.index)
        return
    has_target = travels(mission) and mission != Mission.RETREAT
    enqueue(world, unit, 0, mission, int(candidate.target) if has_target else NONE)
    task = world.tasks[unit.index, 0]
    if candidate.direction != NONE:
        _route_march(world, unit, candidate, task)
    elif has_target and task.length == 0 and not is_charted(world, task.target):
        # A policy may change its mind every turn, so a route is searched for only once it sticks to one.
        seat, allowance = world.sides[unit.side].seat, pace(world.rules, unit) + unit.progress + 1
        task.start, task.length = (
            unit.cell,
            plan_beeline(world, unit.cell, task.target, seat, allowance, task.route),
        )


@inlined
def _route_march(world: World, unit: Unit, candidate: Candidate, task: Task) -> None:
    task.start, task.step, task.length, task.exact = unit.cell, 0, candidate.steps, True
    here = unit.cell
    for step in range(task.length):
        here = task.route[step] = world.links[here, candidate.direction].cell
