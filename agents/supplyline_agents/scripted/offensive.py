"""Tactics for an offensive, on the scale of `tactics`."""

import numpy as np

from supplyline import Choice, SideFeature
from supplyline import ChoiceFeature as C
from supplyline import UnitFeature as U
from supplyline.internal import SPEED_SCALE

from ..base import Array
from .situation import KINDS, Situation
from .tactics import PER_TURN, ROUTINE

SAFE_LEAD = 0.4  # of all the points
SIEGE_TURNS = 5.0  # from how far a unit comes to one
APPROACH_SCALE = 4


def must_attack(s: Situation) -> Array:
    """With nothing that it must take, a side holds if it is well ahead, or has prizes to keep."""
    has_aim = ((s.choice(C.PRIZE) == 1) & ~s.is_ours).any(axis=(1, 2), keepdims=True)
    return has_aim | (~s.has_prizes & (s.side(SideFeature.LEAD) < SAFE_LEAD))


def break_through(s: Situation, least_odds: Array | float) -> Array:
    """All who can reach it strike the weakest point, and the more readily if it is hungry or a prize."""
    support = s.force(C.SUPPORT)
    massed = 1 + np.maximum(support, 0.3 * s.here(support))  # those beside the unit are likely to come too
    eagerness = 1 + 0.4 * s.choice(C.ENEMY_HUNGER) + 0.8 * s.is_vital
    odds = eagerness * massed / np.maximum(s.force(C.ENEMY), 1 / 20)
    is_attack = (KINDS >= Choice.MARCH) & (KINDS < Choice.GUARD) & (s.choice(C.ENEMY) > 0) & (s.turns <= 0.9)
    promise = 0.12 * np.minimum(odds, 4) + 0.18 * s.choice(C.SUPPORT) + 0.6 * s.is_vital - 0.18 * s.turns
    return np.where(is_attack & (odds >= least_odds) & (s.unit(U.SUPPLY) > 0), ROUTINE + 1.0 + promise, 0)


def take_open_cities(s: Situation) -> Array:
    """The nearest units go for each that they could hold, and from farther for a prize or a centre."""
    is_tenable = (s.force(C.PERIL) < 1.1 + s.force(C.SUPPORT)) | s.is_prize
    is_open = (s.choice(C.ENEMY) == 0) & (s.lag <= 0.28) & (s.choice(C.BOUND) < 0.7)
    merit = ROUTINE + 1.9 + 0.7 * s.is_prize + 0.7 * s.is_supply_centre - PER_TURN * s.turns
    is_goal = s.offered(Choice.OBJECTIVE) & is_open & is_tenable & can_press_on(s)
    return _bypassing(s, np.where(is_goal & ((s.here(C.SUPPLY) > 0) | (s.turns <= 1)), merit, 0))


def _bypassing(s: Situation, merit: Array) -> Array:
    """Go round an enemy who stands in the way to the best goal, since its road would lead into him."""
    best = merit.max(axis=-1, keepdims=True)
    bearing = s.bearing((merit == best) & (best > 0))
    is_barred = s.any_choice(s.offered(Choice.MARCH) & (s.force(C.ENEMY) > 0.7) & (bearing > 0.4))
    round_about = s.only(Choice.MARCH, best - 0.15 + 0.13 * bearing, s.is_free_march & (bearing > 0.14))
    return np.where(is_barred, round_about, merit)


def advance(s: Situation) -> Array:
    """Foot spreads out, and sweeps the land on a broad front. Armour keeps together, on the roads."""
    is_goal = s.offered(Choice.OBJECTIVE) & s.is_prize
    distance = s.turns * s.unit(U.SPEED) * SPEED_SCALE
    closing = s.choice(C.APPROACH) * APPROACH_SCALE / np.maximum(distance, 1 / 2)
    heading = np.where(s.any_choice(is_goal), 0.26 * closing + s.bearing(is_goal), closing)
    crowding = 0.3 * s.choice(C.SUPPORT) * ~s.is_mobile + 0.29 * s.choice(C.BOUND)
    sweeping = ROUTINE - 0.05 + 0.28 * heading + s.choice(C.GAIN) - crowding + _fan_out(s)
    sweep = s.only(Choice.MARCH, sweeping, s.is_free_march & (heading > 0.06))
    thrusting = ROUTINE - 0.16 + 0.26 * s.is_mobile + s.is_vital - 0.12 * s.turns
    is_clear = ((s.choice(C.ENEMY) == 0) | (s.turns >= 1)) & ~s.is_engaged
    return (sweep + s.only(Choice.OBJECTIVE, thrusting, is_clear)) * can_press_on(s)


def close_pockets(s: Situation) -> Array:
    """Work round an enemy that is too strong to attack, and cross its line of supply."""
    is_near = (s.at(Choice.CONTACT, s.turns) <= 1.2) & (s.choice(C.THREAT) > 0)
    gets_behind = (s.choice(C.CUT) > 0.14) | (s.choice(C.OUTFLANK) > 0)
    merit = ROUTINE + 0.4 * s.choice(C.CUT) + 0.4 * s.choice(C.OUTFLANK) - 0.17 * s.choice(C.BOUND) - 0.09
    return s.only(Choice.MARCH, merit, s.is_free_march & is_near & gets_behind & can_press_on(s))


def besiege(s: Situation) -> Array:
    """Gather round a capital or an objective that is held against us, until there are enough to storm it."""
    is_held = s.offered(Choice.OBJECTIVE) & s.is_prize & (s.choice(C.ENEMY) > 0) & (s.turns < SIEGE_TURNS)
    invests = s.is_free_march & (s.bearing(is_held) > 0.5) & (s.choice(C.THREAT) > 0)
    invest = s.only(Choice.MARCH, ROUTINE + 0.21 - 0.24 * s.choice(C.SUPPORT), invests)
    close_up = s.only(Choice.OBJECTIVE, ROUTINE + 0.4, is_held)
    stay = s.only(Choice.ENTRENCH, ROUTINE + 0.15, s.any_choice(is_held & (s.turns < 1.2)))
    return np.where(s.is_engaged, stay, invest + close_up)


def bring_up_supplies(s: Situation) -> Array:
    """An HQ drops its plans to follow a spearhead that has outrun the chain."""
    is_outrun = (s.choice(C.SUPPLY) < 0.6) & (s.turns > 0.6) & (s.unit(U.SUPPLY) > 0.4)
    return s.only(Choice.DEPOT, ROUTINE + 0.7, is_outrun)


def can_press_on(s: Situation) -> Array:
    """It has the stock for it, or supply is still getting through."""
    return (s.unit(U.SUPPLY) > 0.08) | (s.here(C.SUPPLY) > 0.15)


def _fan_out(s: Situation) -> Array:
    """A liking for some directions that differs from slot to slot, so that the foot in a stack parts."""
    slots, choices = np.indices(s.legal.shape[1:])
    return 0.28 * ((3 * slots + 5 * choices) % 8) * (~s.is_mobile & ~s.is_first_in_stack)
