"""What a ship is offered, besides a turn's sailing in each direction."""

from ...engine.codes import CELL, DIRECTIONS, NONE, POINT, Mission, Reason
from ...engine.jit import compiled, inlined, outlined
from ...engine.map.board import distance
from ...engine.operations.convoys import best_source, check_port, output_at
from ...engine.records import Table
from ...engine.state import Unit, World
from ...engine.validation import attacks_neighbour
from ..features import Choice
from ..intel.notes import Intel, Listing
from .offers import MOST_GAIN, NO_KEY, Candidate, index_of, offer_nearest, propose, sort_key

WELL_STOCKED = 400 * POINT  # a port with this much has no need of more
TURNS_OF_OUTPUT = 8  # that count toward it


@outlined
def list_cruises(world: World, intel: Intel, unit: Unit, row: Table[Candidate]) -> None:
    _nearest(world, intel, unit, row, Choice.HOME, Choice.RESCUE, Mission.REBASE, Listing.HARBOURS)
    if unit.hold > 0:
        _offer_runs(world, intel, unit, row)
        return
    _nearest(world, intel, unit, row, Choice.OBJECTIVE, Choice.HOME, Mission.PATROL, Listing.BLOCKADES)
    _nearest(world, intel, unit, row, Choice.CONTACT, Choice.CUT, Mission.ADVANCE, Listing.SHIPS)
    _nearest(world, intel, unit, row, Choice.DEPOT, Choice.GUARD, Mission.PATROL, Listing.CONVOYS)
    _offer_bombardment(world, intel, unit, row[Choice.CUT])
    if world.rules.special_choices:
        propose(world, unit, row[Choice.GUARD], Mission.PATROL.value, int(unit.cell), 0)
        propose(world, unit, row[Choice.PREPARE], Mission.DEFENSIVE_RESERVE.value, int(unit.cell), 0)


@compiled
def _nearest(
    world: World,
    intel: Intel,
    unit: Unit,
    row: Table[Candidate],
    first: Choice,
    end: Choice,
    mission: Mission,
    listing: Listing,
) -> None:
    offer_nearest(world, intel, unit, row, first.value, end.value, mission.value, listing)


@inlined
def _offer_runs(world: World, intel: Intel, unit: Unit, row: Table[Candidate]) -> None:
    """Supply to the ports that have least, are manned and are near, if some other port can feed them."""
    taken = -1
    for choice in range(Choice.OBJECTIVE.value, Choice.HOME.value):
        best = NO_KEY
        for index in range(intel.counts[Listing.PORTS]):
            spot = intel.lists[Listing.PORTS, index]
            unmanned = WELL_STOCKED if intel.notes[spot.cell].support == 0 else 0
            remoteness = distance(world.places, unit.cell, spot.cell) * POINT // CELL
            key = sort_key(_provision(world, spot.cell) + unmanned + remoteness, spot.rank, index)
            if taken < key < best and check_port(world, unit, unit.cell, spot.cell) == Reason.NO_REASON:
                best = key
        if best == NO_KEY:
            return
        taken, port = best, int(intel.lists[Listing.PORTS, index_of(best)].cell)
        if best_source(world, unit, port) != NONE:
            need = MOST_GAIN - MOST_GAIN * _provision(world, port) // WELL_STOCKED
            propose(world, unit, row[choice], Mission.CARRY_SUPPLY.value, port, need)


@inlined
def _provision(world: World, port: int) -> int:
    return TURNS_OF_OUTPUT * output_at(world, port) + world.cities[world.cells[port].city].stockpile


@inlined
def _offer_bombardment(world: World, intel: Intel, unit: Unit, candidate: Candidate) -> None:
    for way in range(DIRECTIONS):
        cell = int(world.links[unit.cell, world.compass[world.sides[unit.side].seat, way]].cell)
        ashore = world.cells[cell].move_cost > 0 and intel.notes[cell].enemy > 0
        if ashore and attacks_neighbour(world, unit, Mission.ADVANCE.value, int(unit.cell), cell):
            propose(world, unit, candidate, Mission.ADVANCE.value, cell, 0)
            return
