"""`greedy`: plays for the nearest cities, and gives no thought to supply."""

import numpy as np

from ..base import Array
from . import tactics
from .situation import ScriptedAgent, Situation
from .tactics import ROUTINE


class Greedy(ScriptedAgent):
    """Takes the nearest cities, holds threatened ones, and fights at good odds."""

    def rate(self, s: Situation) -> Array:
        merits = [
            tactics.take_cities(s, caution=0.5),
            tactics.hold_cities(s),
            tactics.pick_fights(s, least_odds=1.5, keenness=ROUTINE - 0.3),
            tactics.stand_fast(s, least_odds=0.7, keenness=ROUTINE - 0.1),
            tactics.recover(s),
            tactics.take_land(s),
        ]
        return np.where(s.is_hq, tactics.follow_army(s), np.maximum.reduce(merits))
