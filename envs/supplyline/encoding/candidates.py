"""The (mission, target) pairs that each unit is offered. None of them needs a search to list."""

from ..engine.board import has_exit, is_beside, travel_estimate
from ..engine.codes import CELL, DIRECTIONS, FAR, FULL, NONE, Mission
from ..engine.condition import supply_level
from ..engine.jit import compiled, inlined
from ..engine.missions import current_mission
from ..engine.movement.timed import pace
from ..engine.records import CellId, Int8, Int16, Int32, Table
from ..engine.state import Unit, World
from .features import CHOICES, Choice
from .intel import Intel, Listing, cost_to, destination, seat_rank

LONGEST_MARCH = 6

# Spots are sorted by one integer that packs their cost, their rank and their index.
INDEX_BITS = 15
RANK_BITS = 22
MOST_COST = 2**24
NO_KEY = 2**62


class Candidate:
    mission: Int8  # NONE if the choice is masked
    direction: Int8  # for a march; NONE where the engine finds the route
    steps: Int8
    at_hand: bool  # the target is the unit's own cell or a neighbour, so its support includes the unit
    gain: Int8  # cells on a march that are not yet ours
    cut: Int16  # the best `Note.cut` on the way
    target: CellId
    cost: Int32  # of getting there


@compiled
def list_candidates(world: World, intel: Intel, unit: Unit, row: Table[Candidate]) -> None:
    """Fill in a row whose choices are all masked to begin with."""
    attack = Mission.DRIVE.value if unit.drives else Mission.ADVANCE.value
    travel = Mission.MOVE_TO_CONTACT.value
    rest = Mission.RETREAT.value if bordering(world, intel, unit) > 0 else Mission.HOLD.value
    _offer(world, intel, unit, row[Choice.CARRY_ON], current_mission(world, unit), destination(world, unit))
    _fill(world, intel, unit, row[Choice.ENTRENCH], Mission.ENTRENCH.value, unit.cell, 0)
    _fill(world, intel, unit, row[Choice.REST], rest, unit.cell, 0)
    if unit.speed == 0:
        return
    compass = world.compass[world.sides[unit.side].seat]
    allowance = pace(world.rules, unit)
    for way in range(DIRECTIONS):
        row[Choice.MARCH + way].mission = travel if unit.supplies else attack
        _march(world, intel, unit, row[Choice.MARCH + way], compass[way], allowance)
    _offer_nearest(
        world, intel, unit, row, Choice.OBJECTIVE.value, Choice.HOME.value, attack, Listing.OBJECTIVES
    )
    _offer_nearest(world, intel, unit, row, Choice.HOME.value, Choice.RESCUE.value, attack, Listing.HOMES)
    _offer(world, intel, unit, row[Choice.RESCUE], attack, _city_to_rescue(world, intel, unit))
    _offer_nearest(world, intel, unit, row, Choice.CONTACT.value, Choice.CUT.value, attack, Listing.CONTACTS)
    _offer_nearest(world, intel, unit, row, Choice.CUT.value, Choice.DEPOT.value, attack, Listing.CUTS)
    if unit.supplies:
        _offer(world, intel, unit, row[Choice.DEPOT], travel, _unit_to_supply(world, unit))
    else:
        _offer_nearest(world, intel, unit, row, Choice.DEPOT.value, CHOICES, travel, Listing.HQS)


@inlined
def bordering(world: World, intel: Intel, unit: Unit) -> int:
    """How many of the unit's neighbouring cells are known to hold enemies."""
    count = 0
    for direction in range(DIRECTIONS):
        count += 1 if intel.notes[world.links[unit.cell, direction].cell].enemy > 0 else 0
    return count


@inlined
def slowness_of(unit: Unit) -> float:
    return 1 / (unit.speed if unit.speed > 0.01 else 0.01)


@inlined
def time_to(cost: int, slowness: float) -> int:
    """In thousandths of a turn, at full speed. Never 0, which `Note.soonest` keeps for nobody."""
    return 1 + min(int(cost * slowness), FAR - 1)


