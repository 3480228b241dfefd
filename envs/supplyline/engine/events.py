"""The log of what happened in a turn."""

from .codes import NONE, EventKind, Reason
from .jit import inlined
from .state import Unit, World


def most_events(units: int, slots: int, ticks: int) -> int:
    """Room for a turn's log: no unit can cause a dozen events in one tick, nor outside the ticks."""
    return units * 12 * (ticks + 1) + slots


@inlined
def log(world: World, kind: EventKind, unit: Unit, cell: int, reason: Reason) -> None:
    _append(world, kind, reason, unit.side, unit.index, cell)
    if unit.queued > 0:
        world.events[world.status.events - 1].mission = world.tasks[unit.index, 0].mission


@inlined
def felt_by(world: World, alliance: int) -> None:
    """Let the victim of the latest event know of it, whatever it could see."""
    world.events[world.status.events - 1].felt_by = alliance


@inlined
def log_masked_choice(world: World, side: int, unit: int) -> None:
    _append(world, EventKind.ORDER_REJECTED, Reason.MASKED, side, unit, NONE)


@inlined
def log_blocked(world: World, unit: Unit, cell: int, reason: Reason) -> None:
    """Report a hold-up once, not in every tick that it lasts."""
    if not unit.was_blocked:
        unit.was_blocked = True
        log(world, EventKind.BLOCKED, unit, cell, reason)


@inlined
def _append(world: World, kind: EventKind, reason: Reason, side: int, unit: int, cell: int) -> None:
    event = world.events[world.status.events]
    world.status.events += 1
    event.kind, event.reason, event.tick = kind.value, reason.value, world.status.tick
    event.side, event.unit, event.cell = side, unit, cell
    event.mission = event.felt_by = NONE
