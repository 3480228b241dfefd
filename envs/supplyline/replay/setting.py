"""What all sides know of a game from the start, and how it ended."""

import datetime
from typing import Annotated, Literal, Self, TypeVar

from pydantic import BaseModel, ConfigDict, Field, model_validator

from ..engine.codes import MOST_SIDES
from ..scenario.format.schema import MAX_CITIES, MAX_FILE_BYTES, MAX_MAP_SIDE, MAX_NATIONS

Item = TypeVar("Item")
Items = Annotated[list[Item], Field(fail_fast=True)]  # or a long list of faults would be listed in full
Name = Annotated[str, Field(max_length=200)]
Extent = Annotated[int, Field(ge=1, le=MAX_MAP_SIDE)]
Index = Annotated[int, Field(ge=0)]
WIDEST_DRAWING = 100
Coordinate = Annotated[float, Field(ge=0, le=WIDEST_DRAWING)]


class Stored(BaseModel):
    """Keys that a later release adds are passed over."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False)


class SideEntry(Stored):
    name: Name
    alliance: Name
    objectives: Items[Name]


class CityEntry(Stored):
    name: Name
    cell: Index
    supply: Annotated[float, Field(ge=0)]
    points: Annotated[int, Field(ge=0, le=10**9)]
    port: bool


class TerritoryEntry(Stored):
    """`x` and `y` are where it is drawn, in counters' widths."""

    name: Name
    x: Coordinate
    y: Coordinate
    leave_cost: Annotated[int, Field(ge=0, le=10**9)]
    borders: Annotated[list[Index], Field(max_length=8)]


class Setting(Stored):
    name: Name
    description: Annotated[str, Field(max_length=MAX_FILE_BYTES)]
    turns: Annotated[int, Field(ge=1, le=10**9)]
    ticks: Annotated[int, Field(ge=1, le=10**6)]
    start_date: datetime.date | None
    days_per_turn: Annotated[float, Field(gt=0, le=366)]
    supply: bool
    zones: bool = False
    range_limit: Annotated[int, Field(ge=0, le=2**31)] | None
    board: Literal["square", "hex", "territories"]
    rows: Extent
    columns: Extent
    wraps: bool
    territories: Items[TerritoryEntry]
    terrains: Annotated[list[Name], Field(min_length=1, max_length=100)]
    sides: Annotated[list[SideEntry], Field(min_length=1, max_length=MOST_SIDES)]
    nations: Annotated[list[Name], Field(max_length=MAX_NATIONS)]
    cities: Annotated[list[CityEntry], Field(max_length=MAX_CITIES)]

    @property
    def cell_count(self) -> int:
        return self.rows * self.columns

    @property
    def side_names(self) -> list[str]:
        return [side.name for side in self.sides]

    @model_validator(mode="after")
    def _check_cells(self) -> Self:
        if len(self.territories) != (self.cell_count if self.board == "territories" else 0):
            raise ValueError("the territories do not match the board")
        borders = [other for territory in self.territories for other in territory.borders]
        if max([city.cell for city in self.cities] + borders, default=0) >= self.cell_count:
            raise ValueError("a city or border is off the map")
        return self


class Ending(Stored):
    """`cause` is None in a side's own record, since the side may not know it."""

    winner: Name | None
    cause: Literal["objectives", "elimination", "points"] | None
