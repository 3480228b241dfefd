"""Turning a map with units on it into a game that is ready for its first orders."""

from .codes import NONE, Tier
from .jit import compiled, entry_point, inlined
from .records import Array
from .stacks import join_stack
from .state import World, Worlds, world_at
from .survey import survey
from .tracing import trace_cities, trace_hqs
from .victory import count_points, total_points
from .vision import look


@entry_point("the opening of a game")
def open_games(worlds: Worlds, games: Array) -> None:
    for game in games:
        _open(world_at(worlds, game))


@inlined
def _open(world: World) -> None:
    survey(world)
    _deploy(world)
    _count_territory(world)
    _take_seats(world)
    trace_cities(world)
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


@compiled
def _count_territory(world: World) -> None:
    for side in world.sides:
        side.cells = 0
    for cell in world.cells:
        cell.controller = NONE
        cell.reach[Tier.CITIES] = 0
        if cell.owner != NONE:
            cell.controller = world.sides[cell.owner].alliance
            world.sides[cell.owner].cells += 1


@compiled
def _take_seats(world: World) -> None:
    """Mirror the board for each side so that the middle of its army lies north-west of the centre."""
    for side in world.sides:
        side.south_sign = side.east_sign = 0
    for unit in world.units:
        world.sides[unit.side].south_sign += world.places[unit.cell].south
        world.sides[unit.side].east_sign += world.places[unit.cell].east
    for side in world.sides:
        south, east = side.south_sign, side.east_sign
        # An army on a centre line takes that sign from the other axis, which turns the board half round.
        side.south_sign = -1 if south > 0 or (south == 0 and east > 0) else 1
        side.east_sign = -1 if east > 0 or (east == 0 and south > 0) else 1
        side.seat = (1 if side.south_sign < 0 else 0) + (2 if side.east_sign < 0 else 0)
