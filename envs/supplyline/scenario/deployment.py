"""Finding the cell for whatever is placed by coordinates, by a city's name, or as one of a count."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from ..engine.codes import NONE
from ..engine.records import Array
from .boards import Cell, SquareBoard
from .errors import BadKeyError, suggestion
from .globe import GlobeBoard
from .grids import Layers
from .schema import CitySpec, Placed, ScenarioSpec, UnitSpec
from .theatre import atlas_city

NUDGE = 2  # how many cells a single unit may be moved, as coasts and borders are only as fine as the grid


def place_of(key: str, entry: Placed, board: SquareBoard, cities: dict[str, CitySpec]) -> Cell | None:
    if entry.lat is not None or entry.lon is not None:
        return _cell_at(key, entry, board)
    if not isinstance(entry.at, str):
        return entry.cell
    if entry.at in cities:
        return cities[entry.at].cell
    if isinstance(board, GlobeBoard):
        city = atlas_city(f"{key}.at", entry.at, board)
        return board.local(city.row, city.column)
    raise BadKeyError(f"{key}.at", f"unknown city {entry.at!r}{suggestion(entry.at, cities)}")


def _cell_at(key: str, entry: Placed, board: SquareBoard) -> Cell:
    if entry.lat is None or entry.lon is None or entry.at is not None:
        raise BadKeyError(f"{key}.lat", "give both lat and lon, or else at")
    if not isinstance(board, GlobeBoard):
        raise BadKeyError(f"{key}.lat", "coordinates need a map that is a window on the world")
    try:
        return board.cell_at(entry.lat, entry.lon)
    except ValueError as error:
        raise BadKeyError(f"{key}.lat", str(error)) from None


class Deployment:
    """Units at exact cells stand where they are put. The rest go, by id, to the nearest that suits."""

    def __init__(
        self, spec: ScenarioSpec, layers: Layers, board: SquareBoard, harbours: dict[Cell, Cell]
    ) -> None:
        self._spec, self._layers, self._board, self._harbours = spec, layers, board, harbours
        self._cities = {city.name: city for city in spec.cities}
        self._alliances = {side.name: side.alliance or side.name for side in spec.sides}
        self._surplus = _surplus_of(spec)
        self._heights: Counter[Cell] = Counter()
        self._holders: dict[Cell, str | None] = {}

    def units(self) -> list[UnitSpec]:
        entries = self._spec.units
        order = sorted(
            range(len(entries)),
            key=lambda n: (not self._is_exact(entries[n]), entries[n].count > 1, entries[n].id),
        )
        placed = {index: self._place(entries[index]) for index in order}
        return [unit for index in range(len(entries)) for unit in placed[index]]

    def _place(self, entry: UnitSpec) -> list[UnitSpec]:
        key, afloat = f"units.{entry.id}", self._spec.unit_types[entry.type].afloat
        centre = place_of(key, entry, self._board, self._cities)
        if centre is None:
            return [entry.model_copy(update={"id": name, "count": 1}) for name in entry.ids]
        centre = self._harbours.get(centre, centre) if afloat else centre
        cells = [centre] if self._is_exact(entry) else self._room_around(key, entry, centre, afloat)
        self._heights.update(cells)
        self._holders.update(dict.fromkeys(cells, self._flag_of(entry)))
        changes = {"count": 1, "lat": None, "lon": None}
        return [
            entry.model_copy(update=changes | {"id": name, "at": list(cell)})
            for name, cell in zip(entry.ids, cells, strict=True)
        ]

    def _is_exact(self, unit: UnitSpec) -> bool:
        return unit.cell is not None and unit.count == 1 and unit.id not in self._surplus

    def _flag_of(self, unit: UnitSpec) -> str | None:
        return self._alliances[unit.side] if unit.side else unit.nation

    def _room_around(self, key: str, unit: UnitSpec, centre: Cell, afloat: bool) -> list[Cell]:
        """A single unit may join a stack. A count spreads out, and stacks only as it runs short of cells."""
        reach = NUDGE + (0 if unit.count == 1 else int(np.sqrt(unit.count)) + 1)
        flag, limit = self._flag_of(unit), self._spec.rules.stack_limit
        cells = [
            cell
            for cell in self._nearest(centre, reach, unit, afloat)
            if self._holders.get(cell, flag) == flag
        ]
        places = [
            (height * (unit.count > 1), n)
            for n, cell in enumerate(cells)
            for height in range(self._heights[cell], limit)
        ]
        if len(places) < unit.count:
            ground = "sea" if afloat else "land of its own"
            raise BadKeyError(
                f"{key}.at", f"there is not enough {ground} with room within {reach} cells of {list(centre)}"
            )
        return [cells[n] for _, n in sorted(places)[: unit.count]]

    def _nearest(self, centre: Cell, reach: int, unit: UnitSpec, afloat: bool) -> Iterator[Cell]:
        board = self._board
        south, east = np.mgrid[-reach : reach + 1, -reach : reach + 1].reshape(2, -1)
        rows, columns = (
            centre[0] + south,
            (centre[1] + east) % board.columns if board.wraps else centre[1] + east,
        )
        order = np.argsort(np.hypot(south, east * board.widths(np.array(centre[:1]))), kind="stable")
        order = order[((rows >= 0) & (rows < board.rows) & (columns >= 0) & (columns < board.columns))[order]]
        rows, columns = rows[order], columns[order]
        suits = self._suits(unit, afloat, (rows, columns))
        return zip(rows[suits].tolist(), columns[suits].tolist(), strict=True)

    def _suits(self, unit: UnitSpec, afloat: bool, cells: tuple[Array, Array]) -> Array:
        layers = self._layers
        if afloat:
            return layers.water[cells] & ~layers.land[cells]
        if unit.side is None:
            return layers.nation[cells] == [nation.name for nation in self._spec.nations].index(
                str(unit.nation)
            )
        if layers.owner is None:
            return layers.land[cells]
        friends = [
            n for n, side in enumerate(self._spec.sides) if self._alliances[side.name] == self._flag_of(unit)
        ]
        is_open = (layers.owner[cells] == NONE) & (layers.nation[cells] == NONE)
        return layers.land[cells] & (np.isin(layers.owner[cells], friends) | is_open)


def _surplus_of(spec: ScenarioSpec) -> set[str]:
    """Troops that were stacked for another rule spread out under `initiative`. Stacked pods are a mistake."""
    troops = [unit for unit in spec.units if unit.type != "pod" and spec.rules.movement == "initiative"]
    first: dict[tuple[Cell | None, str | None], str] = {}
    return {
        unit.id
        for unit in sorted(troops, key=lambda unit: unit.id)
        if unit.count == 1 and first.setdefault((unit.cell, unit.side), unit.id) != unit.id
    }
