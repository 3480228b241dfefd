"""The log of what happened in a turn."""

from .codes import NONE, EventKind, Reason
from .jit import inlined, spliced
from .records import Table
from .state import Event, Status, Unit, World


def most_events(units: int, slots: int, ticks: int) -> int:
    """Room for a turn's log: no unit can cause a dozen events in one tick, nor outside the ticks."""
    return units * 12 * (ticks + 1) + slots


@inlined
def log(world: World, kind: EventKind, unit: Unit, cell: int, reason: Reason) -> None:
    mission = world.tasks[unit.index, 0].mission if unit.queued > 0 else NONE
    event = new_event(world.events, world.status, kind, reason)
    event.side = unit.side
    event.unit = unit.index
    event.cell = cell
    event.mission = mission


@spliced
def new_event(events: Table[Event], status: Status, kind: EventKind, reason: Reason) -> Event:
    event = events[status.events]
    status.events += 1
    event.kind = kind.value
    event.reason = reason.value
    event.tick = status.tick
    return event


@inlined
def log_blocked(world: World, unit: Unit, cell: int, reason: Reason) -> None:
    """Report a hold-up once, not in every tick that it lasts."""
    if not unit.was_blocked:
        unit.was_blocked = True
        log(world, EventKind.BLOCKED, unit, cell, reason)
