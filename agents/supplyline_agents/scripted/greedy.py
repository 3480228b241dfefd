"""`greedy`: takes the nearest cities, and gives no thought to supply."""

import numpy as np

from supplyline import Choice
from supplyline import ChoiceFeature as C
from supplyline import UnitFeature as U

from ..base import Array
from .situation import ScriptedAgent, Situation

SHAKEN_MORALE = 0.3
RESTED_MORALE = 0.5
CLOSE_TURNS = 1.5


class Greedy(ScriptedAgent):
    """Spreads over the nearest objectives, holds what is threatened, and fights when the odds are good."""

    def rate(self, s: Situation) -> Array:
        fighter = np.maximum.reduce(
            [take_cities(s), hold_cities(s), pick_fights(s), recover(s), take_land(s)]
        )
        return np.where(s.is_hq, follow_army(s), fighter)


def take_cities(s: Situation) -> Array:
    """Leave a city to the units that are nearer, unless it is defended."""
    crowding = np.where(
        s.choice(C.PERIL) > 0, 0.0, np.clip(s.lag, 0, 2) + 2 * s.choice(C.BOUND) * (s.lag > 0)
    )
    return s.only(Choice.OBJECTIVE, 3 - 0.15 * (s.turns + crowding) + 0.1 * s.choice(C.CURRENT))


def hold_cities(s: Situation) -> Array:
    """The nearest unit goes back to a threatened city, and one that is there digs in."""
    in_danger = s.is_city & s.is_ours & (s.choice(C.PERIL) > 0)
    first_in_stack = s.choice(C.SUPPORT) < 0.6
    stay = s.only(Choice.ENTRENCH, 3.2, in_danger & first_in_stack)
    return stay + s.only(Choice.RESCUE, 3.1 - 0.15 * s.turns, in_danger & (s.lag <= 0) & (s.turns > 0))


def attack_odds(s: Situation) -> Array:
    """The unit and the friends that border its target, against the target's defence."""
    return (1 + s.force(C.SUPPORT)) / np.maximum(s.force(C.ENEMY), 0.05)


def pick_fights(s: Situation, least_odds: float = 1.5) -> Array:
    odds = attack_odds(s)
    merit = 3.0 + 0.05 * np.minimum(odds, 4) - 0.1 * s.turns
    return s.only(Choice.CONTACT, merit, (odds >= least_odds) & (s.turns <= CLOSE_TURNS))


def recover(s: Situation) -> Array:
    resting = s.choice(C.CURRENT) > 0
    return s.only(Choice.REST, 5.0, s.unit(U.MORALE) < np.where(resting, RESTED_MORALE, SHAKEN_MORALE))


def take_land(s: Situation) -> Array:
    """What is left to do when there is no city to go for."""
    return s.only(Choice.MARCH, 0.5 + s.choice(C.GAIN) + 0.1 * s.choice(C.EAST) - s.choice(C.ENEMY))


def follow_army(s: Situation) -> Array:
    """An HQ keeps up with the units that need it, and out of the enemy's reach."""
    flee = s.only(Choice.REST, 3.0, s.unit(U.BORDERING) > 0)
    return flee + s.only(Choice.DEPOT, 2.0) + s.only(Choice.ENTRENCH, 1.0)
