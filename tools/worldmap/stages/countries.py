"""Turns today's countries into those of 1 September 1939."""

from collections.abc import Iterator
from typing import Any

import shapely
from shapely.geometry.base import BaseGeometry

from supplyline.engine.codes import NONE
from supplyline.engine.records import Array
from supplyline.scenario.atlas import Country

from ..errors import BuildError
from ..raster import commonest, paint, polygon
from ..sources import SUBUNITS, Feature, Sources, read_patch
from ..topology import nearest


def list_countries() -> tuple[Country, ...]:
    entries = read_patch("countries")
    countries = tuple(Country(name, entry.get("sovereign", name)) for name, entry in entries.items())
    independent = {country.name for country in countries if country.sovereign == country.name}
    if strays := {country.sovereign for country in countries} - independent:
        raise BuildError(f"patches/countries.toml: {', '.join(sorted(strays))} must be listed as sovereign")
    return countries


def draw_countries(sources: Sources, countries: tuple[Country, ...]) -> Array:
    """The index of each cell's country. A cell at sea gets the nearest, in case it is made land."""
    index = {country.name: number for number, country in enumerate(countries)}
    subunits = sources.features(SUBUNITS)
    areas = [*_modern_areas(subunits), *_redrawn_areas(sources, subunits)]
    if unknown := {name for _, name in areas} - set(index):
        raise BuildError(f"patches/borders.toml: countries.toml lacks {', '.join(sorted(unknown))}")
    country = commonest(paint(((area, index[name]) for area, name in areas), fill=NONE), blank=NONE)
    return nearest(country, country != NONE)


def _modern_areas(subunits: list[Feature]) -> Iterator[tuple[BaseGeometry, str]]:
    entries = read_patch("countries")
    ruler = {modern: name for name, entry in entries.items() for modern in entry.get("modern", [])}
    for area, names in subunits:
        if not (name := ruler.get(names["subunit"]) or ruler.get(names["admin"])):
            raise BuildError(f"patches/countries.toml: no country takes {names['subunit']}")
        yield area, name


def _redrawn_areas(sources: Sources, subunits: list[Feature]) -> Iterator[tuple[BaseGeometry, str]]:
    for title, patch in read_patch("borders").items():
        area = _outline(sources, patch)
        if "within" in patch:
            modern = [shape for shape, names in subunits if names["admin"] in patch["within"]]
            area &= shapely.union_all(shapely.make_valid(modern))
        if area.is_empty:
            raise BuildError(f"patches/borders.toml: {title} covers nothing")
        yield area, patch["country"]


def _outline(sources: Sources, patch: dict[str, Any]) -> BaseGeometry:
    if "source" in patch:
        return shapely.union_all(sources.shapes(patch["source"]))
    return shapely.make_valid(polygon(patch["outline"]))
