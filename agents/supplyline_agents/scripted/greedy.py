"""`greedy`: plays for the nearest cities, and gives no thought to supply."""

import numpy as np

from ..base import Array
from . import tactics
from .situation import ScriptedAgent, Situation

P = dict(caution=0.5, odds=1.5, keen=2.7, digodds=0.7, dig=2.9)


class Greedy(ScriptedAgent):
    """Takes the nearest cities, holds threatened ones, and fights at good odds."""

    def rate(self, s: Situation) -> Array:
        merits = [
            tactics.take_cities(s, caution=P["caution"]),
            tactics.hold_cities(s),
            tactics.pick_fights(s, least_odds=P["odds"], keenness=P["keen"]),
            tactics.stand_fast(s, least_odds=P["digodds"], keenness=P["dig"]),
            tactics.recover(s),
            tactics.take_land(s),
        ]
        return np.where(s.is_hq, tactics.follow_army(s), np.maximum.reduce(merits))
