"""What each alliance sees, and what it remembers having seen."""

from .codes import NONE
from .condition import supply_level
from .jit import compiled, inlined
from .queues import frontier_add, frontier_take, frontier_waits
from .stacks import holds_enemy
from .state import Cell, World


@inlined
def sees(cell: Cell, alliance: int) -> bool:
    return (cell.watchers >> alliance) & 1 == 1


@inlined
def sees_enemy(cell: Cell, alliance: int) -> bool:
    return sees(cell, alliance) and holds_enemy(cell, alliance)


@compiled
def look(world: World) -> None:
    for cell in world.cells:
        cell.earlier_watchers = cell.watchers
        cell.watchers = 0
    for alliance in range(len(world.known_owners)):
        if world.rules.fog:
            _look_around(world, alliance)
        else:
            for index in range(len(world.cells)):
                _reveal(world, alliance, index)
        _update_contacts(world, alliance)


@inlined
def _look_around(world: World, alliance: int) -> None:
    """Spread sight outward from units and cities. A mark's cost is how much farther one sees from there."""
    world.cursors.search += 1
    for unit in world.units:
        if unit.alive and unit.alliance == alliance:
            _watch(world, alliance, unit.cell, unit.sight)
    for city in world.cities:
        if world.cells[city.cell].controller == alliance:
            _watch(world, alliance, city.cell, world.rules.city_sight)
    while frontier_waits(world.cursors):
        here = frontier_take(world)
        for direction in range(world.links.shape[1]):
            neighbour = world.links[here, direction].cell
            if neighbour != NONE:
                _watch(world, alliance, neighbour, world.marks[here].cost - 1)


@inlined
def _watch(world: World, alliance: int, index: int, sight: int) -> None:
    mark = world.marks[index]
    if mark.search != world.cursors.search or mark.cost < sight:
        mark.search, mark.cost = world.cursors.search, sight
        _reveal(world, alliance, index)
        if sight > 0:
            frontier_add(world, index)


@inlined
def _reveal(world: World, alliance: int, index: int) -> None:
    world.cells[index].watchers |= 1 << alliance
    world.known_owners[alliance, index] = world.cells[index].owner


@inlined
def _update_contacts(world: World, alliance: int) -> None:
    turn = world.status.turn
    for unit in world.units:
        if unit.alliance == alliance:
            continue
        contact = world.contacts[alliance, unit.index]
        in_sight = sees(world.cells[unit.cell], alliance)
        if unit.alive and in_sight:
            contact.cell, contact.turn = unit.cell, turn
            contact.strength, contact.entrenchment = unit.strength, unit.entrenchment
            contact.supply = supply_level(unit)
        # A unit is known to be gone only if it disbanded under our eyes, since we last saw it.
        elif (in_sight and contact.turn == turn - 1) or turn - contact.turn > world.rules.contact_memory:
            contact.cell = NONE
