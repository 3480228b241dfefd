"""Turning a map with units on it into a game that is ready for its first orders."""

from .codes import NONE
from .home.research import equip
from .jit import compiled, entry_point, inlined
from .map.survey import survey
from .records import Array
from .seats import take_seats
from .state import World, Worlds, world_at
from .supply.borders import draw_borders
from .supply.centres import found_centres
from .supply.tracing import trace_cities, trace_hqs
from .units.stacks import join_stack, place_stern
from .units.zones import mark_zones
from .victory import count_points, total_points
from .vision import look


@entry_point("the opening of a game")
def open_games(worlds: Worlds, games: Array) -> None:
    for game in games:
        _open(world_at(worlds, game))


@inlined
def _open(world: World) -> None:
    survey(world)
    draw_borders(world)
    _deploy(world)
    if world.status.all_points == 0:  # one that is opened again, from a view, keeps its centres and zones
        found_centres(world)
        mark_zones(world)
    trace_cities(world)
    equip(world)
    take_seats(world)
    trace_hqs(world)
    look(world)
    count_points(world)
    world.status.all_points = max(1, total_points(world))


@compiled
def _deploy(world: World) -> None:
    for cell in world.cells:
        cell.holder = cell.first_unit = NONE
        cell.stack = 0
    for unit in world.units:
        if unit.alive:
            join_stack(world.cells[unit.cell], unit)
            if unit.facing != NONE:
                place_stern(world, unit)
