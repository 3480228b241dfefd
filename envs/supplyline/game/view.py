"""One side's knowledge of a game."""

import itertools
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..engine.records import Array
from ..scenario import Cell
from ..scenario.schema import ScenarioSpec
from .arena import Arena
from .events import Event, events_seen
from .reports import (
    SupplyReport,
    report_cities,
    report_contacts,
    report_map,
    report_units,
    side_name,
    supply_map,
)


class Knowledge(NamedTuple):
    """The raw part of a view, from which `Game.from_view` rebuilds a game."""

    setting: ScenarioSpec  # with no units in it
    owners: Array
    in_sight: Array
    seat: tuple[int, ...]
    progress: dict[str, Array]  # for each unit of the alliance: the rest of its state
    routes: dict[str, list[tuple[bool, Array]]]
    ending: tuple[int, ...]


PROGRESS_FIELDS = ("heading", "progress", "came_from", "retreated", "fought", "ration")
SEAT_FIELDS = ("south_sign", "east_sign", "seat")
ENDING_FIELDS = ("done", "winner", "leaders")


class View:
    """All that a side may know, copied out of the game: nothing in it leads back to the true state.

    `units` are the side's own, disbanded ones included, in slot order; `allies` are its allies' units.
    `standing` names the sides that are not out of the game.
    """

    def __init__(
        self, arena: Arena, game: int, side: str, observation: dict[str, Array], rejections: Sequence[Event]
    ) -> None:
        scenario, worlds = arena.scenario, arena.worlds
        index = scenario.side_index(side)
        alliance = int(worlds.sides["alliance"][game, index])
        friends = np.flatnonzero(worlds.units["alliance"][game] == alliance).tolist()
        reports = report_units(arena, game, friends)

        self.side = side
        self.turn = int(worlds.status["turn"][game])
        self.turns = scenario.turns
        self.observation = {key: array.copy() for key, array in observation.items()}
        self.events = (
            *(event for event in rejections if event.side == side),
            *events_seen(arena, game, index),
        )
        self.units = tuple(unit for unit in reports if unit.side == side)
        self.allies = tuple(unit for unit in reports if unit.side != side)
        self.contacts = report_contacts(arena, game, alliance)
        self.cities = report_cities(arena, game, worlds.known_owners[game, alliance])
        self.map = report_map(arena, game)
        self.rules = scenario.spec.rules
        self.unit_types = dict(scenario.spec.unit_types)
        self.sides = scenario.sides
        self.standing = tuple(itertools.compress(scenario.sides, ~worlds.sides["out"][game]))
        self.alliance_of = dict(scenario.alliance_of)

        self._board = scenario.board
        self._supply = supply_map(arena, game, alliance)
        self._knowledge = _knowledge(arena, game, index, friends)

    def __repr__(self) -> str:
        return f"<View of {self.side!r} at turn {self.turn}>"

    def owner(self, cell: Cell) -> str | None:
        """The side last known to own the cell. Whether it is our own is always known."""
        return side_name(self.sides, self._knowledge.owners[self._board.index(cell)])

    def supply_at(self, cell: Cell) -> SupplyReport:
        return SupplyReport(*self._supply[self._board.index(cell)].tolist())

    def sees(self, cell: Cell) -> bool:
        """Whether the cell is in sight now."""
        return bool(self._knowledge.in_sight[self._board.index(cell)])


def _knowledge(arena: Arena, game: int, side: int, friends: list[int]) -> Knowledge:
    scenario, worlds = arena.scenario, arena.worlds
    sides, units = worlds.sides[game], worlds.units[game]
    alliance = int(sides["alliance"][side])
    ids = [scenario.spec.units[unit].id for unit in friends]
    progress = np.stack([units[field][friends] for field in PROGRESS_FIELDS], axis=1)
    return Knowledge(
        setting=scenario.spec.model_copy(update={"units": []}),
        owners=worlds.known_owners[game, alliance].copy(),
        in_sight=worlds.cells["watchers"][game] >> alliance & 1 == 1,
        seat=tuple(int(sides[field][side]) for field in SEAT_FIELDS),
        progress=dict(zip(ids, progress, strict=True)),
        routes={name: routes_ahead(arena, game, unit) for name, unit in zip(ids, friends, strict=True)},
        ending=tuple(int(worlds.status[field][game]) for field in ENDING_FIELDS),
    )


def routes_ahead(arena: Arena, game: int, unit: int) -> list[tuple[bool, Array]]:
    """For each queued mission: whether its route was dictated, and the cells of it still to go."""
    tasks = arena.worlds.tasks[game, unit, : arena.worlds.units["queued"][game, unit]]
    return [(bool(task["exact"]), task["route"][task["step"] : task["length"]].copy()) for task in tasks]
