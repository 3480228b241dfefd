"""Everything that the engine knows, as a handful of structured arrays."""

from .forces import Contact, Make, Task, Unit, UnitState
from .ground import SEATS, Cell, City, Depot, Link, Place
from .powers import HomeFront, Nation, Side
from .scratch import Cursors, HeapEntry, Mark
from .world import EventRecord, Status, World, Worlds, world_at

__all__ = [
    "SEATS",
    "Cell",
    "City",
    "Contact",
    "Cursors",
    "Depot",
    "EventRecord",
    "HeapEntry",
    "HomeFront",
    "Link",
    "Make",
    "Mark",
    "Nation",
    "Place",
    "Side",
    "Status",
    "Task",
    "Unit",
    "UnitState",
    "World",
    "Worlds",
    "world_at",
]
