"""Income, and paying for things."""

from ..codes import FULL, Field, Reason
from ..jit import compiled, inlined
from ..state import Side, World
from ..supply.centres import working_share


@inlined
def research_level(world: World, side: Side, field: int) -> int:
    return int(side.research[field]) // world.rules.research_turns


@inlined
def research_factor(world: World, side: Side, field: int) -> float:
    return 1.0 + world.rules.research_bonus * research_level(world, side, field)


@compiled
def income_of(world: World, side: int) -> int:
    industry = 0
    for city in world.cities:
        industry += city.industry * working_share(city) // FULL if world.cells[city.cell].owner == side else 0
    return int(industry * research_factor(world, world.sides[side], Field.INDUSTRY.value))


@inlined
def pay(side: Side, price: int) -> Reason:
    if side.treasury < price:
        return Reason.NO_FUNDS
    side.treasury -= price
    return Reason.NO_REASON
