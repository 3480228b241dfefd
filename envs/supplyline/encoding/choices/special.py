"""The special choices of troops and HQs."""

from ...engine.codes import CELL, DIRECTIONS, FAR, FULL, NONE, Level, Mission, Reason
from ...engine.jit import compiled, inlined, outlined
from ...engine.jit.bits import has_bit
from ...engine.map.board import distance, is_coast
from ...engine.operations.arrivals import check_objective
from ...engine.operations.shipping import berths_for, share_a_sea
from ...engine.operations.work_in_place import is_near_leader
from ...engine.records import Table
from ...engine.state import Unit, World
from ...engine.units.condition import points
from ..features import Choice
from ..intel.nearness import shortlist_within
from ..intel.notes import Intel, Listing, seat_rank
from .offers import MOST_GAIN, NO_KEY, Candidate, index_of, offer_nearest, propose, sort_key

SHAKEN = FULL // 2  # of morale
WALKING_DISTANCE = 3 * CELL  # nearer than this, no place is worth a train, a boat or a drop
HASTE = 8  # in choosing where to go by train, this many cells on the way count as one from the front
# In choosing where to land, each of these counts as so much farther.
BESIDE_THE_CITY = 2 * CELL
PER_DEFENCE = CELL // 100


@outlined
def list_specials(world: World, intel: Intel, unit: Unit, row: Table[Candidate]) -> None:
    here = int(unit.cell)
    in_city = world.cells[here].city != NONE
    can_embark = in_city and _offer_transfer(world, intel, unit, row[Choice.TRANSFER])
    if row[Choice.TRANSFER].mission == NONE and not can_embark and unit.speed > 0:
        travel = Mission.MOVE_TO_CONTACT.value
        offer_nearest(
            world, intel, unit, row, Choice.TRANSFER.value, Choice.PREPARE.value, travel, Listing.PORTS
        )
    if unit.supplies:
        _offer_leadership(world, intel, unit, row)
        return
    propose(world, unit, row[Choice.GUARD], Mission.DEFENSIVE_RESERVE.value, here, 0)
    if in_city and unit.range > 0:
        _offer_assault(world, intel, unit, row, Mission.AIRBORNE_ASSAULT, Mission.PREPARE_AIRBORNE)
    if can_embark and row[Choice.ASSAULT].mission == NONE:
        _offer_assault(world, intel, unit, row, Mission.AMPHIBIOUS_ASSAULT, Mission.PREPARE_AMPHIBIOUS)
    if row[Choice.PREPARE].mission == NONE and world.cells[here].works < FULL and is_coast(world, here):
        left = MOST_GAIN - MOST_GAIN * int(world.cells[here].works) // FULL
        propose(world, unit, row[Choice.PREPARE], Mission.BUILD_COASTAL_DEFENSES.value, here, left)
    if row[Choice.ASSAULT].mission == NONE:
        propose(world, unit, row[Choice.ASSAULT], Mission.PATROL.value, here, 0)


@inlined
def _offer_leadership(world: World, intel: Intel, hq: Unit, row: Table[Candidate]) -> None:
    """Their gains are the friends at hand who are shaken, and who face an enemy uninspired."""
    if world.rules.supply and hq.stock < points(world.rules.leader_supply):
        return
    shaken = facing = 0
    reach = int(world.rules.leader_range * CELL)
    for index in intel.shortlist[: shortlist_within(world, intel, Listing.FRIENDS.value, hq.cell, reach)]:
        unit = world.units[intel.lists[Listing.FRIENDS, index].unit]
        if unit.level == Level.LAND and is_near_leader(world, unit.cell, hq):
            shaken += unit.morale < SHAKEN
            facing += intel.notes[unit.cell].threat > 0 and unit.inspired_until <= world.status.turn
    propose(world, hq, row[Choice.GUARD], Mission.RALLY.value, int(hq.cell), shaken)
    propose(world, hq, row[Choice.PREPARE], Mission.PLAN_OFFENSIVE.value, int(hq.cell), facing)


@inlined
def _offer_transfer(world: World, intel: Intel, unit: Unit, candidate: Candidate) -> bool:
    """To the connected city nearest the front, if that is well ahead. Says whether a convoy is at hand."""
    homes, railway, front = intel.lists[Listing.HOMES][: intel.counts[Listing.HOMES]], NONE, 0
    can_embark = False
    for spot in homes:
        if spot.cell == unit.cell:
            railway, front = int(spot.railway), int(spot.to_front)
            can_embark = spot.lift >= berths_for(world.rules, unit)
    best = NO_KEY
    for index in range(len(homes)):
        spot = homes[index]
        key = sort_key(
            spot.to_front + distance(world.places, unit.cell, spot.cell) // HASTE, spot.rank, index
        )
        if key < best and spot.to_front <= front - WALKING_DISTANCE:
            connected = spot.railway == railway or (can_embark and share_a_sea(world, unit.cell, spot.cell))
            best = key if connected and world.cells[spot.cell].stack < world.rules.stack_limit else best
    if best != NO_KEY:
        spot = homes[index_of(best)]
        propose(
            world,
            unit,
            candidate,
            Mission.STRATEGIC_MOVE.value,
            int(spot.cell),
            (front - spot.to_front) // CELL,
        )
    return can_embark


@compiled
def _offer_assault(
    world: World, intel: Intel, unit: Unit, row: Table[Candidate], assault: Mission, preparation: Mission
) -> None:
    """On or beside an objective, wherever is nearest and least defended."""
    if not has_bit(unit.repertoire, assault.value):
        return
    reach = unit.range if assault == Mission.AIRBORNE_ASSAULT else int(world.rules.landing_range * CELL)
    best, least = NONE, (FAR, 0)
    for index in intel.shortlist[
        : shortlist_within(world, intel, Listing.OBJECTIVES.value, unit.cell, reach + 2 * CELL)
    ]:
        city = int(intel.lists[Listing.OBJECTIVES, index].cell)
        for way in range(DIRECTIONS + 1 if distance(world.places, unit.cell, city) < reach + 2 * CELL else 0):
            cell = city if way == DIRECTIONS else int(world.links[city, way].cell)
            hardship = (
                _hardship(world, intel, unit, cell, city),
                seat_rank(world, world.sides[unit.side], cell),
            )
            if (
                hardship < least
                and check_objective(world, unit, assault.value, int(unit.cell), cell) == Reason.NO_REASON
            ):
                best, least = cell, hardship
    if best != NONE:
        propose(world, unit, row[Choice.ASSAULT], assault.value, best, 0)
        propose(world, unit, row[Choice.PREPARE], preparation.value, int(unit.cell), 0)


@inlined
def _hardship(world: World, intel: Intel, unit: Unit, cell: int, city: int) -> int:
    away = distance(world.places, unit.cell, cell)
    could_walk = away < WALKING_DISTANCE and world.cells[cell].region == world.cells[unit.cell].region
    if could_walk or world.cells[cell].controller == unit.alliance:
        return FAR
    return away + (0 if cell == city else BESIDE_THE_CITY) + PER_DEFENCE * int(intel.notes[cell].enemy)
