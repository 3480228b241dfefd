"""Filling in what a scenario leaves to be worked out from the rest of it."""

from typing import TypeVar

from ...engine.codes import NONE
from ..boards.grids import Layers
from ..boards.maps import board_of
from ..boards.squares import SquareBoard
from ..format.schema import CitySpec, ScenarioSpec, UnitSpec
from .deployment import Deployment, place_of
from .harbours import harbours_of

Entry = TypeVar("Entry", CitySpec, UnitSpec)
INDUSTRY_PER_SUPPLY = 0.1


def resolved(spec: ScenarioSpec, layers: Layers) -> ScenarioSpec:
    """Everything gets its cell, whatever is a nation's gets its side, and every city its industry."""
    board, commanders = board_of(spec.map, layers), {nation.name: nation.side for nation in spec.nations}
    cities = [_resolved_city(spec, city, layers, board) for city in spec.cities]
    cities, units = _with_sides(cities, commanders), _with_sides(spec.units, commanders)
    spec = spec.model_copy(update={"cities": cities, "units": units})
    deployment = Deployment(spec, layers, board, harbours_of(layers, cities))
    return spec.model_copy(update={"units": deployment.units()})


def _with_sides(entries: list[Entry], commanders: dict[str, str | None]) -> list[Entry]:
    return [
        each.model_copy(update={"side": commanders[each.nation]}) if each.nation else each for each in entries
    ]


def _resolved_city(spec: ScenarioSpec, city: CitySpec, layers: Layers, board: SquareBoard) -> CitySpec:
    """One with neither side nor nation is the nation's in whose homeland it stands."""
    cell, nation = place_of(f"cities.{city.name}", city, board, {}), city.nation
    is_on_map = cell is not None and 0 <= cell[0] < board.rows and 0 <= cell[1] < board.columns
    if nation is None and city.side is None and is_on_map and layers.nation[cell] != NONE:
        nation = spec.nations[layers.nation[cell]].name
    industry = city.supply * INDUSTRY_PER_SUPPLY if city.industry is None else city.industry
    return city.model_copy(update={"at": cell and list(cell), "nation": nation, "industry": industry})
