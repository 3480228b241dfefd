"""`encircler`: guards its own supply and cuts the enemy's."""

import numpy as np

from supplyline import Choice
from supplyline import ChoiceFeature as C
from supplyline import UnitFeature as U

from ..base import Array
from . import air, operations, sea, statecraft, tactics
from .script import ScriptedAgent
from .situation import Situation
from .tactics import PER_TURN, ROUTINE

SUPPLY_CENTRE = 0.7  # of the CITY feature: about two thirds of a typical city's output
CENTRE_WORTH = 6 * PER_TURN
NARROW = 0.7  # of the CUT feature: a line no more than two cells wide
RUNNING_LOW = 0.35
SIEGE_TURNS = 4  # from how far a unit comes to one


class Encircler(ScriptedAgent):
    """Starves what it cannot overrun: takes supply centres, cuts lines, and keeps its own open."""

    deterministic = True

    def rate_troops(self, s: Situation) -> list[Array]:
        open_to_a_raid = is_supply_centre(s) & (s.force(C.ENEMY) < 1)
        return [
            tactics.take_cities(s, caution=1.2, worth=CENTRE_WORTH * open_to_a_raid),
            tactics.hold_cities(s),
            tactics.pick_fights(s, least_odds=1.5, keenness=ROUTINE - 0.4),
            tactics.stand_fast(s, least_odds=1.0, keenness=ROUTINE - 0.2),
            tactics.recover(s),
            tactics.take_land(s),
            guard_supply_centres(s),
            cut_lifelines(s),
            besiege(s),
            keep_supplied(s),
        ]

    def rate_specials(self, s: Situation) -> list[Array]:
        return [
            operations.ride_to_the_front(s),
            operations.make_for_a_port(s),
            operations.storm(s, least_odds=1.2, readiness=1.0),
            operations.hold_the_coast(
                s, ROUTINE - 1, operations.is_stranded(s) & operations.is_last_guard(s)
            ),
        ]

    def rate_aircraft(self, s: Situation) -> list[Array]:
        return [
            *air.look_after_fleet(s),
            air.strike(s),
            air.cover_troops(s, ROUTINE + 0.2, every=2),
            air.move_up(s),
            air.scout(s),
        ]

    def rate_ships(self, s: Situation) -> list[Array]:
        return [
            sea.look_after_ship(s),
            sea.run_supplies(s),
            sea.engage(s, least_odds=1.3),
            sea.bombard(s),
            sea.blockade(s, s.unit(U.SUBMERGED) > 0),
            sea.escort(s),
        ]

    def rate_strategy(self, s: Situation) -> list[Array]:
        return [
            statecraft.reinforce(s),
            statecraft.build_troops(s, least_attack=0.4),
            statecraft.research(s),
            statecraft.court_neutrals(s),
            statecraft.fight_on_one_front(s),
        ]


def is_supply_centre(s: Situation) -> Array:
    return s.choice(C.CITY) > SUPPLY_CENTRE


def guard_supply_centres(s: Situation) -> Array:
    """The nearest unit goes back to a threatened centre, from farther than it would for a mere city."""
    in_danger = is_supply_centre(s) & s.is_ours & (s.choice(C.PERIL) > 0)
    merit = ROUTINE + 0.6 - PER_TURN * s.turns
    return s.only(Choice.RESCUE, merit, in_danger & (s.lag <= 0) & (s.turns > 0))


def cut_lifelines(s: Situation) -> Array:
    """The nearest unit works round an enemy too strong to attack, and crosses the narrow part of its line."""
    too_strong = s.at(Choice.CONTACT, tactics.attack_odds(s)) < 1
    crosses = s.choice(C.CUT) > NARROW
    nears = s.at(Choice.CUT, crosses & (s.lag <= 0)) & (s.choice(C.OUTFLANK) > 0)
    merit = ROUTINE + np.where(crosses, 0.3, 0.3 * s.choice(C.OUTFLANK) - 0.05)
    return s.only(Choice.MARCH, merit, too_strong & (crosses | nears) & (s.choice(C.ENEMY) == 0))


def besiege(s: Situation) -> Array:
    """Join the friends that have closed on a capital or an objective, and storm it together at even odds."""
    is_invested = s.is_prize & (s.choice(C.SUPPORT) > 0) & (s.turns < SIEGE_TURNS)
    may_go = (tactics.attack_odds(s) >= 1) | (s.unit(U.BORDERING) == 0)
    return s.only(Choice.OBJECTIVE, ROUTINE + 0.2 - 0.05 * s.turns, is_invested & may_go)


def keep_supplied(s: Situation) -> Array:
    """A unit that is running low moves to where more supply gets through."""
    better = s.choice(C.SUPPLY) - s.here(C.SUPPLY)
    helps = (s.unit(U.SUPPLY) < RUNNING_LOW) & (better > 0.1) & (s.choice(C.ENEMY) == 0)
    return s.only(Choice.MARCH, ROUTINE + 0.3 * better - 0.15, helps)
