"""Snapshots of the things in a game. None of them changes when the game goes on."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..engine.codes import FULL, NONE, POINT, Mission, Terrain, Tier
from ..engine.records import Array
from ..scenario import Cell, Scenario
from .arena import Arena
from .orders import Order


class UnitReport(NamedTuple):
    """A unit. The five attributes run from 0 to 100; `slot` is its place in its side's action."""

    id: str
    side: str
    type: str
    slot: int
    cell: Cell
    alive: bool
    strength: float
    supply: float
    morale: float
    experience: float
    entrenchment: float
    missions: tuple[Order, ...]


class ContactReport(NamedTuple):
    """An enemy unit as it was last seen, `age` turns ago."""

    id: str
    side: str
    type: str
    cell: Cell
    age: int
    strength: float
    supply: float
    entrenchment: float


class CityReport(NamedTuple):
    name: str
    cell: Cell
    side: str | None
    supply: float
    points: int


class SupplyReport(NamedTuple):
    """The percentage of a network's supply that gets to a cell, and how much that comes to."""

    percent: float
    amount: float


@dataclass(frozen=True, eq=False)
class MapReport:
    """The ground, as arrays shaped (rows, columns). `terrain` holds indices into `TERRAINS`."""

    TERRAINS = tuple(terrain.label for terrain in Terrain)

    terrain: Array
    rivers: Array
    transport: Array


def report_units(arena: Arena, game: int, indices: Iterable[int]) -> tuple[UnitReport, ...]:
    scenario, indices = arena.scenario, list(indices)
    units = arena.worlds.units[game][indices]
    fields = ("slot", "cell", "alive", "queued", "strength", "morale", "experience", "entrenchment")
    columns = [units[name].tolist() for name in fields] + [
        (100 * units["stock"] / units["capacity"]).tolist()
    ]
    reports = []
    for index, slot, cell, alive, queued, *attributes, supply in zip(indices, *columns, strict=True):
        spec = scenario.spec.units[index]
        strength, morale, experience, entrenchment = (value / POINT for value in attributes)
        missions = tuple(
            _as_order(scenario, spec.id, arena.worlds.tasks[game, index, n]) for n in range(queued)
        )
        condition = strength, supply, morale, experience, entrenchment
        reports.append(
            UnitReport(
                spec.id, spec.side, spec.type, slot, scenario.board.cell(cell), alive, *condition, missions
            )
        )
    return tuple(reports)


def report_contacts(arena: Arena, game: int, alliance: int) -> tuple[ContactReport, ...]:
    """Sorted by id, so that their order says nothing of the enemy's order of battle."""
    scenario, contacts = arena.scenario, arena.worlds.contacts[game, alliance]
    turn = int(arena.worlds.status["turn"][game])
    indices = np.flatnonzero(contacts["cell"] != NONE)
    columns = (
        contacts[name][indices].tolist() for name in ("cell", "turn", "strength", "supply", "entrenchment")
    )
    reports = []
    for index, cell, seen, *attributes in zip(indices.tolist(), *columns, strict=True):
        spec, condition = scenario.spec.units[index], (value / POINT for value in attributes)
        reports.append(
            ContactReport(spec.id, spec.side, spec.type, scenario.board.cell(cell), turn - seen, *condition)
        )
    return tuple(sorted(reports))


def report_cities(arena: Arena, game: int, owners: Array) -> tuple[CityReport, ...]:
    scenario, cells = arena.scenario, arena.worlds.cities["cell"][game].tolist()
    return tuple(
        CityReport(
            city.name,
            scenario.board.cell(cell),
            side_name(scenario.sides, owners[cell]),
            city.supply,
            city.points,
        )
        for city, cell in zip(scenario.spec.cities, cells, strict=True)
    )


def report_map(arena: Arena, game: int) -> MapReport:
    board, cells = arena.scenario.board, arena.worlds.cells[game]
    layers = (
        cells[name].reshape(board.rows, board.columns).copy() for name in ("terrain", "river", "transport")
    )
    return MapReport(*layers)


def supply_map(arena: Arena, game: int, alliance: int, where: slice = slice(None)) -> Array:
    """The percent and amount of an alliance's supply in each cell, shaped (cells, 2)."""
    cells, depots = arena.worlds.cells[game, where], arena.worlds.depots[game]
    ours = cells["controller"] == alliance
    supply = np.zeros((len(cells), 2))
    if not arena.scenario.spec.rules.supply:
        supply[ours] = 100.0, np.inf
        return supply
    roots = depots["parent"]
    while (roots[roots] != roots).any():
        roots = roots[roots]
    for tier in Tier:
        pool = depots["pool"][roots[cells["depot"][:, tier]]]
        share = cells["reach"][:, tier] / FULL * (ours & (pool > 0))
        supply[:, 0] = np.maximum(supply[:, 0], 100 * share)
        supply[:, 1] += share * pool / POINT
    return supply


def side_name(sides: tuple[str, ...], index: int) -> str | None:
    return None if index == NONE else sides[index]


def _as_order(scenario: Scenario, unit: str, task: Array) -> Order:
    target = None if task["target"] == NONE else scenario.board.cell(task["target"])
    return Order(unit, Mission(task["mission"]).label, target)
