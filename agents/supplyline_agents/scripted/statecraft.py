"""Tactics for the strategic slots, on the scale of `tactics`."""

import numpy as np

from supplyline import Mission, SideFeature
from supplyline import StrategicFeature as F

from ..base import Array
from .situation import Situation
from .tactics import ROUTINE, URGENT

# Of the COST and TREASURY features, which are a half for 100 points.
PETTY_CASH = 0.1
AMPLE_FUNDS = 0.55
LATE = 0.7  # of the game's time


def reinforce(s: Situation) -> Array:
    return s.take_up(Mission.REINFORCE, URGENT, s.choice(F.COST) > PETTY_CASH)


def build_troops(s: Situation, least_attack: float = 0.2) -> Array:
    """The hardest-hitting troops that can be paid for, with an air fleet for every few."""
    fights_on_land = (s.choice(F.AFLOAT) == 0) & (s.choice(F.ATTACK) >= least_attack)
    merit = ROUTINE + s.choice(F.ATTACK) + s.choice(F.FLIES) * np.where(s.choice(F.SHARE) < 0.12, 0.3, -1)
    return s.take_up(Mission.BUILD, merit, fights_on_land)


def research(s: Situation) -> Array:
    """Finish a level once it is begun. Begin one, where most units gain, when production can spare it."""
    can_spare = (s.side(SideFeature.TREASURY) > AMPLE_FUNDS) | (s.side(SideFeature.SPARE_SLOTS) == 0)
    is_begun = s.choice(F.PROGRESS) > 0
    return s.take_up(Mission.RESEARCH, ROUTINE + s.choice(F.SHARE) + is_begun, can_spare | is_begun)


def court_neutrals(s: Situation) -> Array:
    """The nearest neutral that no rival has a hold on."""
    merit = ROUTINE + s.choice(F.PROGRESS) - s.choice(F.DISTANCE)
    return s.take_up(Mission.SWAY, merit, (s.choice(F.PROGRESS) >= 0) & (s.choice(F.RIVAL) < 0.5))


def seek_peace(s: Situation, where: Array | bool = True) -> Array:
    """Accept an offer, or else make one that does not already stand."""
    is_open = (s.choice(F.OFFERED) > 0) | (s.choice(F.PROGRESS) == 0)
    return s.take_up(Mission.MAKE_PEACE, ROUTINE - 1 + 3 * s.choice(F.OFFERED), is_open & where)


def fight_on_one_front(s: Situation) -> Array:
    """Of two enemies, make peace with one that leads us. Turn on it once it is the last, or time is short."""
    enemies = (s.doing(Mission.MAKE_PEACE) & s.legal).sum(axis=-1, keepdims=True)
    is_late, leads_us = s.side(SideFeature.TIME) > LATE, s.choice(F.WORTH) >= s.choice(F.SHARE)
    is_due = (s.choice(F.NEUTRAL) == 0) & ((enemies == 0) | (is_late & leads_us))
    return seek_peace(s, (enemies > 1) & leads_us & ~is_late) + s.take_up(Mission.DECLARE_WAR, URGENT, is_due)
