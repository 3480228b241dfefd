"""`encircler`: guards its own supply and cuts the enemy's."""

import numpy as np

from supplyline import Choice
from supplyline import ChoiceFeature as C
from supplyline import UnitFeature as U

from ..base import Array
from . import tactics
from .situation import ScriptedAgent, Situation
from .tactics import PER_TURN, ROUTINE

P = dict(caution=1.2, rich=0.9, odds=1.5, keen=2.6, digodds=1.0, dig=2.8, cut=3.0, flank=2.95, narrow=0.7, low=0.35, ret=2.85, guard=3.6, strong=1.0)


class Encircler(ScriptedAgent):
    """Starves what it cannot overrun: takes supply centres, cuts lines, and keeps its own open."""

    def rate(self, s: Situation) -> Array:
        merits = [
            tactics.take_cities(s, caution=P["caution"], worth=P["rich"] * is_supply_centre(s) * (s.choice(C.ENEMY) < P.get("held", 1))),
            tactics.hold_cities(s),
            tactics.pick_fights(s, least_odds=P["odds"], keenness=P["keen"]),
            tactics.stand_fast(s, least_odds=P["digodds"], keenness=P["dig"]),
            tactics.recover(s),
            tactics.take_land(s),
            guard_supply_centres(s),
            cut_lifelines(s),
            keep_supplied(s),
        ]
        return np.where(s.is_hq, tactics.follow_army(s), np.maximum.reduce(merits))


def is_supply_centre(s: Situation) -> Array:
    return s.choice(C.CITY) > 0.7


def guard_supply_centres(s: Situation) -> Array:
    """The nearest unit goes back to a threatened centre, from farther than it would for a mere city."""
    in_danger = is_supply_centre(s) & s.is_ours & (s.choice(C.PERIL) > 0)
    return s.only(Choice.RESCUE, P["guard"] - PER_TURN * s.turns, in_danger & (s.lag <= 0) & (s.turns > 0))


def cut_lifelines(s: Situation) -> Array:
    """Work round an enemy that is too strong to attack, and march across the narrow part of its line."""
    too_strong = s.at(Choice.CONTACT, tactics.attack_odds(s)) < P["strong"]
    worth_a_detour = s.at(Choice.CUT, (s.choice(C.CUT) > P["narrow"]) & (s.lag <= 0))
    crosses = s.choice(C.CUT) > P["narrow"]
    nears = worth_a_detour & (s.choice(C.OUTFLANK) > 0)
    merit = np.where(crosses, P["cut"] + 0.3, P["flank"] + 0.3 * s.choice(C.OUTFLANK))
    return s.only(Choice.MARCH, merit, too_strong & (crosses | nears) & (s.choice(C.ENEMY) == 0))


def keep_supplied(s: Situation) -> Array:
    """A unit that is running low moves to where more supply gets through."""
    better = s.choice(C.SUPPLY) - s.here(C.SUPPLY)
    helps = (s.unit(U.SUPPLY) < P["low"]) & (better > 0.1) & (s.choice(C.ENEMY) == 0)
    return s.only(Choice.MARCH, P["ret"] + 0.3 * better, helps)
