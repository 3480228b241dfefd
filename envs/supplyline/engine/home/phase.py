"""The home front's part of a turn."""

from ..jit import compiled
from ..state import World
from ..supply.borders import draw_borders
from ..supply.tracing import trace_cities, trace_hqs
from .diplomacy import conduct_diplomacy
from .production import deliver_replacements, raise_units
from .research import equip, finish_research
from .treasury import income_of


@compiled
def run_home_front(world: World) -> None:
    deliver_replacements(world)
    if conduct_diplomacy(world):
        draw_borders(world)
        trace_cities(world)
        trace_hqs(world)
    raise_units(world)
    for index in range(len(world.sides)):
        finish_research(world, index)
        world.sides[index].treasury += income_of(world, index)
    equip(world)
