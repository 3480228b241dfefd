"""Turning an action, a choice for each slot, into missions."""

from ..engine.codes import NONE, Mission, Movement, Reason
from ..engine.home.orders import give_home_order
from ..engine.jit import compiled, inlined
from ..engine.jit.bits import has_bit, set_of
from ..engine.map.board import has_distance_field
from ..engine.map.routes import plan_beeline
from ..engine.movement.timed import pace
from ..engine.orders import assign
from ..engine.records import Array
from ..engine.state import Task, Unit, World
from ..engine.units.armies import note_orders
from ..engine.units.events import log_masked_choice
from ..engine.units.missions import MARCHES, enqueue
from .choices.offers import Candidate
from .features import DEPARTMENTS, Choice

_UNTARGETED = set_of(Mission.HOLD, Mission.ENTRENCH, Mission.RETREAT)


@compiled
def apply_actions(world: World, candidates: Array, actions: Array) -> None:
    """Start the log afresh, and give the orders. Every choice must be within range."""
    world.status.events = 0
    for unit in world.units:
        if unit.alive and actions[unit.side, unit.slot] != Choice.CARRY_ON:
            _choose(world, unit, candidates[unit.side, unit.slot, actions[unit.side, unit.slot]])
    for side in range(len(world.sides)):
        for slot in range(actions.shape[1]):
            if (
                candidates[side, slot, Choice.CARRY_ON].mission == NONE
                and actions[side, slot] != Choice.CARRY_ON
            ):
                log_masked_choice(world, side, NONE)
        if world.rules.home_front and not world.sides[side].out:
            _choose_strategy(world, side, candidates[side][-DEPARTMENTS:], actions[side][-DEPARTMENTS:])


@inlined
def _choose_strategy(world: World, side: int, candidates: Array, choices: Array) -> None:
    """Production goes last, since replacements take whatever is left."""
    for department in range(DEPARTMENTS - 1, -1, -1):
        candidate = candidates[department, choices[department]]
        if candidate.mission == NONE:
            log_masked_choice(world, side, NONE)
        elif choices[department] != Choice.CARRY_ON:
            _order_at_home(world, side, candidate)


@inlined
def _order_at_home(world: World, side: int, candidate: Candidate) -> None:
    """One slot must be able to spend any income, so a build goes on to replacements, and then to more."""
    mission, subject, site = int(candidate.mission), int(candidate.subject), int(candidate.target)
    fault = give_home_order(world, side, mission, subject, site)
    if mission == Mission.BUILD:
        give_home_order(world, side, Mission.REINFORCE.value, NONE, NONE)
        while fault == Reason.NO_REASON:
            fault = give_home_order(world, side, mission, subject, site)


@inlined
def _choose(world: World, unit: Unit, candidate: Candidate) -> None:
    mission = int(candidate.mission)
    if mission == NONE:
        log_masked_choice(world, unit.side, unit.index)
        return
    note_orders(world, unit, 0)
    if not has_bit(MARCHES | _UNTARGETED, mission):
        assign(world, unit, 0, mission, int(unit.cell), int(candidate.target))
        return
    has_target = not has_bit(_UNTARGETED, mission)
    enqueue(world, unit, 0, mission, int(candidate.target) if has_target else NONE)
    task = world.tasks[unit.index, 0]
    if candidate.direction != NONE:
        _route_march(world, unit, candidate, task)
    elif has_target and task.length == 0 and _needs_beeline(world, unit, task.target):
        # A policy may change its mind every turn, so a route is searched for only once it sticks to one.
        seat, allowance = world.sides[unit.side].seat, pace(world.rules, unit) + unit.progress + 1
        task.start, task.length = (
            unit.cell,
            plan_beeline(world, unit.cell, task.target, seat, allowance, task.route),
        )


@inlined
def _needs_beeline(world: World, unit: Unit, target: int) -> bool:
    return not (
        unit.afloat or has_distance_field(world, target) or world.rules.movement == Movement.RANGE_LIMIT
    )


@inlined
def _route_march(world: World, unit: Unit, candidate: Candidate, task: Task) -> None:
    task.start, task.step, task.length, task.exact = unit.cell, 0, candidate.steps, True
    here = unit.cell
    for step in range(task.length):
        here = task.route[step] = world.links[here, candidate.direction].cell
