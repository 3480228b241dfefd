"""The world of 1 September 1939: a grid of terrain and countries, and its cities."""

import json
import math
import unicodedata
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache
from pathlib import Path

import numpy as np

from ..engine.codes import Terrain
from ..engine.records import Array
from ..messages import unknown_version

FORMAT_VERSION = 1
WORLD_FOLDER = Path(__file__).parent.parent / "data" / "world"
LAYERS_FILE = "layers.npz"
TABLES_FILE = "tables.json"
LAYERS = ("terrain", "rivers", "transport", "canals", "country")

ROWS, COLUMNS = 400, 1000
CELL_DEGREES = 0.36
NORTH, WEST = 81.36, -180.0
SOUTH = round(NORTH - ROWS * CELL_DEGREES, 2)

# Unicode does not split these letters into a base and an accent.
_PLAIN_LETTERS = str.maketrans({"ł": "l", "ø": "o", "đ": "d", "\N{LATIN SMALL LETTER DOTLESS I}": "i"})


@dataclass(frozen=True)
class Country:
    name: str
    sovereign: str  # the country that rules it, which may be itself


@dataclass(frozen=True)
class AtlasCity:
    """`row` and `column` may be one cell from `lat` and `lon`, to be on land of the right country."""

    name: str
    aliases: tuple[str, ...]
    row: int
    column: int
    lat: float
    lon: float
    country: str
    size: int  # thousands of inhabitants
    port: bool
    capital: bool


@dataclass(frozen=True, eq=False, repr=False)
class Atlas:
    """The layers are shaped (ROWS, COLUMNS), and wrap from east to west."""

    terrain: Array
    rivers: Array
    transport: Array
    canals: Array  # land that ships may pass through too
    country: Array  # an index into `countries`, or NONE at sea
    countries: tuple[Country, ...]
    cities: tuple[AtlasCity, ...]

    def __post_init__(self) -> None:
        for layer in LAYERS:
            getattr(self, layer).flags.writeable = False

    @property
    def land(self) -> Array:
        """Where armies can go."""
        return (self.terrain != Terrain.SEA) & (self.terrain != Terrain.IMPASSABLE)


@cache
def load_atlas(folder: Path = WORLD_FOLDER) -> Atlas:
    tables = json.loads((folder / TABLES_FILE).read_text(encoding="utf-8"))
    if (version := tables.get("format")) != FORMAT_VERSION:
        raise ValueError(unknown_version(f"the atlas in {folder}", "format", version, FORMAT_VERSION))
    with np.load(folder / LAYERS_FILE, allow_pickle=False) as layers:
        return Atlas(
            **{layer: layers[layer] for layer in LAYERS},
            countries=tuple(Country(**country) for country in tables["countries"]),
            cities=tuple(
                AtlasCity(**city | {"aliases": tuple(city["aliases"])}) for city in tables["cities"]
            ),
        )


def cell_at(lat: float, lon: float) -> tuple[int, int]:
    """The row and column that hold a point. A cell includes its north and west edges."""
    if not SOUTH < lat <= NORTH:
        raise ValueError(f"latitude {lat} is off the map, which runs from {NORTH} down to {SOUTH}")
    if not math.isfinite(lon):
        raise ValueError(f"longitude {lon} is not a finite number")
    return min(_whole_cells(NORTH - lat), ROWS - 1), _whole_cells(lon - WEST) % COLUMNS


def centre_of(row: int, column: int) -> tuple[float, float]:
    """The latitude and longitude of a cell's centre."""
    if not 0 <= row < ROWS:
        raise ValueError(f"row {row} is off the map, whose rows are 0 to {ROWS - 1}")
    return NORTH - (row + 0.5) * CELL_DEGREES, WEST + (column % COLUMNS + 0.5) * CELL_DEGREES


def find_city(atlas: Atlas, name: str, country: str | None = None) -> AtlasCity:
    """Ignores case, accents and punctuation. One city's name outranks another's alias."""
    cities = [city for city in atlas.cities if country is None or fold(city.country) == fold(country)]
    known = {fold(alias): city for city in cities for alias in city.aliases}
    known |= {fold(city.name): city for city in cities}
    if city := known.get(fold(name)):
        return city
    where = "" if country is None else f" in {country!r}"
    close = get_close_matches(fold(name), known, n=1)
    hint = f"; did you mean {known[close[0]].name!r}?" if close else ""
    raise ValueError(f"no city is called {name!r}{where}{hint}")


def fold(name: str) -> str:
    """A name's letters and digits, in lower case and without accents."""
    letters = unicodedata.normalize("NFKD", name.casefold()).translate(_PLAIN_LETTERS)
    return "".join(filter(str.isalnum, letters))


def _whole_cells(degrees: float) -> int:
    # Without rounding, a point on an edge would fall on either side by floating-point error.
    return math.floor(round(degrees / CELL_DEGREES, 9))
