"""A scenario on a window of the world: its ground, nations and cities come from the atlas."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from ...engine.codes import NONE
from ..atlas import load_atlas
from ..errors import BadKeyError
from ..format.overrides import entry_name
from ..format.reading import Document
from ..format.schema import GRID_KEYS, MAX_NATIONS, NationSpec, ScenarioSpec
from .gazetteer import with_cities
from .globe import CELL_KM, GlobeBoard
from .grids import Layers


def with_entries_for(document: Document, overrides: Mapping[str, Any]) -> Document:
    """Give an entry to each city and nation that only an override names. It is checked like any other."""
    if not (overrides and isinstance(document.get("map"), dict) and "world" in document["map"]):
        return document
    for table in ("cities", "nations"):
        if isinstance(entries := document.get(table, []), list):
            paths = [key.removeprefix(f"{table}.") for key in overrides if key.startswith(f"{table}.")]
            named = {
                path.partition(".influence.")[0] if ".influence." in path else path.rpartition(".")[0]
                for path in paths
            }
            missing = sorted(named - set(map(entry_name, entries)) - {""})
            document = document | {table: entries + [{"name": name} for name in missing]}
    return document


def with_countries_and_cities(spec: ScenarioSpec) -> ScenarioSpec:
    """Add the nations that the sides name, and on the world every other nation and city in the window."""
    spec = spec.model_copy(update={"nations": _commanded_nations(spec)})
    if (world := spec.map.world) is None:
        return spec
    _check_map(spec)
    board = GlobeBoard.of(world)
    return with_cities(spec.model_copy(update={"nations": _with_neutrals(spec.nations, board)}), world, board)


def world_layers(spec: ScenarioSpec) -> Layers:
    """A country is its own nation's if it is named as one, and otherwise its sovereign's."""
    assert spec.map.world is not None
    atlas, board = load_atlas(), GlobeBoard.of(spec.map.world)
    nations = {nation.name: index for index, nation in enumerate(spec.nations)}
    sides = {side.name: index for index, side in enumerate(spec.sides)}
    nation_of = [nations.get(each.name, nations.get(each.sovereign, NONE)) for each in atlas.countries]
    side_of = [sides.get(nation.side or "", NONE) for nation in spec.nations]
    # Each table ends with an entry for NONE.
    nation = np.array([*nation_of, NONE], np.int8)[board.cut(np.where(atlas.land, atlas.country, NONE))]
    ground = map(board.cut, (atlas.terrain, atlas.rivers, atlas.transport, atlas.canals))
    terrain, rivers, transport, canals = ground
    return Layers(terrain, rivers, transport, canals, np.array([*side_of, NONE], np.int8)[nation], nation)


def _check_map(spec: ScenarioSpec) -> None:
    for key in GRID_KEYS:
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
    indices = np.unique(board.cut(atlas.country)[board.cut(atlas.land)])
    present = [atlas.countries[index] for index in indices if index != NONE]
    here = sorted({name for country in present for name in (country.name, country.sovereign)})
    for nation in nations:
        is_commanded_country = nation.side and any(country.name == nation.name for country in atlas.countries)
        if nation.name not in here and not is_commanded_country:
            key = f"sides.{nation.side}.nations" if nation.side else f"nations.{nation.name}"
            raise BadKeyError(
                key, f"no country in the window is called {nation.name!r}; it has {', '.join(here)}"
            )
    others = {country.sovereign for country in present if country.name not in named} - named
    return _within_limit(nations + [NationSpec(name=name) for name in sorted(others)])


def _within_limit(nations: list[NationSpec]) -> list[NationSpec]:
    if len(nations) > MAX_NATIONS:
        raise BadKeyError("nations", f"{len(nations)} in all is more than the limit of {MAX_NATIONS} nations")
    return nations
