"""A scenario on a window of the world: its ground, nations and cities come from the atlas."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from ..engine.codes import NONE, Terrain
from .atlas import City, find_city, load_atlas
from .errors import BadKeyError, suggestion
from .globe import CELL_KM, GlobeBoard
from .grids import Layers
from .overrides import entry_name
from .reading import Document
from .schema import MAX_NATIONS, CitySpec, NationSpec, ScenarioSpec, WorldSpec

_DRAWING_KEYS = ("terrain", "owner", "rivers", "transport", "canals", "generator", "rows", "columns")


def with_entries_for(document: Document, overrides: Mapping[str, Any]) -> Document:
    """Give an entry to each of the atlas's cities and nations that only an override names."""
    if not (isinstance(overrides, Mapping) and overrides and "world" in _table(document.get("map"))):
        return document
    atlas, keys = load_atlas(), list(map(str, overrides))
    for table, known in (("cities", atlas.cities), ("nations", atlas.countries)):
        if isinstance(entries := document.get(table, []), list):
            named = {
                each.name for each in known if any(key.startswith(f"{table}.{each.name}.") for key in keys)
            }
            missing = sorted(named - set(map(entry_name, entries)))
            document = document | {table: entries + [{"name": name} for name in missing]}
    return document


def with_countries_and_cities(spec: ScenarioSpec) -> ScenarioSpec:
    """Add the nations that the sides name, and on the world every other nation and city in the window."""
    nations = _commanded_nations(spec)
    if spec.map.world is None:
        return spec.model_copy(update={"nations": nations})
    _check_map(spec)
    board = GlobeBoard.of(spec.map.world)
    changes = {"nations": _with_neutrals(nations, board), "cities": _with_cities(spec, spec.map.world, board)}
    return spec.model_copy(update=changes)


def world_layers(spec: ScenarioSpec) -> Layers:
    """A country is its own nation's if it is named as one, and otherwise its sovereign's."""
    assert spec.map.world is not None
    atlas, board = load_atlas(), GlobeBoard.of(spec.map.world)
    nations = {nation.name: index for index, nation in enumerate(spec.nations)}
    sides = {side.name: index for index, side in enumerate(spec.sides)}
    # Each table ends with an entry for NONE.
    nation_of = [nations.get(each.name, nations.get(each.sovereign, NONE)) for each in atlas.countries] + [
        NONE
    ]
    side_of = [sides.get(nation.side or "", NONE) for nation in spec.nations] + [NONE]
    nation = np.array(nation_of, np.int8)[np.where(board.cut(atlas.land), board.cut(atlas.country), NONE)]
    ground = (board.cut(layer) for layer in (atlas.terrain, atlas.rivers, atlas.transport, atlas.canals))
    terrain, rivers, transport, canals = ground
    return Layers(terrain, rivers, transport, canals, np.array(side_of, np.int8)[nation], nation)


def _table(value: object) -> Mapping[str, Any]:
    return value if isinstance(value, dict) else {}


def _check_map(spec: ScenarioSpec) -> None:
    for key in _DRAWING_KEYS:
        if getattr(spec.map, key) is not None:
            raise BadKeyError(f"map.{key}", "a window on the world cannot also be drawn or generated")
    if spec.map.cell_km != CELL_KM:
        raise BadKeyError("map.cell_km", f"the world's cells are {CELL_KM:.0f} km tall")


def _commanded_nations(spec: ScenarioSpec) -> list[NationSpec]:
    nations = list(spec.nations)
    for side in sorted(spec.sides, key=lambda side: side.name):
        for name in side.nations:
            index = next((n for n, nation in enumerate(nations) if nation.name == name), len(nations))
            nation = nations[index] if index < len(nations) else NationSpec(name=name)
            if nation.side not in (None, side.name):
                raise BadKeyError(f"sides.{side.name}.nations", f"{nation.side!r} already commands {name!r}")
            nations[index : index + 1] = [nation.model_copy(update={"side": side.name})]
    return _within_limit(nations)


def _with_neutrals(nations: list[NationSpec], board: GlobeBoard) -> list[NationSpec]:
    atlas, named = load_atlas(), {nation.name for nation in nations}
    known = [country.name for country in atlas.countries]
    for name in sorted(named - set(known)):
        raise BadKeyError(f"nations.{name}", f"the world has no such country{suggestion(name, known)}")
    present = (
        atlas.countries[index]
        for index in np.unique(board.cut(atlas.country)[board.cut(atlas.land)])
        if index != NONE
    )
    others = {country.sovereign for country in present if country.name not in named} - named
    return _within_limit(nations + [NationSpec(name=name) for name in sorted(others)])


def _within_limit(nations: list[NationSpec]) -> list[NationSpec]:
    if len(nations) > MAX_NATIONS:
        raise BadKeyError("nations", f"{len(nations)} in all is more than the limit of {MAX_NATIONS} nations")
    return nations


def _with_cities(spec: ScenarioSpec, world: WorldSpec, board: GlobeBoard) -> list[CitySpec]:
    """An entry with no place of its own changes the atlas's city. One with a place displaces any there."""
    atlas, cities, changed = load_atlas(), [], set()
    for entry in spec.cities:
        if entry.at is None and entry.lat is None and entry.lon is None:
            city = atlas_city(f"cities.{entry.name}", entry.name, board)
            changed.add(city.name)
            entry = _as_spec(city, world, board).model_copy(update=entry.model_dump(exclude_unset=True))
        cities.append(entry)
    taken = changed | {city.name for city in cities}
    sites = {city.cell or _cell_of(city, board) for city in cities} | {None}
    wanted = (city for city in atlas.cities if city.size >= world.smallest_city and city.name not in taken)
    shown = (city for city in wanted if board.local(city.row, city.column) not in sites)
    return cities + [_as_spec(city, world, board) for city in shown]


def atlas_city(key: str, name: str, board: GlobeBoard) -> City:
    try:
        city = find_city(load_atlas(), name)
    except ValueError as error:
        raise BadKeyError(key, str(error)) from None
    if board.local(city.row, city.column) is None:
        raise BadKeyError(key, f"{city.name} is outside the map's window on the world")
    return city


def _cell_of(city: CitySpec, board: GlobeBoard) -> tuple[int, int] | None:
    """A fault in its coordinates is reported later, with those of the units."""
    try:
        return None if city.lat is None or city.lon is None else board.cell_at(city.lat, city.lon)
    except ValueError:
        return None


def _as_spec(city: City, world: WorldSpec, board: GlobeBoard) -> CitySpec:
    """Its worth grows with the square root of its size, so that towns count too."""
    row, column = board.local(city.row, city.column) or (0, 0)
    scale, terrain = math.sqrt(city.size / 1000), load_atlas().terrain
    around = ((city.row + south, city.column + east) for south in (-1, 0, 1) for east in (-1, 0, 1))
    has_sea = city.port and any(
        board.local(*cell) and terrain[cell[0], cell[1] % terrain.shape[1]] == Terrain.SEA for cell in around
    )
    return CitySpec.model_construct(
        name=city.name,
        at=[row, column],
        supply=round(world.city_supply * scale, 1),
        points=round(world.city_points * scale),
        port=has_sea,
    )
