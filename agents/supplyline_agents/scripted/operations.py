"""Tactics for the special choices of troops and HQs, on the scale of `tactics`."""

import numpy as np

from supplyline import Choice, Mission
from supplyline import ChoiceFeature as C
from supplyline import UnitFeature as U

from ..base import Array
from .situation import Situation
from .tactics import LAST_RESORT, ROUTINE, URGENT

TWO_FRIENDS = 0.5  # of the GAIN feature
WELL_STOCKED = 0.3  # an HQ with less keeps its supply for the troops


def is_stranded(s: Situation) -> Array:
    """There is no city left to march on, this side of the sea."""
    return ~s.at(Choice.OBJECTIVE, s.legal)


def is_last_guard(s: Situation) -> Array:
    return (s.here(C.CITY) > 0) & (s.here(C.SUPPORT) == 0)


def ride_to_the_front(s: Situation) -> Array:
    """Take a train or a convoy out of a quiet city, though an island keeps its last unit."""
    can_leave = (s.here(C.PERIL) == 0) & ~(is_stranded(s) & is_last_guard(s))
    is_wanted = (s.choice(C.GAIN) == 1) & (s.choice(C.BOUND) < 1)
    set_out = s.take_up(Mission.STRATEGIC_MOVE, ROUTINE + 0.05, can_leave & is_wanted)
    return set_out + s.keep_on(Mission.STRATEGIC_MOVE, URGENT - 1)


def make_for_a_port(s: Situation) -> Array:
    is_idle = is_stranded(s) & ~is_last_guard(s) & s.doing(Mission.MOVE_TO_CONTACT) & (s.turns > 0)
    return s.only(Choice.TRANSFER, ROUTINE - 1.2, is_idle)


def storm(s: Situation, least_odds: float, readiness: float) -> Array:
    """Prepare a landing or a drop that has a fair chance, and launch it when ready enough."""
    odds = (1 + s.at(Choice.ENTRENCH, s.force(C.SUPPORT))) / np.maximum(s.force(C.ENEMY), 0.05)
    can_leave = ~s.is_engaged & ~(is_stranded(s) & is_last_guard(s))
    is_on = s.at(Choice.ASSAULT, s.legal & ~s.doing(Mission.PATROL) & (odds >= least_odds)) & can_leave
    is_ready = s.unit(U.PREPARATION) >= readiness
    prepare = s.only(Choice.PREPARE, ROUTINE + 0.15, is_on & ~is_ready)
    launch = s.only(Choice.ASSAULT, ROUTINE + 0.25, is_on & is_ready)
    return prepare + launch + s.keep_on(Mission.AMPHIBIOUS_ASSAULT, URGENT - 1)


def hold_the_coast(s: Situation, keenness: float, where: Array | bool = True) -> Array:
    """A garrison with no enemy at the gates builds coastal defences, and then digs in."""
    garrisons = (s.here(C.CITY) > 0) & ~s.is_engaged & where
    build = s.take_up(Mission.BUILD_COASTAL_DEFENSES, keenness, garrisons & (s.unit(U.SUPPLY) > 0.4))
    return build + s.only(Choice.ENTRENCH, LAST_RESORT + 1, garrisons)


def stand_in_reserve(s: Situation, keenness: float) -> Array:
    """A mobile unit, at a city that an enemy is nearing, waits to strike whatever comes in reach."""
    watches = s.is_mobile & (s.here(C.PERIL) > 0) & (s.here(C.SUPPORT) > 0) & ~s.is_engaged
    fights_on = s.keep_on(Mission.DEFENSIVE_RESERVE, keenness + 0.05, s.unit(U.MORALE) > 0.5)
    return s.take_up(Mission.DEFENSIVE_RESERVE, keenness, watches) + fights_on


def rally(s: Situation) -> Array:
    is_needed = (s.choice(C.GAIN) >= TWO_FRIENDS) & (s.unit(U.SUPPLY) > WELL_STOCKED)
    return s.take_up(Mission.RALLY, ROUTINE + 0.6, is_needed)


def plan_offensives(s: Situation) -> Array:
    """Begin when two friends at hand face the enemy, and go on for as long as one does."""
    least = np.where(s.unit(U.PREPARATION) > 0, TWO_FRIENDS / 2, TWO_FRIENDS)
    is_worth_it = (s.choice(C.GAIN) >= least) & (s.unit(U.SUPPLY) > WELL_STOCKED)
    return s.take_up(Mission.PLAN_OFFENSIVE, ROUTINE + 0.3, is_worth_it)
