"""Tactics for holding a front, on the scale of `tactics`."""

import numpy as np

from supplyline import Choice
from supplyline import ChoiceFeature as C
from supplyline import UnitFeature as U

from ..base import Array
from .situation import Situation
from .tactics import LAST_RESORT, PER_TURN, ROUTINE, URGENT

GAP_TURNS = 3.2  # from how far a unit comes to stop an enemy that nobody faces
RUNNING_LOW = 0.2  # of a unit's stock


def hold_the_line(s: Situation) -> Array:
    """One foot unit in each cell that faces the enemy digs in, and so frees the rest."""
    in_line = s.is_engaged & s.is_first_in_stack & ~s.is_mobile
    return s.only(Choice.ENTRENCH, np.where(in_line, ROUTINE + 0.2, 2 * LAST_RESORT))


def close_gaps(s: Situation) -> Array:
    """The nearest unit goes to face an enemy that no friend does, stopping beside it if it can."""
    is_loose = (s.choice(C.SUPPORT) == 0) & (s.lag <= 0) & (s.turns <= GAP_TURNS)
    is_mine = s.offered(Choice.CONTACT) & is_loose & ~s.is_engaged & (s.here(C.SUPPLY) > 0)
    bearing = s.bearing(is_mine)
    faces = s.is_free_march & (bearing > 0.7) & (s.choice(C.THREAT) > 0)
    face = s.only(Choice.MARCH, ROUTINE + 0.29 + 0.02 * (bearing + s.choice(C.COVER)), faces)
    approach = s.only(Choice.CONTACT, ROUTINE + 0.24 - 0.05 * s.turns, is_mine & (s.turns >= 1))
    return face + approach + s.only(Choice.ENTRENCH, ROUTINE + 0.12, s.any_choice(is_mine) & ~s.is_mobile)


def commit_reserves(s: Situation) -> Array:
    """Those who are not in the line wait behind it, until it is outmatched nearby or a city is in danger."""
    is_pressed = (s.force(C.THREAT) > s.force(C.SUPPORT)) & (s.choice(C.SUPPLY) > 0)
    shore_up = s.only(Choice.MARCH, ROUTINE - 0.4 + 0.06 * s.choice(C.COVER), s.is_free_march & is_pressed)
    in_danger = (s.force(C.PERIL) > s.force(C.SUPPORT)) & (s.here(C.PERIL) == 0) & _within(s, 3)
    rescue = s.only(Choice.RESCUE, ROUTINE - 0.4 - PER_TURN * s.turns, in_danger)
    return (shore_up + rescue) * (~s.is_engaged | ~s.is_first_in_stack)


def garrison_cities(s: Situation) -> Array:
    """One unit stays in a city that the enemy could walk into, and the nearest foot goes back to one."""
    in_danger = s.is_city & s.is_ours & (s.force(C.PERIL) > 0.9) & (s.choice(C.SUPPLY) > 0)
    stay = s.only(Choice.ENTRENCH, ROUTINE + 0.03 + 0.11 * ~s.is_mobile, in_danger & s.is_first_in_stack)
    is_empty = (s.lag <= 0) & _within(s, 2) & ~s.is_mobile
    return stay + s.only(Choice.RESCUE, ROUTINE + 0.4 - PER_TURN * s.turns, in_danger & is_empty)


def guard_supply_centres(s: Situation) -> Array:
    """The nearest units go back to a centre that is outmatched, and stay for as long as it is in danger."""
    in_danger = s.is_supply_centre & s.is_ours & (s.choice(C.PERIL) > 0.22)
    is_outmatched = s.force(C.PERIL) > 0.8 * s.force(C.SUPPORT)
    go_back = in_danger & is_outmatched & (s.lag <= 1.1) & (s.turns > 0)
    stay = s.only(Choice.ENTRENCH, ROUTINE + 0.2, in_danger & (is_outmatched | s.is_first_in_stack))
    return stay + s.only(Choice.RESCUE, ROUTINE + 0.5 - PER_TURN * s.turns, go_back)


def keep_a_home_guard(s: Situation) -> Array:
    """In a war with no prizes the supply centres decide, and a raider could take one before it is seen."""
    is_post = s.is_supply_centre & s.is_ours & ~s.is_mobile & ~s.has_prizes
    is_empty = (s.choice(C.SUPPORT) == 0) & (s.choice(C.BOUND) == 0) & (s.turns > 0)
    is_mine = (is_empty | (s.choice(C.CURRENT) > 0)) & is_post & (s.lag <= 0.28)
    go = s.only(Choice.RESCUE, URGENT - 0.5, is_mine) + s.only(Choice.HOME, URGENT - 0.5, is_mine)
    return go + s.only(Choice.ENTRENCH, URGENT, is_post & s.is_first_in_stack)


def fall_back(s: Situation) -> Array:
    """Leave a salient before it is pinched off, and break out of a pocket while there is the supply to."""
    supply = s.choice(C.SUPPLY)
    leads_home = s.is_free_march & (supply > 0)
    ways_home = (leads_home & (s.choice(C.THREAT) == 0)).sum(axis=-1, keepdims=True)
    is_outmatched = s.here(s.force(C.THREAT)) > 0.7 + s.here(s.force(C.SUPPORT))
    is_pinched = (ways_home <= 1) & is_outmatched & (s.unit(U.BORDERING) > 1 / 8)
    is_cut_off = s.here(C.SUPPLY) == 0
    is_hungry = (s.unit(U.SUPPLY) < RUNNING_LOW) & (supply > s.here(C.SUPPLY) + 0.26)
    merit = ROUTINE + 0.5 + 0.22 * supply - 0.4 * s.choice(C.THREAT) + 0.3 * s.choice(C.CURRENT)
    withdraw = s.only(Choice.MARCH, merit, leads_home & (is_pinched | is_cut_off | is_hungry))
    return withdraw + s.only(Choice.RESCUE, ROUTINE + 0.3, is_cut_off & (supply > 0) & _within(s, 2.5))


def _within(s: Situation, turns: float) -> Array:
    """Elsewhere, but near: routes ignore the enemy, so a long one may well lead through his land."""
    return (s.turns > 0) & (s.turns <= turns)
