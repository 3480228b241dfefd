"""The engine's units of measure, and the names of the small integers in its arrays."""

from enum import IntEnum, auto

NONE = -1  # in place of any index: no cell, no unit, no side

# State is kept in integers, so that sums do not depend on the order of their terms.
POINT = 100  # one point of strength, morale, experience, entrenchment or supply
FULL = 100 * POINT
CELL = 1000  # the height of one cell, as a length
FAR = 2**31 - 1  # farther than any cell that can be reached

# The width of the neighbour table. It is fixed, so that the compiler unrolls every loop over neighbours.
DIRECTIONS = 8

QUEUE_LENGTH = 3
ROUTE_LENGTH = 256  # a longer route is planned a piece at a time


class Code(IntEnum):
    """Counts from zero, so that a code can index an array."""

    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list[int]) -> int:
        return count

    @property
    def label(self) -> str:
        return self.name.lower()


class Terrain(Code):
    CLEAR = auto()
    FOREST = auto()
    HILLS = auto()
    MOUNTAINS = auto()
    SWAMP = auto()
    DESERT = auto()
    SEA = auto()
    IMPASSABLE = auto()


class Mission(Code):
    HOLD = auto()
    MOVE_TO_CONTACT = auto()
    ADVANCE = auto()
    DRIVE = auto()
    RETREAT = auto()
    ENTRENCH = auto()


class Tier(Code):
    """The two layers of supply, in the order that units draw on them."""

    CITIES = auto()
    HQS = auto()


class Traffic(Code):
    """Where a unit stands while one tick's moves are settled."""

    SETTLED = auto()
    WAITING = auto()
    TRACED = auto()  # waiting, and on the trail being searched for a ring


class EventKind(Code):
    ORDER_REJECTED = auto()
    MOVED = auto()
    BLOCKED = auto()
    COMBAT = auto()
    DISLODGED = auto()
    BROKE = auto()
    DISBANDED = auto()
    CITY_CAPTURED = auto()
    MISSION_COMPLETED = auto()
    OUT_OF_SUPPLY = auto()


class Reason(Code):
    NO_REASON = auto()
    # Why an order was rejected.
    MASKED = auto()
    QUEUE_FULL = auto()
    CANNOT_DRIVE = auto()
    NEEDS_TARGET = auto()
    TAKES_NO_TARGET = auto()
    IMPASSABLE = auto()
    UNREACHABLE = auto()
    BROKEN_PATH = auto()
    CUT_CORNER = auto()
    # Why a unit was blocked.
    ENEMY = auto()
    STACK_FULL = auto()
    NO_WAY_BACK = auto()
    # A unit's part in a combat.
    ATTACKING = auto()
    DEFENDING = auto()
    # Why a unit disbanded.
    LOSSES = auto()
    STARVATION = auto()
    MORALE = auto()
