"""The events of a turn, and which of them a side gets to know."""

import datetime
from typing import NamedTuple

import numpy as np

from ..engine.codes import NONE, EventKind, Mission, Reason
from ..engine.records import Array
from ..scenario import Cell
from .arena import Arena

REASONS: dict[int, str] = {
    Reason.MASKED: "that choice is masked",
    Reason.QUEUE_FULL: "a unit can queue three missions at most",
    Reason.CANNOT_DRIVE: "this type of unit cannot drive",
    Reason.NEEDS_TARGET: "this mission needs a target or a path",
    Reason.TAKES_NO_TARGET: "this mission is carried out in place, and takes no target",
    Reason.IMPASSABLE: "the unit cannot enter that terrain",
    Reason.UNREACHABLE: "there is no route to the target",
    Reason.BROKEN_PATH: "each cell of a path must border the one before",
    Reason.CUT_CORNER: "a diagonal step needs both side cells to be passable",
    Reason.ENEMY: "an enemy is in the way",
    Reason.STACK_FULL: "the cell is at the stack limit",
    Reason.NO_WAY_BACK: "there is no way back",
    Reason.ATTACKING: "attacking",
    Reason.DEFENDING: "defending",
    Reason.LOSSES: "losses in combat",
    Reason.STARVATION: "lack of supply",
    Reason.MORALE: "a failed morale check",
}
_KINDS = [kind.label for kind in EventKind]
_MISSIONS = {mission.value: mission.label for mission in Mission}

# What an onlooker can tell of an enemy.
_OBSERVABLE = np.isin(
    list(EventKind),
    [EventKind.MOVED, EventKind.COMBAT, EventKind.DISLODGED, EventKind.DISBANDED, EventKind.CITY_CAPTURED],
)


class Event(NamedTuple):
    """Something that happened to a unit. `time` is in turns: the first turn runs from 0 to 1."""

    time: float
    kind: str
    unit: str | None
    cell: Cell | None
    reason: str | None
    side: str
    mission: str | None
    date: datetime.datetime | None


def all_events(arena: Arena, game: int) -> list[Event]:
    return _translate(arena, game, _log(arena, game))


def events_seen(arena: Arena, game: int, side: int) -> list[Event]:
    """Its alliance's events, what it felt, and what enemies did where it saw before and after the turn."""
    worlds, log = arena.worlds, _log(arena, game)
    alliances = worlds.sides["alliance"][game]
    alliance = alliances[side]
    cells = worlds.cells[game][log["cell"]]
    watched = (cells["watchers"] & cells["earlier_watchers"]) >> alliance & 1 == 1
    # An attack is logged at its target, which says nothing of whether the attacker was seen.
    contacts = worlds.contacts[game, alliance][log["unit"]]
    in_sight = (contacts["cell"] != NONE) & (contacts["turn"] == worlds.status["turn"][game])
    witnessed = _OBSERVABLE[log["kind"]] & watched & (in_sight | (log["reason"] != Reason.ATTACKING))
    witnessed |= log["felt_by"] == alliance
    ours = alliances[log["side"]] == alliance
    log = log.copy()
    log["mission"][~ours] = NONE
    log["reason"][~ours & (log["kind"] == EventKind.DISBANDED)] = Reason.NO_REASON
    return _translate(arena, game, log[ours | witnessed])


def _log(arena: Arena, game: int) -> Array:
    return arena.worlds.events[game, : arena.worlds.status["events"][game]]


def _translate(arena: Arena, game: int, log: Array) -> list[Event]:
    scenario, ticks = arena.scenario, arena.scenario.spec.rules.ticks
    start = int(arena.worlds.status["turn"][game]) - 1
    dates = [scenario.date_at(start + tick / ticks) for tick in range(ticks + 1)] if len(log) else []
    columns = (log[name].tolist() for name in ("tick", "kind", "unit", "cell", "reason", "side", "mission"))
    return [
        Event(
            time=start + tick / ticks,
            kind=_KINDS[kind],
            unit=None if unit == NONE else scenario.spec.units[unit].id,
            cell=None if cell == NONE else scenario.board.cell(cell),
            reason=REASONS.get(reason),
            side=scenario.sides[side],
            mission=_MISSIONS.get(mission),
            date=dates[tick],
        )
        for tick, kind, unit, cell, reason, side, mission in zip(*columns, strict=True)
    ]
