"""Writing out the features of a unit and of its candidates."""

from ..engine.board import direction_to, travel_estimate
from ..engine.codes import CELL, FULL, NONE, POINT, QUEUE_LENGTH, Mission, Tier
from ..engine.condition import fitness, supply_level
from ..engine.jit import compiled, inlined
from ..engine.records import Array, Table
from ..engine.state import Unit, World
from .candidates import Candidate, bordering, time_to
from .features import CHOICE_FEATURES, CHOICES, MISSION_SCALE, TURNS_SCALE, UNIT_FEATURES, Choice
from .features import ChoiceFeature as C
from .features import UnitFeature as U
from .intel import Intel, Note, attack_worth, known_controller

OFFSET_SCALE = 10 * CELL
COMBAT_VALUE_SCALE = 20
SPEED_SCALE = 8


@inlined
def clip(value: float) -> float:
    return min(max(value, -1.0), 1.0)


@inlined
def _odds(force: float, own: float) -> float:
    """Another force beside the unit's own: 0 for none, a half for its equal, and on toward 1."""
    return force / (force + own)


@compiled
def describe_unit(world: World, intel: Intel, unit: Unit, row: Array) -> None:
    side, cell, place = world.sides[unit.side], world.cells[unit.cell], world.places[unit.cell]
    corner = world.places[len(world.places) - 1]
    worth = fitness(world.rules, side, unit) / COMBAT_VALUE_SCALE
    row[U.STRENGTH] = unit.strength / FULL
    row[U.SUPPLY] = supply_level(unit) / FULL if world.rules.supply else 1.0
    row[U.MORALE] = unit.morale / FULL
    row[U.EXPERIENCE] = unit.experience / FULL
    row[U.ENTRENCHMENT] = unit.entrenchment / FULL
    row[U.ATTACK] = clip(unit.attack * worth)
    row[U.DEFENCE] = clip(unit.defence * worth)
    row[U.SPEED] = clip(unit.speed / SPEED_SCALE)
    row[U.DRIVES] = unit.drives
    row[U.SUPPLIES] = unit.supplies
    row[U.SOUTH] = side.south_sign * place.south / max(corner.south, 1)
    row[U.EAST] = side.east_sign * place.east / max(corner.east, 1)
    row[U.QUEUED] = unit.queued / QUEUE_LENGTH
    row[U.PROGRESS] = clip(unit.progress / (2 * CELL))
    row[U.CITY_REACH] = cell.reach[Tier.CITIES] / FULL if world.rules.supply else 1.0
    row[U.HQ_REACH] = cell.reach[Tier.HQS] / FULL
    row[U.RATION] = unit.ration / unit.capacity
    row[U.STACK] = cell.stack / world.rules.stack_limit
    row[U.BORDERING] = bordering(world, intel, unit) / world.links.shape[1]
    row[U.FOUGHT] = unit.fought


@compiled
def describe_choices(world: World, intel: Intel, unit: Unit, choices: Table[Candidate], row: Array) -> None:
    """Fill in the legal choices. The row must be zero already."""
    worth = attack_worth(world, unit)
    current = choices[Choice.CARRY_ON]
    objective, cut = choices[Choice.OBJECTIVE], choices[Choice.CUT]
    for choice in range(CHOICES):
        candidate = choices[choice]
        if candidate.mission == NONE:
            continue
        out = row[UNIT_FEATURES + choice * CHOICE_FEATURES :]
        note = intel.notes[candidate.target]
        _describe_order(world, unit, candidate, current, note, out)
        _describe_ground(world, unit, candidate.target, out)
        if note.threat + note.support + note.peril > 0:
            _describe_forces(world, unit, candidate, note, worth, out)
        out[C.APPROACH] = _closing(world, candidate, objective)
        out[C.OUTFLANK] = _closing(world, candidate, cut)


@inlined
def _describe_order(
    world: World, unit: Unit, candidate: Candidate, current: Candidate, note: Note, out: Array
) -> None:
    side, here, there = world.sides[unit.side], world.places[unit.cell], world.places[candidate.target]
    same_target = candidate.target == current.target
    time = time_to(unit, candidate.cost)
    out[C.MISSION] = candidate.mission / MISSION_SCALE
    out[C.AGGRESSION] = _aggression(candidate.mission)
    out[C.CURRENT] = same_target and candidate.mission == current.mission
    out[C.SOUTH] = clip(side.south_sign * (there.south - here.south) * (1 / OFFSET_SCALE))
    out[C.EAST] = clip(side.east_sign * (there.east - here.east) * (1 / OFFSET_SCALE))
    out[C.TURNS] = min(1.0, (time - 1) * (1 / (CELL * TURNS_SCALE)))
    if note.soonest > 0:
        out[C.LAG] = clip((time - note.soonest) * (1 / (CELL * TURNS_SCALE)))
    out[C.BOUND] = min(1.0, (note.bound - (1 if same_target else 0)) * 0.25)
    out[C.GAIN] = min(1.0, candidate.gain * 0.25)
    out[C.CUT] = candidate.cut * (1 / FULL)


@inlined
def _aggression(mission: int) -> float:
    if mission == Mission.DRIVE:
        return 1.0
    if mission == Mission.ADVANCE:
        return 0.5
    return -1.0 if mission == Mission.RETREAT else 0.0


@inlined
def _describe_ground(world: World, unit: Unit, target: int, out: Array) -> None:
    cell = world.cells[target]
    out[C.COVER] = clip(cell.cover * 0.01 - 1.0)
    if cell.city != NONE:
        out[C.CITY] = 0.5 + 0.5 * _odds(world.cities[cell.city].output, 100 * POINT)
    if cell.controller == unit.alliance:
        out[C.OWNER] = 1.0
        reach = max(cell.reach[Tier.CITIES], 0 if unit.supplies else cell.reach[Tier.HQS])
        out[C.SUPPLY] = reach * (1 / FULL) if world.rules.supply else 1.0
    elif known_controller(world, world.sides[unit.side], target) != NONE:
        out[C.OWNER] = -1.0


@inlined
def _describe_forces(
    world: World, unit: Unit, candidate: Candidate, note: Note, worth: int, out: Array
) -> None:
    own = worth + 1.0
    counts_itself = candidate.steps == 1 or (
        candidate.steps == 0 and _is_at_hand(world, unit, candidate.target)
    )
    out[C.SUPPORT] = _odds(max(0, note.support - (worth if counts_itself else 0)), own)
    if note.threat + note.peril > 0:
        out[C.THREAT] = _odds(note.threat, own)
        out[C.PERIL] = _odds(note.peril, own)
        out[C.ENEMY] = _odds(note.enemy, own)
        out[C.ENEMY_HUNGER] = note.hunger * (1 / FULL) if world.rules.supply else 0.0


@inlined
def _is_at_hand(world: World, unit: Unit, cell: int) -> bool:
    return cell == unit.cell or direction_to(world.links, unit.cell, cell) != NONE


@inlined
def _closing(world: World, candidate: Candidate, goal: Candidate) -> float:
    """How much of the way to `candidate` is also progress toward `goal`."""
    if goal.mission == NONE or candidate.cost == 0:
        return 0.0
    return clip((goal.cost - travel_estimate(world, candidate.target, goal.target)) / candidate.cost)
