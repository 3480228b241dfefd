"""Writing out the features of a unit and of its candidates."""

import numpy as np

from ..engine.board import travel_estimate
from ..engine.codes import CELL, FULL, NONE, POINT, QUEUE_LENGTH, Mission, Tier
from ..engine.condition import fitness, supply_level
from ..engine.jit import compiled, inlined
from ..engine.records import Array, Table
from ..engine.state import Side, Unit, World
from .candidates import Candidate, bordering, slowness_of, time_to
from .features import CHOICE_FEATURES, CHOICES, MISSION_SCALE, TURNS_SCALE, UNIT_FEATURES, Choice
from .features import ChoiceFeature as C
from .features import UnitFeature as U
from .intel import Intel, Note, attack_worth

OFFSET_SCALE = 10 * CELL
COMBAT_VALUE_SCALE = 20
SPEED_SCALE = 8
TIME_SCALE = CELL * TURNS_SCALE

_AGGRESSION = {Mission.RETREAT: -1.0, Mission.ADVANCE: 0.5, Mission.DRIVE: 1.0}
AGGRESSION = np.array([_AGGRESSION.get(mission, 0.0) for mission in Mission])


@inlined
def clip(value: float) -> float:
    return -1.0 if value < -1.0 else 1.0 if value > 1.0 else value


@inlined
def _odds(force: int, own: int) -> float:
    """Another force beside the unit's own: 0 for none, a half for its equal, and on toward 1."""
    return np.float32(force) / np.float32(force + own)  # type: ignore[return-value]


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
    side, current = world.sides[unit.side], choices[Choice.CARRY_ON]
    worth, slowness = attack_worth(world, unit), slowness_of(unit)
    for choice in range(CHOICES):
        candidate = choices[choice]
        if candidate.mission != NONE:
            first = UNIT_FEATURES + choice * CHOICE_FEATURES
            out, note = row[first : first + CHOICE_FEATURES], intel.notes[candidate.target]
            _describe_order(candidate, current, note, slowness, out)
            _describe_ground(world, side, unit, candidate.target, out)
            _describe_forces(world, candidate, note, worth, out)
    _describe_closing(world, choices, choices[Choice.OBJECTIVE], row, C.APPROACH)
    _describe_closing(world, choices, choices[Choice.CUT], row, C.OUTFLANK)


@inlined
def _describe_order(
    candidate: Candidate, current: Candidate, note: Note, slowness: float, out: Array
) -> None:
    same_target = candidate.target == current.target
    time = time_to(candidate.cost, slowness)
    out[C.MISSION] = candidate.mission * (1 / MISSION_SCALE)
    out[C.AGGRESSION] = AGGRESSION[candidate.mission]
    out[C.CURRENT] = same_target & (candidate.mission == current.mission)
    out[C.TURNS] = min(time - 1, TIME_SCALE) * (1 / TIME_SCALE)
    out[C.LAG] = _fraction(time - note.soonest, TIME_SCALE) * (note.soonest > 0)
    out[C.BOUND] = min(4, note.bound - same_target) * 0.25
    out[C.GAIN] = min(4, candidate.gain) * 0.25
    out[C.CUT] = candidate.cut * (1 / FULL)


@inlined
def _describe_ground(world: World, side: Side, unit: Unit, target: int, out: Array) -> None:
    cell, here, there = world.cells[target], world.places[unit.cell], world.places[target]
    ours = cell.controller == side.alliance
    theirs = (cell.controller != side.alliance) & (world.known_owners[side.alliance, target] != NONE)
    reach = max(cell.reach[Tier.CITIES], 0 if unit.supplies else cell.reach[Tier.HQS])
    out[C.SOUTH] = _fraction(side.south_sign * (there.south - here.south), OFFSET_SCALE)
    out[C.EAST] = _fraction(side.east_sign * (there.east - here.east), OFFSET_SCALE)
    out[C.COVER] = min(100, cell.cover - 100) * 0.01
    out[C.OWNER] = int(ours) - int(theirs)
    out[C.SUPPLY] = ours * (reach if world.rules.supply else FULL) * (1 / FULL)
    if cell.city != NONE:
        out[C.CITY] = 0.5 + 0.5 * _odds(world.cities[cell.city].output, 100 * POINT)


@inlined
def _fraction(amount: int, scale: int) -> float:
    return min(max(amount, -scale), scale) * (1 / scale)


@inlined
def _describe_forces(world: World, candidate: Candidate, note: Note, worth: int, out: Array) -> None:
    own = worth + 1
    out[C.SUPPORT] = _odds(note.support - worth * candidate.at_hand, own)
    out[C.THREAT] = _odds(note.threat, own)
    out[C.PERIL] = _odds(note.peril, own)
    out[C.ENEMY] = _odds(note.enemy, own)
    out[C.ENEMY_HUNGER] = note.hunger * world.rules.supply * (1 / FULL)


@inlined
def _describe_closing(
    world: World, choices: Table[Candidate], goal: Candidate, row: Array, feature: C
) -> None:
    """How much of each march is also progress toward `goal`."""
    for choice in range(Choice.MARCH.value, Choice.OBJECTIVE.value if goal.mission != NONE else 0):
        march = choices[choice]
        if march.mission != NONE:
            closing = (goal.cost - travel_estimate(world, march.target, goal.target)) / march.cost
            row[UNIT_FEATURES + choice * CHOICE_FEATURES + feature] = clip(closing)
