"""Checks that span several keys of a scenario: names, places and numbers that must agree."""

import datetime
from collections import Counter
from collections.abc import Collection, Iterable

from ..engine.codes import Terrain
from .errors import BadKeyError, suggestion
from .grids import Layers
from .schema import CitySpec, ScenarioSpec, UnitSpec

MOST_GENERATED_CITIES = 500  # each is spaced against all the others, at every restart


def check_names(spec: ScenarioSpec) -> None:
    sides = _unique("sides", (side.name for side in spec.sides))
    cities = _unique("cities", (city.name for city in spec.cities))
    _unique("units", (unit.id for unit in spec.units))
    if len({side.alliance or side.name for side in spec.sides}) < 2:
        raise BadKeyError("sides", "a scenario needs at least two sides that are not allies")
    for unit in spec.units:
        _known(f"units.{unit.id}.side", unit.side, sides, "side")
        _known(f"units.{unit.id}.type", unit.type, spec.unit_types, "unit type")
    for city in spec.cities:
        if city.side is not None:
            _known(f"cities.{city.name}.side", city.side, sides, "side")
    armed = {unit.side for unit in spec.units}
    for side in spec.sides:
        if side.name not in armed:
            raise BadKeyError(f"sides.{side.name}", "has no units; every side needs at least one")
        for objective in side.objectives:
            _known(f"sides.{side.name}.objectives", objective, cities, "city")


def check_calendar(spec: ScenarioSpec) -> None:
    if spec.start_date and spec.turns * spec.days_per_turn > (datetime.date.max - spec.start_date).days:
        raise BadKeyError("start_date", f"the last turn would fall after the year {datetime.MAXYEAR}")


def check_places(spec: ScenarioSpec, layers: Layers) -> None:
    """Check the cities and units of a drawn map."""
    alliance = {side.name: side.alliance or side.name for side in spec.sides}
    cities: dict[tuple[int, int], CitySpec] = {}
    for city in spec.cities:
        cell = _on_land(f"cities.{city.name}.at", city.at, layers)
        if (other := cities.setdefault(cell, city)) is not city:
            raise BadKeyError(f"cities.{city.name}.at", f"{other.name!r} is already at {city.at}")
        if city.port and not _on_coast(cell, layers):
            raise BadKeyError(f"cities.{city.name}.port", f"a port must border the sea; {city.at} does not")
    stacks: dict[tuple[int, int], list[UnitSpec]] = {}
    for unit in spec.units:
        key = f"units.{unit.id}.at"
        cell = _on_land(key, unit.at, layers)
        stack = stacks.setdefault(cell, [])
        stack.append(unit)
        if alliance[stack[0].side] != alliance[unit.side]:
            raise BadKeyError(key, f"its enemy {stack[0].id!r} is already at {unit.at}")
        if len(stack) > spec.rules.stack_limit:
            raise BadKeyError(key, f"{unit.at} would be over rules.stack_limit ({spec.rules.stack_limit})")


def check_generated(spec: ScenarioSpec, layers: Layers) -> None:
    """Check that the generator has pairs to mirror, and room for them."""
    if len(spec.sides) != 2:
        raise BadKeyError("sides", f"a mirrored map is for two sides, not {len(spec.sides)}")
    placed = [f"cities.{city.name}.at" for city in spec.cities if city.at is not None]
    placed += [f"units.{unit.id}.at" for unit in spec.units if unit.at is not None]
    if placed:
        raise BadKeyError(placed[0], "on a generated map, the generator places everything")
    if ports := [city.name for city in spec.cities if city.port]:
        raise BadKeyError(f"cities.{ports[0]}.port", "a generated map has no coast")
    first, second = (side.name for side in spec.sides)
    cities = Counter(city.side for city in spec.cities)
    if cities[first] != cities[second] or cities[first] == 0 or cities[None] % 2:
        pairs = "the same number for each side (at least one), and an even number with no side"
        raise BadKeyError("cities", f"a mirrored map needs {pairs}")
    room = layers.terrain.size // 16
    armies = Counter(unit.side for unit in spec.units)
    limits = (
        ("cities", len(spec.cities), min(room, MOST_GENERATED_CITIES)),
        ("units", max(armies.values()), room),
    )
    for key, count, limit in limits:
        if count > limit:
            raise BadKeyError(key, f"a generated map of this size has room for {limit} {key}, not {count}")


def _unique(key: str, names: Iterable[str]) -> Collection[str]:
    counts = Counter(names)
    for name, count in counts.items():
        if count > 1:
            raise BadKeyError(f"{key}.{name}", f"the name {name!r} is used {count} times")
    return counts


def _known(key: str, name: str, known: Collection[str], what: str) -> None:
    if name not in known:
        raise BadKeyError(key, f"unknown {what} {name!r}{suggestion(name, known)}")


def _on_land(key: str, at: list[int] | None, layers: Layers) -> tuple[int, int]:
    if at is None:
        raise BadKeyError(key, "this key is required on a drawn map")
    row, column = at
    rows, columns = layers.terrain.shape
    if not (0 <= row < rows and 0 <= column < columns):
        raise BadKeyError(key, f"{at} is off the map, which runs from [0, 0] to [{rows - 1}, {columns - 1}]")
    if (terrain := Terrain(layers.terrain[row, column])) in (Terrain.SEA, Terrain.IMPASSABLE):
        raise BadKeyError(key, f"{at} is {terrain.label}, not land that a unit can enter")
    return row, column


def _on_coast(cell: tuple[int, int], layers: Layers) -> bool:
    row, column = cell
    around = layers.terrain[max(row - 1, 0) : row + 2, max(column - 1, 0) : column + 2]
    return bool((around == Terrain.SEA).any())
