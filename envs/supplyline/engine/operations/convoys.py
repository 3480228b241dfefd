"""Convoys that shuttle supply from one port to another."""

from ..codes import CELL, NONE, Reason, Tier
from ..jit import compiled, inlined
from ..map.board import are_joined, distance
from ..state import Task, Unit, World
from ..supply.networks import network_of
from ..units.harbours import DESTINATION, SOURCE, harbour_of, is_our_port
from ..units.missions import fulfil, give_up, make_for

NEARBY = 10 * CELL  # a source this far off must have twice the output of one at hand


@compiled
def run_convoy(world: World, unit: Unit, task: Task) -> None:
    """Empty, it makes for its source, where `supply` loads it. Laden, it makes for its destination."""
    port = task.cells[DESTINATION if unit.cargo > 0 else SOURCE]
    if not is_our_port(world, unit.alliance, port):
        give_up(world, unit, port, Reason.NOT_OUR_PORT)
    elif unit.cargo > 0 and unit.cell == harbour_of(world, port):
        world.cities[world.cells[port].city].stockpile += unit.cargo
        unit.cargo = 0
        fulfil(world, unit)
    else:
        make_for(unit, task, harbour_of(world, port))


@inlined
def check_port(world: World, unit: Unit, start: int, port: int) -> Reason:
    if not is_our_port(world, unit.alliance, port):
        return Reason.NOT_OUR_PORT
    return Reason.NO_REASON if are_joined(world, start, harbour_of(world, port), True) else Reason.UNREACHABLE


@compiled
def best_source(world: World, unit: Unit, destination: int) -> int:
    """The port that offers the most output for its distance, of those that have more than `destination`."""
    best, most, least_output = NONE, (0.0, 0), output_at(world, destination)
    start = harbour_of(world, destination)
    for city in world.cities:
        if city.harbour != NONE and check_port(world, unit, start, city.cell) == Reason.NO_REASON:
            output = output_at(world, city.cell)
            merit = (output / (NEARBY + distance(world.places, city.cell, destination)), city.rank)
            if output > least_output and merit > most:
                best, most = city.cell, merit
    return best


@inlined
def output_at(world: World, cell: int) -> int:
    """What the cities of a cell's network produce in a turn."""
    if world.cells[cell].reach[Tier.CITIES] == 0:
        return 0
    network = world.depots[network_of(world.depots, int(world.cells[cell].depot[Tier.CITIES]))]
    return network.pool - network.stored
