"""The (mission, target) pairs that each unit is offered. None of them needs a search to list."""

from ..engine.board import has_exit, seat_of, step_cost, travel_estimate
from ..engine.codes import CELL, FAR, FULL, NONE, Mission
from ..engine.condition import supply_level
from ..engine.jit import compiled, inlined
from ..engine.missions import current_mission
from ..engine.movement.timed import pace
from ..engine.records import Int8, Int32, Table
from ..engine.state import Unit, World
from .features import Choice
from .intel import Intel, Listing, destination, seat_rank

LONGEST_MARCH = 6
RANK_BITS = 30


class Candidate:
    mission: Int8  # NONE if the choice is masked
    direction: Int8  # for a march; NONE where the engine finds the route
    steps: Int8
    gain: Int8  # cells on a march that are not yet ours
    target: Int32
    cost: Int32  # of getting there
    cut: Int32  # the best `Note.cut` on the way


@compiled
def list_candidates(world: World, intel: Intel, unit: Unit, row: Table[Candidate]) -> None:
    for candidate in row:
        candidate.mission = NONE
    attack = Mission.DRIVE.value if unit.drives else Mission.ADVANCE.value
    travel = Mission.MOVE_TO_CONTACT.value
    rest = Mission.RETREAT.value if bordering(world, intel, unit) > 0 else Mission.HOLD.value
    _offer(world, intel, unit, row[Choice.CARRY_ON], current_mission(world, unit), destination(world, unit))
    _offer(world, intel, unit, row[Choice.ENTRENCH], Mission.ENTRENCH.value, unit.cell)
    _offer(world, intel, unit, row[Choice.REST], rest, unit.cell)
    if unit.speed == 0:
        return
    compass = world.compass[seat_of(world.sides[unit.side])]
    for way in range(min(len(compass), Choice.OBJECTIVE - Choice.MARCH)):
        _march(world, intel, unit, row[Choice.MARCH + way], travel if unit.supplies else attack, compass[way])
    _offer_nearest(world, intel, unit, row, Choice.OBJECTIVE, Choice.HOME, attack, Listing.OBJECTIVES)
    _offer_nearest(world, intel, unit, row, Choice.HOME, Choice.RESCUE, attack, Listing.HOMES)
    _offer(world, intel, unit, row[Choice.RESCUE], attack, _city_to_rescue(world, intel, unit))
    _offer_nearest(world, intel, unit, row, Choice.CONTACT, Choice.CUT, attack, Listing.CONTACTS)
    _offer_nearest(world, intel, unit, row, Choice.CUT, Choice.DEPOT, attack, Listing.CUTS)
    if unit.supplies:
        _offer(world, intel, unit, row[Choice.DEPOT], travel, _unit_to_supply(world, unit))
    else:
        hq = _next_nearest(world, intel, unit, Listing.HQS, NONE)[0]
        _offer(world, intel, unit, row[Choice.DEPOT], travel, hq)


@inlined
def bordering(world: World, intel: Intel, unit: Unit) -> int:
    """How many of the unit's neighbouring cells are known to hold enemies."""
    count = 0
    for direction in range(world.links.shape[1]):
        neighbour = world.links[unit.cell, direction].cell
        if neighbour != NONE and intel.notes[neighbour].enemy > 0:
            count += 1
    return count


@inlined
def time_to(unit: Unit, cost: int) -> int:
    """In thousandths of a turn, at full speed. Never 0, which `Note.soonest` keeps for nobody."""
    return 1 + int(min(cost / max(unit.speed, 0.01), FAR - 1))


@inlined
def _offer(world: World, intel: Intel, unit: Unit, candidate: Candidate, mission: int, target: int) -> None:
    if target == NONE:
        return
    note = intel.notes[target]
    candidate.mission, candidate.target = mission, target
    candidate.direction = NONE
    candidate.steps = candidate.gain = 0
    candidate.cost = travel_estimate(world, unit.cell, target)
    candidate.cut = note.cut
    time = time_to(unit, candidate.cost)
    if not unit.supplies and (note.soonest == 0 or time < note.soonest):
        note.soonest = time


@inlined
def _march(
    world: World, intel: Intel, unit: Unit, candidate: Candidate, mission: int, direction: int
) -> None:
    """Straight on for a whole turn, or as far as the first enemy, city or obstacle."""
    here, cost, steps, gain, cut = unit.cell, 0, 0, 0, 0
    allowance = pace(world.rules, unit)
    while steps < LONGEST_MARCH and has_exit(world.cells[here], direction):
        link = world.links[here, direction]
        cell = world.cells[link.cell]
        cost += step_cost(world.rules, world.cells[here], link, cell)
        here = link.cell
        steps += 1
        gain += 1 if cell.controller != unit.alliance else 0
        cut = max(cut, intel.notes[here].cut)
        if cost >= allowance or cell.city != NONE or intel.notes[here].enemy > 0:
            break
    if steps > 0:
        candidate.mission, candidate.target, candidate.direction = mission, here, direction
        candidate.steps, candidate.gain, candidate.cost, candidate.cut = steps, gain, cost, cut


@inlined
def _offer_nearest(
    world: World,
    intel: Intel,
    unit: Unit,
    row: Table[Candidate],
    first: Choice,
    end: Choice,
    mission: int,
    listing: Listing,
) -> None:
    beyond = NONE
    for choice in range(first.value, end.value):
        target, beyond = _next_nearest(world, intel, unit, listing, beyond)
        _offer(world, intel, unit, row[choice], mission, target)


@inlined
def _next_nearest(world: World, intel: Intel, unit: Unit, listing: Listing, beyond: int) -> tuple[int, int]:
    """The nearest listed cell whose sort key is past `beyond`, and that key."""
    side = world.sides[unit.side]
    best, least = NONE, 2**62
    for cell in intel.lists[listing, : intel.counts[listing]]:
        key = (travel_estimate(world, unit.cell, cell) << RANK_BITS) + seat_rank(world, side, cell)
        if beyond < key < least and _can_reach(world, unit, cell):
            best, least = cell, key
    return best, least


@inlined
def _can_reach(world: World, unit: Unit, cell: int) -> bool:
    return world.cells[cell].region == world.cells[unit.cell].region


@inlined
def _city_to_rescue(world: World, intel: Intel, unit: Unit) -> int:
    """The city of ours with the greatest peril for its distance; in peace, the greatest output."""
    best, most = NONE, (-1.0, 0)
    for cell in intel.lists[Listing.HOMES, : intel.counts[Listing.HOMES]]:
        need = intel.notes[cell].peril + world.cities[world.cells[cell].city].output / FULL
        away = 3 * CELL + travel_estimate(world, unit.cell, cell)
        merit = (need / away, seat_rank(world, world.sides[unit.side], cell))
        if merit > most and _can_reach(world, unit, cell):
            best, most = cell, merit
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
            if merit > most and _can_reach(world, hq, unit.cell):
                best, most = unit.cell, merit
    return best
