"""Finds where the listed cities are."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from supplyline.engine.records import Array
from supplyline.scenario.atlas import NORTH, SOUTH, Country, cell_at, fold

from .errors import BuildError
from .sources import PLACES, POLISH_TOWNS, Sources, read_patch

NAME_KEYS = ("name", "nameascii", "namealt", "namepar", "city")
DECIMALS = 2


@dataclass(frozen=True)
class Place:
    """A city that has no cell yet."""

    name: str
    aliases: tuple[str, ...]
    lat: float
    lon: float
    country: int
    size: int
    capital: bool
    claim: bool


class Entry(NamedTuple):
    population: float
    lat: float
    lon: float


def locate_cities(sources: Sources, countries: tuple[Country, ...], country: Array) -> list[Place]:
    gazetteer, listed = _read_gazetteer(sources), read_patch("cities")
    if odd := set(listed) ^ {each.name for each in countries}:
        raise BuildError(f"only one of cities.toml and countries.toml has {', '.join(sorted(odd))}")
    places, lost = [], []
    for number, each in enumerate(countries):
        territory = country == number
        for order, (name, value) in enumerate(listed[each.name].items()):
            city = value if isinstance(value, dict) else {"size": value}
            if at := city.get("at") or _look_up(gazetteer, name, city, territory):
                aliases, claim = tuple(city.get("also", ())), city.get("claim", False)
                places.append(Place(name, aliases, at[0], at[1], number, city["size"], order == 0, claim))
            else:
                lost.append(f"{name} in {each.name}")
    if lost:
        raise BuildError(f"patches/cities.toml: the gazetteers lack {', '.join(lost)}; give `also` or `at`")
    return places


def _read_gazetteer(sources: Sources) -> dict[str, list[Entry]]:
    gazetteer = defaultdict(list)
    for point, facts in sources.features(PLACES) + sources.features(POLISH_TOWNS):
        if SOUTH < point.y <= NORTH:
            entry = Entry(facts.get("pop_max", 0), round(point.y, DECIMALS), round(point.x, DECIMALS))
            for name in filter(None, map(facts.get, NAME_KEYS)):
                gazetteer[fold(name)].append(entry)
    return dict(gazetteer)


def _look_up(
    gazetteer: dict[str, list[Entry]], name: str, city: dict[str, Any], territory: Array
) -> tuple[float, float] | None:
    """The largest namesake in or beside the country. An enclave has no territory to go by yet."""
    entries = [entry for alias in (name, *city.get("also", ())) for entry in gazetteer.get(fold(alias), ())]
    near = [entry for entry in entries if city.get("claim") or _borders_on(territory, entry)]
    return max(near)[1:] if near else None


def _borders_on(territory: Array, entry: Entry) -> bool:
    row, column = cell_at(entry.lat, entry.lon)
    rows = territory[max(row - 1, 0) : row + 2]
    return bool(np.take(rows, range(column - 1, column + 2), axis=1, mode="wrap").any())
