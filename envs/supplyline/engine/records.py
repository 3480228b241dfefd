"""Record types: a class with annotations describes one row of a structured array.

The class is never instantiated. It gives the array its dtype, and gives readers and mypy the fields of
the rows, which compiled and plain Python both reach as attributes.
"""

import functools
from collections.abc import Iterator
from typing import Annotated, Any, NamedTuple, Protocol, TypeVar, get_args, get_type_hints, overload

import numpy as np

Row = TypeVar("Row")

Int8 = Annotated[int, np.dtype(np.int8)]
Int16 = Annotated[int, np.dtype(np.int16)]
Int32 = Annotated[int, np.dtype(np.int32)]
# Numba checks a signed index for being negative at every use, which in a tight loop doubles the work.
UInt8 = Annotated[int, np.dtype(np.uint8)]
UInt16 = Annotated[int, np.dtype(np.uint16)]
CellId = Annotated[int, np.dtype(np.uint32)]

# An array of plain numbers, or a stack of tables with one for each game.
Array = Any


class Table(Protocol[Row]):
    """A structured array whose rows are `Row`s."""

    @property
    def shape(self) -> tuple[int, ...]: ...
    @overload
    def __getitem__(self, index: slice) -> "Table[Row]": ...
    @overload
    def __getitem__(self, index: int | tuple[int, int]) -> Row: ...
    def __setitem__(self, index: Any, row: Row) -> None: ...
    def __iter__(self) -> Iterator[Row]: ...
    def __len__(self) -> int: ...


class Width(NamedTuple):
    """Notes that an array in a named tuple always has this many columns, which makes it quicker to index."""

    columns: int


@functools.cache
def fixed_width(bundle: type, member: str) -> int | None:
    notes = get_args(get_type_hints(bundle, include_extras=True)[member])
    return next((note.columns for note in notes if isinstance(note, Width)), None)


@functools.cache
def dtype_of(record: type) -> np.dtype[Any]:
    hints = get_type_hints(record, include_extras=True)
    fields = [(name, _storage(hint)) for name, hint in hints.items()]
    return np.dtype((np.record, np.dtype(fields, align=True)))


def fields_of(record: type) -> tuple[str, ...]:
    return tuple(get_type_hints(record))


def table(record: type, *shape: int) -> Array:
    """A zeroed array of `record` rows."""
    return np.zeros(shape, dtype_of(record))


def _storage(hint: Any) -> np.dtype[Any]:
    plain, *notes = get_args(hint) or (hint,)
    stated = [note for note in notes if isinstance(note, np.dtype)]
    return stated[0] if stated else np.dtype(plain)
