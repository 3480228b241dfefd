"""All that follows from who owns what."""

from ..codes import NONE, Tier
from ..jit import compiled
from ..map.survey import survey_land
from ..state import World
from ..units.zones import mark_zones
from .centres import repair_cities
from .pockets import collapse_pockets
from .tracing import trace_cities


@compiled
def draw_borders(world: World) -> None:
    """As a game opens, and again when a neutral joins it. The chain must then be traced."""
    survey_land(world)
    for side in world.sides:
        side.cells = 0
    for cell in world.cells:
        cell.controller = NONE if cell.neutral == NONE else len(world.known_owners) + cell.neutral
        cell.reach[Tier.CITIES] = 0
        if cell.owner != NONE:
            cell.controller = world.sides[cell.owner].alliance
            world.sides[cell.owner].cells += 1


@compiled
def settle_control(world: World) -> None:
    """After a turn's fighting: zones of control, the chain that they leave, and the pockets beyond it."""
    repair_cities(world)
    mark_zones(world)
    trace_cities(world)
    if world.rules.supply and world.rules.pocket_cells > 0 and collapse_pockets(world):
        mark_zones(world)
        trace_cities(world)
