"""Ports, and the water off them. A ship is in port when it lies in any cell beside one of its alliance's."""

from ..codes import DIRECTIONS, FAR, NONE, Mission, Terrain, Tier
from ..jit import compiled, inlined
from ..map.board import are_joined, distance, is_beside
from ..state import Unit, World
from .missions import current_mission

# Where a convoy's task keeps its two ports.
DESTINATION, SOURCE = 0, 1


@inlined
def harbour_of(world: World, cell: int) -> int:
    """NONE unless the cell is a port."""
    city = world.cells[cell].city
    return NONE if city == NONE else world.cities[city].harbour


@inlined
def is_our_port(world: World, alliance: int, cell: int) -> bool:
    return world.cells[cell].controller == alliance and harbour_of(world, cell) != NONE


@inlined
def berth_for(world: World, unit: Unit, target: int) -> int:
    """A ship that is sent to a port makes for its harbour."""
    harbour = harbour_of(world, target) if unit.afloat and target != NONE else NONE
    return target if harbour == NONE else harbour


@compiled
def port_beside(world: World, alliance: int, cell: int) -> int:
    """The best supplied of the alliance's ports that border `cell`, or NONE."""
    best, most = NONE, -1
    for direction in range(DIRECTIONS):
        neighbour = int(world.links[cell, direction].cell)
        reach = int(world.cells[neighbour].reach[Tier.CITIES])
        if reach > most and is_our_port(world, alliance, neighbour):
            best, most = neighbour, reach
    return best


@compiled
def water_off(world: World, coast: int, harbour: int) -> int:
    """The sea cell beside `coast` that is nearest to `harbour` and joined to it, or NONE."""
    best, least = NONE, FAR
    for direction in range(DIRECTIONS):
        cell = int(world.links[coast, direction].cell)
        away = distance(world.places, cell, harbour)
        if (
            away < least
            and world.cells[cell].terrain == Terrain.SEA
            and are_joined(world, cell, harbour, True)
        ):
            best, least = cell, away
    return best


@inlined
def is_loading(world: World, unit: Unit) -> bool:
    """Whether a convoy lies empty off the port that it carries supply from."""
    if current_mission(world, unit) != Mission.CARRY_SUPPLY or unit.cargo > 0:
        return False
    source = world.tasks[unit.index, 0].cells[SOURCE]
    return is_our_port(world, unit.alliance, source) and is_beside(world, unit.cell, source)


@inlined
def tap_of(world: World, unit: Unit) -> int:
    """The cell from which a unit draws supply: its own, or for a ship the port that it lies in."""
    if not (unit.afloat and unit.alive):
        return int(unit.cell)
    if is_loading(world, unit):
        return int(world.tasks[unit.index, 0].cells[SOURCE])
    port = port_beside(world, unit.alliance, unit.cell)
    return int(unit.cell) if port == NONE else port
