"""Tactics for ships, on the scale of `tactics`."""

from supplyline import Choice, Mission
from supplyline import ChoiceFeature as C
from supplyline import UnitFeature as U

from ..base import Array
from . import tactics
from .situation import Situation
from .tactics import LAST_RESORT, PER_TURN, ROUTINE, URGENT

MUST_REFIT = 0.35  # of supply, strength or morale
REFITTED = 0.6


def look_after_ship(s: Situation) -> Array:
    """Put into port when worn down or with nothing to do, and stay until fit again."""
    worst = s.unit(U.SUPPLY).clip(max=s.unit(U.STRENGTH)).clip(max=s.unit(U.MORALE))
    in_port = s.unit(U.CITY_REACH) > 0
    stay = s.only(Choice.ENTRENCH, URGENT + 0.1, in_port & (worst < REFITTED))
    return stay + s.only(Choice.HOME, LAST_RESORT + URGENT * (worst < MUST_REFIT), ~in_port)


def run_supplies(s: Situation) -> Array:
    """Feed the neediest port that has a garrison. Once laden, deliver."""
    is_needed = (s.choice(C.GAIN) > 0.5) & (s.choice(C.SUPPORT) > 0)
    deliver = s.keep_on(Mission.CARRY_SUPPLY, ROUTINE + 2, s.unit(U.CARGO) > 0)
    return deliver + s.take_up(Mission.CARRY_SUPPLY, ROUTINE + s.choice(C.GAIN), is_needed)


def engage(s: Situation, least_odds: float) -> Array:
    return tactics.pick_fights(s, least_odds, keenness=ROUTINE + 0.3)


def bombard(s: Situation) -> Array:
    """Shell a shore that our own troops are attacking."""
    return s.only(Choice.CUT, ROUTINE + 0.1, s.choice(C.SUPPORT) > 0)


def blockade(s: Situation, where: Array | bool = True) -> Array:
    """Patrol off the nearest enemy port that is not well guarded."""
    merit = ROUTINE - 0.3 - PER_TURN * s.turns - s.choice(C.THREAT) + 0.1 * s.choice(C.CURRENT)
    return s.only(Choice.OBJECTIVE, merit, s.doing(Mission.PATROL) & where)


def escort(s: Situation) -> Array:
    """Surface ships patrol around the nearest convoy."""
    return s.only(Choice.DEPOT, ROUTINE - 0.5, s.unit(U.SUBMERGED) == 0)