@inlined
def _offer(world: World, intel: Intel, unit: Unit, candidate: Candidate, mission: int, target: int) -> None:
    if target != NONE:
        _fill(world, intel, unit, candidate, mission, target, travel_estimate(world, unit.cell, target))


@inlined
def _fill(
    world: World, intel: Intel, unit: Unit, candidate: Candidate, mission: int, target: int, cost: int
) -> None:
    note = intel.notes[target]
    candidate.mission, candidate.target = mission, target
    candidate.direction = NONE
    candidate.steps = candidate.gain = 0
    candidate.cost = cost
    candidate.cut = note.cut
    candidate.at_hand = is_beside(world.places, unit.cell, target)
    time = time_to(cost, slowness_of(unit))
    if not unit.supplies:
        note.soonest = min(time, note.soonest if note.soonest > 0 else FAR)


@inlined
def _march(
    world: World, intel: Intel, unit: Unit, candidate: Candidate, direction: int, allowance: int
) -> None:
    """Straight on for a whole turn, or as far as the first enemy, city or obstacle."""
    here, cost, steps, gain, cut = unit.cell, 0, 0, 0, 0
    goes_on = has_exit(world.cells[here], direction)
    while goes_on:
        cost += int(world.step_costs[here, direction])
        here = world.links[here, direction].cell
        cell, note = world.cells[here], intel.notes[here]
        steps += 1
        gain += 1 if cell.controller != unit.alliance else 0
        cut = max(cut, note.cut)
        is_open = has_exit(cell, direction) & (cell.city == NONE) & (note.enemy == 0)
        goes_on = is_open & (cost < allowance) & (steps < LONGEST_MARCH)
    candidate.mission = candidate.mission if steps > 0 else NONE
    candidate.target, candidate.direction, candidate.steps = here, direction, steps
    candidate.gain, candidate.cost, candidate.cut = gain, cost, cut
    candidate.at_hand = steps == 1


@inlined
def _offer_nearest(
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
    region = world.cells[unit.cell].region
    nearest = second = third = NO_KEY
    for index in range(intel.counts[listing]):
        spot = intel.lists[listing, index]
        key = _sort_key(cost_to(world, unit.cell, spot), spot.rank, index)
        key = key if spot.region == region else NO_KEY
        third = min(third, max(second, key))
        second = min(second, max(nearest, key))
        nearest = min(nearest, key)
    for choice in range(first, end):
        if nearest != NO_KEY:
            target = intel.lists[listing, nearest & (2**INDEX_BITS - 1)].cell
            _fill(world, intel, unit, row[choice], mission, target, nearest >> (RANK_BITS + INDEX_BITS))
        nearest, second = second, third


@inlined
def _sort_key(cost: int, rank: int, index: int) -> int:
    return (min(cost, MOST_COST) << RANK_BITS | int(rank)) << INDEX_BITS | index


@inlined
def _city_to_rescue(world: World, intel: Intel, unit: Unit) -> int:
    """The city of ours with the greatest peril for its distance; in peace, the greatest output."""
    best, most, best_rank = NONE, -1.0, 0
    for index in range(intel.counts[Listing.HOMES]):
        spot = intel.lists[Listing.HOMES, index]
        need = intel.notes[spot.cell].peril + world.cities[world.cells[spot.cell].city].output / FULL
        merit = need / (3 * CELL + cost_to(world, unit.cell, spot))
        is_best = (merit > most) | ((merit == most) & (spot.rank > best_rank))
        if is_best & (spot.region == world.cells[unit.cell].region):
            best, most, best_rank = int(spot.cell), merit, int(spot.rank)
    return best


@inlined
def _unit_to_supply(world: World, hq: Unit) -> int:
    """The cell of the friend with the greatest shortage for its distance."""
    best, most = NONE, (0.0, 0)
    for unit in world.units:
        if unit.alliance == hq.alliance and unit.alive and not unit.supplies:
            need = FULL + FULL // 10 - supply_level(unit)
            away = 3 * CELL + travel_estimate(world, hq.cell, unit.cell)
            merit = (need / away, seat_rank(world, world.sides[hq.side], unit.cell))
            if merit > most and world.cells[unit.cell].region == world.cells[hq.cell].region:
                best, most = unit.cell, merit
    return best
