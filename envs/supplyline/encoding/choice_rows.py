"""The features of a unit's candidates.

They are most of an observation, so they are made in two steps: whole amounts are jotted down, and then
one loop that the compiler vectorises brings them all into range.
"""

from typing import NamedTuple

import numpy as np

from ..engine.board import distance, is_charted, short_way
from ..engine.codes import CELL, FULL, NONE, Level, Mission, Tier
from ..engine.condition import holds_ground
from ..engine.jit import compiled, inlined
from ..engine.records import Array, Table
from ..engine.state import Unit, World
from .features import CHOICE_FEATURES, CHOICES, MISSION_SCALE, TURNS_SCALE, UNIT_FEATURES, Choice
from .features import ChoiceFeature as C
from .intel import Intel, Note, attack_worth
from .offers import Candidate, slowness_of, time_to

# The amount at which each feature reaches 1.
_SCALES = {
    C.MISSION: MISSION_SCALE,
    C.AGGRESSION: 2,
    C.CURRENT: 1,
    C.SOUTH: 10 * CELL,
    C.EAST: 10 * CELL,
    C.TURNS: TURNS_SCALE * CELL,
    C.LAG: TURNS_SCALE * CELL,
    C.BOUND: 4,
    C.CITY: FULL,
    C.PRIZE: FULL,
    C.OWNER: 1,
    C.COVER: 100,
    C.SUPPLY: FULL,
    C.ENEMY_HUNGER: FULL,
    C.GAIN: 4,
    C.CUT: FULL,
    C.APPROACH: 4 * CELL,
    C.OUTFLANK: 4 * CELL,
}
# The rest are forces, shown beside the unit's own attack: 0 for none, a half for its equal, and on toward 1.
SCALES = np.array([_SCALES.get(feature, 0) for feature in C] * CHOICES, np.float32)
IS_FORCE = (SCALES == 0).astype(np.float32)

_AGGRESSION = {
    Mission.RETREAT: -2,
    Mission.ADVANCE: 1,
    Mission.PATROL: 1,
    Mission.DEFENSIVE_RESERVE: 1,
    Mission.DRIVE: 2,
    Mission.AIR_STRIKE: 2,
    Mission.AMPHIBIOUS_ASSAULT: 2,
    Mission.AIRBORNE_ASSAULT: 2,
}
AGGRESSION = np.array([_AGGRESSION.get(mission, 0) for mission in Mission])


class Vantage(NamedTuple):
    """What all of a unit's choices are measured from. In its records, it would be read again for each."""

    south: int
    east: int
    south_sign: int
    east_sign: int
    girth: int
    alliance: int
    draws_on_hqs: bool
    least_reach: int
    mission: int
    target: int


@compiled
def describe_choices(world: World, intel: Intel, unit: Unit, choices: Table[Candidate], row: Array) -> None:
    vantage = _vantage_of(world, unit, choices[Choice.CARRY_ON])
    worth, slowness = attack_worth(world, unit), slowness_of(unit)
    listed = CHOICES if world.rules.special_choices else Choice.GUARD.value  # the rest of `row` stays 0
    for choice in range(listed):
        candidate = choices[choice]
        out, note = intel.amounts[choice], intel.notes[candidate.target]
        if candidate.mission == NONE:
            for feature in range(CHOICE_FEATURES):
                out[feature] = 0
        else:
            _jot_order(candidate, vantage, note, slowness, out)
            _jot_ground(world, vantage, candidate, out)
            _jot_note(candidate, note, worth, out)
    _jot_closing(world, unit, choices, choices[Choice.OBJECTIVE], intel.amounts, C.APPROACH)
    _jot_closing(world, unit, choices, choices[Choice.CUT], intel.amounts, C.OUTFLANK)
    _scale(intel.amounts, listed, worth, row)


@inlined
def _vantage_of(world: World, unit: Unit, current: Candidate) -> Vantage:
    side, place = world.sides[unit.side], world.places[unit.cell]
    return Vantage(
        place.south,
        place.east,
        side.south_sign,
        side.east_sign,
        world.status.girth,
        side.alliance,
        not unit.supplies,
        0 if world.rules.supply else FULL,
        current.mission,
        current.target,
    )


@inlined
def _jot_order(candidate: Candidate, vantage: Vantage, note: Note, slowness: float, out: Array) -> None:
    mission, soonest, same_target = candidate.mission, note.soonest, candidate.target == vantage.target
    time = time_to(candidate.cost, slowness)
    out[C.MISSION] = mission
    out[C.AGGRESSION] = AGGRESSION[mission]
    out[C.CURRENT] = same_target & (mission == vantage.mission)
    out[C.TURNS] = time - 1
    out[C.LAG] = (time - soonest) * (soonest > 0)
    out[C.BOUND] = max(0, note.bound - same_target)
    out[C.GAIN] = candidate.gain
    out[C.CUT] = candidate.cut


@inlined
def _jot_ground(world: World, vantage: Vantage, candidate: Candidate, out: Array) -> None:
    cell, there = world.cells[candidate.target], world.places[candidate.target]
    ours = cell.controller == vantage.alliance
    owned = world.known_owners[vantage.alliance, candidate.target] != NONE
    reach = max(cell.reach[Tier.CITIES], cell.reach[Tier.HQS] * vantage.draws_on_hqs)
    out[C.SOUTH] = vantage.south_sign * (there.south - vantage.south)
    out[C.EAST] = vantage.east_sign * short_way(there.east - vantage.east, vantage.girth)
    out[C.COVER] = cell.cover - 100
    out[C.OWNER] = 2 * ours - owned
    out[C.SUPPLY] = ours * max(reach, vantage.least_reach)


@inlined
def _jot_note(candidate: Candidate, note: Note, worth: int, out: Array) -> None:
    out[C.CITY] = note.city
    out[C.PRIZE] = note.prize
    out[C.SUPPORT] = note.support - worth * candidate.at_hand
    out[C.THREAT] = note.threat
    out[C.PERIL] = note.peril
    out[C.ENEMY] = note.enemy
    out[C.ENEMY_HUNGER] = note.hunger


@inlined
def _jot_closing(
    world: World, unit: Unit, choices: Table[Candidate], goal: Candidate, amounts: Array, feature: C
) -> None:
    """How much nearer each march comes to `goal`. For other choices, these features stay 0."""
    charted, city = (
        is_charted(world, goal.target) & holds_ground(world.rules, unit),
        world.cells[goal.target].city,
    )
    away = distance(world.places, unit.cell, goal.target) if unit.level == Level.AIR else int(goal.cost)
    for choice in range(Choice.MARCH.value, Choice.OBJECTIVE.value):
        march, nearer = choices[choice], 0
        if goal.mission != NONE:
            left = (
                world.city_costs[city, march.target]
                if charted
                else distance(world.places, march.target, goal.target)
            )
            nearer = (away - left) * (march.mission != NONE)
        amounts[choice, feature] = nearer


@inlined
def _scale(amounts: Array, listed: int, worth: int, row: Array) -> None:
    own, one = np.float32(worth + 1), np.float32(1)
    for index in range(listed * CHOICE_FEATURES):
        amount = np.float32(amounts.flat[index])
        value = amount / (SCALES[index] + IS_FORCE[index] * (amount + own))
        row[UNIT_FEATURES + index] = -one if value < -one else one if value > one else value
