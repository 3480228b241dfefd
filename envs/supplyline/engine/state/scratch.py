"""Working space for searches and sorts. None of it is part of a game."""

from ..records import CellId


class Mark:
    """A search's notes on one cell."""

    search: int  # the notes are stale unless this is the current search
    cost: int
    parent: CellId
    closed: bool
    queued: bool


class HeapEntry:
    priority: int
    value: int


class Cursors:
    search: int
    heap_size: int
    head: int
    tail: int
