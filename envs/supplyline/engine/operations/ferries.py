"""Passages by sea. A convoy sails to the troops' port and on to their goal, and they share its fate."""

import math

from ..codes import CELL, FAR, NONE, QUEUE_LENGTH, Mission, Reason
from ..combat.losses import take_losses
from ..jit import compiled, inlined
from ..jit.bits import has_bit
from ..map.board import distance, is_beside
from ..state import Task, Unit, World
from ..units.harbours import DESTINATION, SOURCE, harbour_of, water_off
from ..units.missions import (
    STRATEGIC_MOVES,
    complete_mission,
    current_mission,
    enqueue_with_cells,
    make_for,
    postpone_missions,
)
from ..units.stacks import disband, has_room
from .shipping import berths_for, could_lift, lift_of

ORDEAL = 0.25  # the intensity at which troops spend supply and learn while their ship is hit


@inlined
def is_ferrying(world: World, convoy: Unit) -> bool:
    return current_mission(world, convoy) == Mission.FERRY


@inlined
def is_aboard(world: World, unit: Unit, convoy: Unit) -> bool:
    """Or it has a place there, if the convoy has yet to call at its port."""
    is_travelling = has_bit(STRATEGIC_MOVES, current_mission(world, unit))
    return is_travelling and world.tasks[unit.index, 0].carrier == convoy.key


@compiled
def carrier_of(world: World, task: Task) -> int:
    for unit in world.units:
        if unit.key == task.carrier:
            return int(unit.index)
    return NONE


@compiled
def _load_of(world: World, convoy: Unit) -> int:
    load = 0
    for unit in world.units:
        load += berths_for(world.rules, unit) if is_aboard(world, unit, convoy) else 0
    return load


@compiled
def book_passage(world: World, unit: Unit, task: Task) -> bool:
    """On the nearest convoy that has room. One that is already booked for this passage comes first."""
    best, least = NONE, (True, FAR, 0)
    for convoy in world.units:
        if could_lift(world, convoy, unit, unit.cell) and _has_room_for(world, convoy, unit, task):
            away = distance(world.places, convoy.cell, unit.cell)
            merit = (not is_ferrying(world, convoy), away, convoy.key)
            best, least = (int(convoy.index), merit) if merit < least else (best, least)
    if best != NONE:
        _charter(world, world.units[best], int(unit.cell), int(task.target))
        task.carrier = world.units[best].key
    return best != NONE


@inlined
def _has_room_for(world: World, convoy: Unit, unit: Unit, task: Task) -> bool:
    if not is_ferrying(world, convoy):
        return convoy.queued < QUEUE_LENGTH
    voyage = world.tasks[convoy.index, 0]
    is_going = voyage.cells[SOURCE] == unit.cell and voyage.cells[DESTINATION] == task.target
    fits = _load_of(world, convoy) + berths_for(world.rules, unit) <= lift_of(world.rules, convoy)
    return is_going and fits and not voyage.under_way


@inlined
def _charter(world: World, convoy: Unit, port: int, goal: int) -> None:
    """It goes back to its own orders afterward."""
    if not is_ferrying(world, convoy):
        waiting = int(convoy.queued)
        postpone_missions(world, convoy)
        world.picks[DESTINATION], world.picks[SOURCE] = goal, port
        enqueue_with_cells(world, convoy, 0, Mission.FERRY.value, 2)
        convoy.queued += waiting


@compiled
def steer_ferry(world: World, convoy: Unit, task: Task) -> None:
    if _load_of(world, convoy) == 0:
        complete_mission(world, convoy)
        convoy.stride = 0  # the rest of the turn goes in unloading
        return
    port = int(task.cells[SOURCE])
    task.under_way = task.under_way or lies_off(world, convoy, port, harbour_of(world, port))
    make_for(convoy, task, landfall(world, task) if task.under_way else harbour_of(world, port))
    convoy.stride = math.ceil(world.rules.strategic_speed * CELL / world.rules.ticks)


@inlined
def landfall(world: World, voyage: Task) -> int:
    return water_off(world, int(voyage.cells[DESTINATION]), harbour_of(world, voyage.cells[SOURCE]))


@compiled
def lies_off(world: World, convoy: Unit, shore: int, anchorage: int) -> bool:
    """Beside the shore, or as near as the friends who fill the anchorage allow."""
    is_crowded = world.cells[anchorage].holder == convoy.alliance and not has_room(world, convoy, anchorage)
    return is_beside(world, convoy.cell, shore) or (is_crowded and is_beside(world, convoy.cell, anchorage))


@compiled
def share_fate(world: World) -> None:
    """Troops at sea lose the same share of their strength as their convoy has, and go down with it."""
    for unit in world.units:
        task = world.tasks[unit.index, 0]
        if has_bit(STRATEGIC_MOVES, current_mission(world, unit)) and task.under_way:
            convoy = world.units[carrier_of(world, task)]
            if not convoy.alive:
                disband(world, unit, Reason.SUNK)
            elif convoy.strength < task.hull:
                unit.losses += unit.strength * (task.hull - convoy.strength) // task.hull
                unit.intensity = ORDEAL
            task.hull = convoy.strength
    take_losses(world, 1)
