"""Who is at war with whom, and whose land is closed."""

from ..codes import NOBODY, NONE, Level
from ..jit import inlined
from ..jit.bits import has_bit
from ..jit.lanes import Lanes, bits_of, lesser
from ..state import Cell, Unit, World

ANYONE = 2**15 - 1


@inlined
def at_peace(world: World, side: int, alliance: int) -> bool:
    """`alliance` may be NONE, but not a neutral."""
    return has_bit(world.sides[side].truces << 1, alliance + 1)


@inlined
def at_war(world: World, side: int, alliance: int) -> bool:
    return alliance != NONE and alliance != world.sides[side].alliance and not at_peace(world, side, alliance)


@inlined
def foes_among(world: World, unit: Unit, alliances: Lanes) -> int:
    """The set of the lanes whose alliance is at war with the unit. A neutral counts as one."""
    harmless = (world.sides[unit.side].truces | 1 << int(unit.alliance)) << 1 | 1
    return bits_of(harmless >> lesser(alliances + 1, NOBODY) & 1 == 0)


@inlined
def close_borders(world: World, unit: Unit) -> None:
    """Troops keep out of land at peace with them. An air fleet's ground crews keep to their own."""
    if unit.level == Level.AIR:
        unit.barred = ANYONE ^ (2 << int(unit.alliance))
    else:
        unit.barred = 0 if unit.afloat else world.sides[unit.side].truces << 1


@inlined
def is_closed(cell: Cell, unit: Unit) -> bool:
    return unit.barred != 0 and has_bit(unit.barred, cell.controller + 1)


@inlined
def is_known_closed(world: World, unit: Unit, cell: int) -> bool:
    return unit.barred != 0 and has_bit(unit.barred, known_controller(world, unit.alliance, cell) + 1)


@inlined
def known_controller(world: World, alliance: int, cell: int) -> int:
    owner = world.known_owners[alliance, cell]
    return NONE if owner == NONE else int(world.sides[owner].alliance)
