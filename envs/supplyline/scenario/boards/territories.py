"""A board of named territories. To the rest of a scenario it is one row of cells, sorted by name."""

import math
import unicodedata
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar

import numpy as np

from ...engine.codes import CELL, DIRECTIONS, NONE, Terrain
from ...engine.records import Array
from ...messages import brief, suggestion
from ..errors import BadKeyError
from ..format.checks import check_known, check_unique
from ..format.schema import MAX_MAP_SIDE, CitySpec, MapSpec, Placed, ScenarioSpec, TerritorySpec
from .graphs import Edge, hops_between, neighbour_table, rough_places
from .grids import Layers
from .squares import SEAT_SIGNS, SquareBoard, unlinked

Entry = TypeVar("Entry", bound=Placed)

LONGEST_LINK = 30  # in cells: routes and supply count a higher leave cost as this much
TIE_BREAK_SCALE = 100


@dataclass(frozen=True)
class TerritoryBoard(SquareBoard):
    names: tuple[str, ...]
    borders: tuple[Edge, ...]
    leave_costs: tuple[int, ...]
    drawn_at: tuple[tuple[int, ...], ...]  # empty unless the scenario places every territory

    @classmethod
    def of(cls, spec: MapSpec) -> "TerritoryBoard":
        """The territories must have been put in order, and given their leave costs."""
        indices = {each.name: index for index, each in enumerate(spec.territories)}
        pairs = [(indices[each.name], indices[other]) for each in spec.territories for other in each.borders]
        drawn_at = tuple(tuple(each.at) for each in spec.territories if each.at)
        return cls(
            rows=1,
            columns=len(indices),
            cell_km=spec.cell_km,
            names=tuple(indices),
            borders=tuple(sorted({(min(pair), max(pair)) for pair in pairs})),
            leave_costs=tuple(each.leave_cost or 0 for each in spec.territories),
            drawn_at=drawn_at if len(drawn_at) == len(indices) else (),
        )

    @cached_property
    def _indices(self) -> dict[str, int]:
        return {name: index for index, name in enumerate(self.names)}

    def index(self, cell: Any) -> int:
        if not isinstance(cell, str):
            raise ValueError(f"on this board a cell is a territory's name, not {brief(cell)}")
        name = unicodedata.normalize("NFC", cell)
        if name not in self._indices:
            raise ValueError(f"unknown territory {brief(cell)}{suggestion(name, self.names)}")
        return self._indices[name]

    def cell(self, index: int) -> Any:
        return self.names[index]

    def cells(self, indices: Array) -> list[Any]:
        return [self.names[index] for index in indices]

    def km_along(self, route: Array) -> float:
        return self.cell_km * (len(route) - 1)

    def links(self) -> Array:
        links, neighbours = unlinked(self.cell_count), neighbour_table(self.cell_count, self.borders)
        links["cell"] = np.where(neighbours == NONE, links["cell"], neighbours)
        places = self.places()
        south, east = (places[axis][links["cell"]] - places[axis][:, None] for axis in ("south", "east"))
        # Routes that cost the same are told apart by their drawn length, so that no name is favoured.
        tie_break = np.sqrt(south**2 + east**2).astype(int) // TIE_BREAK_SCALE
        links["length"] = CELL * np.clip(self.leave_costs, 1, LONGEST_LINK)[:, None] + tie_break
        return links

    def places(self) -> Array:
        """Each seat numbers the territories from its own corner of the drawing."""
        places = super().places()
        for seat, (south, east) in enumerate(SEAT_SIGNS):
            order = np.lexsort((east * places["east"], south * places["south"]))
            places["mirrored"][:, seat] = order.argsort()
        return places

    def compass(self) -> Array:
        return np.tile(np.arange(DIRECTIONS, dtype=np.uint8), (len(SEAT_SIGNS), 1))

    def _centres(self, row: Array, column: Array) -> tuple[Array, Array]:
        """Scaled so that no border is longer than a cell, which keeps straight lines shorter than routes."""
        places = np.array(self.drawn_at or rough_places(hops_between(self.cell_count, self.borders)))
        longest = max((int(((places[a] - places[b]) ** 2).sum()) for a, b in self.borders), default=0)
        scale = 2 * (math.isqrt(max(longest - 1, 0)) + 1)
        centred = 2 * places - places.min(axis=0) - places.max(axis=0)
        south, east = (np.sign(centred) * (np.abs(centred) * (CELL - 2) // scale)).T
        return south, east


def with_territories_numbered(spec: ScenarioSpec) -> ScenarioSpec:
    """Check the territories, and turn every `at` that names one into its row and column."""
    _check_territories(spec)
    territories = [
        each if each.leave_cost is not None else each.model_copy(update={"leave_cost": spec.rules.leave_cost})
        for each in sorted(spec.map.territories, key=lambda each: each.name)
    ]
    columns = {each.name: index for index, each in enumerate(territories)}
    cities = [_numbered(f"cities.{city.name}", city, columns) for city in spec.cities]
    columns = {city.name: city.cell[1] for city in cities if city.cell} | columns
    units = [
        _numbered(f"units.{entry.id}", entry, columns).model_copy(update={"id": name, "count": 1})
        for entry in spec.units
        for name in entry.ids
    ]
    board = spec.map.model_copy(update={"territories": territories})
    return spec.model_copy(update={"map": board, "cities": cities, "units": units})


def territory_layers(spec: ScenarioSpec) -> Layers:
    sides = {None: NONE} | {side.name: index for index, side in enumerate(spec.sides)}
    terrain = np.array([[Terrain[each.terrain.upper()] for each in spec.map.territories]], np.int8)
    owner = np.array([[sides[each.side] for each in spec.map.territories]], np.int8)
    nothing = np.zeros(terrain.shape, bool)
    return Layers(terrain, nothing, nothing, nothing, owner, np.full_like(owner, NONE))


def _numbered(key: str, entry: Entry, columns: dict[str, int]) -> Entry:
    """A city that does not say where it is lies in the territory of the same name."""
    name = entry.name if entry.at is None and isinstance(entry, CitySpec) else entry.at
    if not isinstance(name, str):
        raise BadKeyError(f"{key}.at", f"on this board it must be a territory's name, not {brief(name)}")
    check_known(f"{key}.at", name.strip(), columns, "territory")
    return entry.model_copy(update={"at": [0, columns[name.strip()]]})


def _check_territories(spec: ScenarioSpec) -> None:
    territories = spec.map.territories
    if not territories:
        raise BadKeyError("map.territories", f"needs from 1 to {MAX_MAP_SIDE} territories")
    names = check_unique("map.territories", (each.name for each in territories))
    neighbours = {name: set[str]() for name in names}
    for each in territories:
        _check_territory(each, neighbours, [side.name for side in spec.sides])
    for name, others in neighbours.items():
        if len(others) > DIRECTIONS:
            cause = f"{len(others)} borders is more than the limit of {DIRECTIONS} for one territory"
            raise BadKeyError(f"map.territories.{name}.borders", cause)


def _check_territory(territory: TerritorySpec, neighbours: dict[str, set[str]], sides: list[str]) -> None:
    """A border need be listed at only one of its ends, and is noted in `neighbours` at both."""
    key = f"map.territories.{territory.name}"
    if territory.side is not None:
        check_known(f"{key}.side", territory.side, sides, "side")
    for other in territory.borders:
        check_known(f"{key}.borders", other, neighbours, "territory")
        if other == territory.name:
            raise BadKeyError(f"{key}.borders", "a territory cannot border itself")
        neighbours[territory.name].add(other)
        neighbours[other].add(territory.name)
