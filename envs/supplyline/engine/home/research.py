"""Research: each level of a field adds to a side's combat values there, or to its income."""

from ..codes import NONE, EventKind, Field, Level, Mission, Reason
from ..jit import compiled, inlined
from ..state import Side, Unit, World
from ..units.condition import points
from ..units.events import log_home
from .treasury import pay, research_factor, research_level


@inlined
def field_of(unit: Unit) -> int:
    return (
        Field.SEA.value if unit.afloat else Field.AIR.value if unit.level == Level.AIR else Field.LAND.value
    )


@inlined
def can_research(world: World, side: Side, field: int) -> bool:
    return research_level(world, side, field) < world.rules.research_levels


@inlined
def order_research(world: World, side: Side, field: int) -> Reason:
    if side.study != NONE:
        return Reason.BUSY
    if not can_research(world, side, field):
        return Reason.FULLY_RESEARCHED
    fault = pay(side, points(world.rules.research_cost))
    if fault == Reason.NO_REASON:
        side.study = field
    return fault


@inlined
def finish_research(world: World, index: int) -> None:
    side = world.sides[index]
    if side.study != NONE:
        side.research[side.study] += 1
        if side.research[side.study] % world.rules.research_turns == 0:
            log_home(world, EventKind.MISSION_COMPLETED, index, Mission.RESEARCH.value, side.study)
        side.study = NONE


@compiled
def equip(world: World) -> None:
    """Bring every unit up to its side's research."""
    for unit in world.units:
        if unit.alive:
            side = world.sides[unit.side]
            unit.power = side.power * research_factor(world, side, field_of(unit))
