"""`defender`: digs in at its cities."""

import numpy as np

from supplyline import Choice
from supplyline import ChoiceFeature as C

from ..base import Array
from .tactics import follow_army, pick_fights, recover
from .situation import ScriptedAgent, Situation

SAFE_ODDS = 2.5
NEARBY_TURNS = 3


class Defender(ScriptedAgent):
    """Garrisons its cities, takes unguarded ones nearby, and attacks only at overwhelming odds."""

    def rate(self, s: Situation) -> Array:
        fighter = np.maximum.reduce([garrison(s), occupy(s), pick_fights(s, SAFE_ODDS), recover(s)])
        return np.where(s.is_hq, follow_army(s), fighter)


def garrison(s: Situation) -> Array:
    """Dig in at a city or facing the enemy. Otherwise go to the city that is outmatched, or the nearest."""
    posted = s.is_city | (s.choice(C.THREAT) > 0)
    outmatched = (s.force(C.PERIL) > s.force(C.SUPPORT)) & (s.turns > 0) & (s.here(C.PERIL) == 0)
    stay = s.only(Choice.ENTRENCH, np.where(posted, 2.0, 0.5))
    return stay + s.only(Choice.HOME, 1.0) + s.only(Choice.RESCUE, 2.5, outmatched)


def occupy(s: Situation) -> Array:
    unguarded = (s.choice(C.OWNER) == 0) | (s.choice(C.PERIL) == 0) & (s.turns <= NEARBY_TURNS)
    return s.only(Choice.OBJECTIVE, 2.4 - 0.05 * s.turns, unguarded & (s.lag <= 1) & (s.here(C.PERIL) == 0))
