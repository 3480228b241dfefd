"""A candidate, and the ways of filling one in that every kind of unit shares."""

from ...engine.codes import DIRECTIONS, FAR, NONE, Level, Mission
from ...engine.jit import compiled, inlined
from ...engine.jit.bits import has_bit, set_of
from ...engine.map.board import distance, region_of, travel_estimate
from ...engine.records import CellId, Int8, Int16, Int32, Table
from ...engine.state import Unit, World
from ...engine.units.missions import FLIGHTS, STRATEGIC_MOVES
from ..intel.nearness import shortlist_nearest
from ..intel.notes import Intel, Listing, cost_to, mark_page

MOST_GAIN = 4

# Spots are sorted by one integer that packs their cost, their rank and their index.
INDEX_BITS = 15
RANK_BITS = 22
MOST_COST = 2**24
NO_KEY = 2**62

_DROP = set_of(Mission.AIRBORNE_ASSAULT)


class Candidate:
    mission: Int8  # NONE if the choice is masked
    direction: Int8  # for a march; NONE where the engine finds the route
    steps: Int8
    supports: bool  # if the target is at hand, the support noted there includes the unit itself
    gain: Int8  # cells on a march that are not yet ours; for other missions, what they stand to gain
    subject: Int8  # in a strategic slot: a type, a field or a party
    cut: Int16  # the best `Note.cut` on the way
    target: CellId
    cost: Int32  # of getting there


@inlined
def bordering(world: World, intel: Intel, unit: Unit) -> int:
    """How many of the unit's neighbouring cells are known to hold enemies."""
    count, adjoins = 0, world.cells[unit.cell].adjoins
    for direction in range(DIRECTIONS):
        held = intel.notes[world.links[unit.cell, direction].cell].enemy > 0
        count += 1 if held & has_bit(adjoins, direction) else 0
    return count


@inlined
def attack_mission(unit: Unit) -> int:
    return Mission.DRIVE.value if unit.drives else Mission.ADVANCE.value


@inlined
def slowness_of(unit: Unit) -> float:
    return 1 / (unit.speed if unit.speed > 0.01 else 0.01)


@inlined
def time_to(cost: int, slowness: float) -> int:
    """In thousandths of a turn, at full speed. Never 0, which `Note.soonest` keeps for nobody."""
    return 1 + min(int(cost * slowness), FAR - 1)


@inlined
def offer(world: World, intel: Intel, unit: Unit, candidate: Candidate, mission: int, target: int) -> None:
    if target != NONE:
        walks = (unit.level == Level.LAND) & (world.cells[unit.cell].region == world.cells[target].region)
        cost = (
            travel_estimate(world, unit.cell, target) if walks else distance(world.places, unit.cell, target)
        )
        fill(world, intel, unit, candidate, mission, target, cost)


@compiled
def propose(world: World, unit: Unit, candidate: Candidate, mission: int, target: int, gain: int) -> None:
    """Offer a mission that is no march, and so does not count among those that could soonest get there."""
    by_stages = has_bit(STRATEGIC_MOVES, mission)
    away = distance(world.places, unit.cell, target)
    candidate.mission, candidate.target, candidate.direction = mission, target, NONE
    candidate.steps = candidate.cut = 0
    candidate.gain = min(max(gain, 0), MOST_GAIN)
    if has_bit(FLIGHTS if unit.level == Level.AIR else _DROP, mission):
        candidate.cost = 0
    else:
        candidate.cost = min(int(away * unit.speed / world.rules.strategic_speed), FAR) if by_stages else away
    candidate.supports = unit.level == Level.LAND


@inlined
def fill(
    world: World, intel: Intel, unit: Unit, candidate: Candidate, mission: int, target: int, cost: int
) -> None:
    note = intel.notes[target]
    candidate.mission, candidate.target = mission, target
    candidate.direction = NONE
    candidate.steps = candidate.gain = 0
    candidate.cost = cost
    candidate.cut = note.cut
    candidate.supports = unit.level != Level.AIR
    time = time_to(cost, slowness_of(unit))
    if not unit.supplies and unit.level != Level.AIR:
        mark_page(intel, target)
        note.soonest = min(time, note.soonest + FAR * (note.soonest == 0))


@inlined
def offer_nearest(
    world: World,
    intel: Intel,
    unit: Unit,
    row: Table[Candidate],
    first: int,
    end: int,
    mission: int,
    listing: Listing,
) -> None:
    """Offer the nearest cells of a list, three at most, as the choices from `first` up to `end`."""
    region = region_of(world.cells[unit.cell], unit.afloat)
    nearest = second = third = NO_KEY
    for place in range(shortlist_nearest(world, intel, listing.value, unit.cell, region)):
        index = intel.shortlist[place]
        spot = intel.lists[listing, index]
        key = sort_key(cost_to(world, unit.cell, spot), spot.rank, index)
        key = key if spot.region == region else NO_KEY
        third = min(third, max(second, key))
        second = min(second, max(nearest, key))
        nearest = min(nearest, key)
    for choice in range(first, end):
        if nearest != NO_KEY:
            target = intel.lists[listing, index_of(nearest)].cell
            fill(world, intel, unit, row[choice], mission, target, nearest >> (RANK_BITS + INDEX_BITS))
        nearest, second = second, third


@inlined
def sort_key(cost: int, rank: int, index: int) -> int:
    return (int(min(cost, MOST_COST)) << RANK_BITS | int(rank)) << INDEX_BITS | int(index)


@inlined
def index_of(key: int) -> int:
    return key & (2**INDEX_BITS - 1)
