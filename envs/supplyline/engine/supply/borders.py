"""All that follows from who owns what: worked out as a game opens, and again when a neutral joins it."""

from ..codes import NONE, Tier
from ..jit import compiled
from ..map.survey import survey_land
from ..state import World
from .tracing import trace_cities


@compiled
def draw_borders(world: World) -> None:
    survey_land(world)
    for side in world.sides:
        side.cells = 0
    for cell in world.cells:
        cell.controller = NONE if cell.neutral == NONE else len(world.known_owners) + cell.neutral
        cell.reach[Tier.CITIES] = 0
        if cell.owner != NONE:
            cell.controller = world.sides[cell.owner].alliance
            world.sides[cell.owner].cells += 1
    trace_cities(world)
