"""`encircler`: guards its own supply and cuts the enemy's."""

import numpy as np

from supplyline import Choice
from supplyline import ChoiceFeature as C
from supplyline import SideFeature as S
from supplyline import UnitFeature as U

from ..base import Array
from .greedy import follow_army, hold_cities, pick_fights, recover, take_cities, take_land
from .situation import ScriptedAgent, Situation

P = dict(
    low=0.4,
    full=0.7,
    cut=3.3,
    cutmin=0.5,
    cutturns=2.5,
    ws=1.0,
    wo=0.5,
    block=1,
    odds=1.5,
    siege=1.0,
    dig=3.0,
    ret=4.0,
)


class Encircler(ScriptedAgent):
    """Plays for cities as `greedy` does, but starves what it cannot overrun, and will not starve itself."""

    def rate(self, s: Situation) -> Array:
        for_cities = [take_cities(s), hold_cities(s), pick_fights(s, P["odds"]), recover(s), take_land(s)]
        for_supply = s.side(S.SUPPLY_RULE) * np.maximum.reduce([cut_lifelines(s), keep_supplied(s)])
        return np.where(s.is_hq, follow_army(s), np.maximum.reduce([*for_cities, for_supply]))


def cut_lifelines(s: Situation) -> Array:
    return s.only(
        Choice.MARCH,
        P["cut"] + 0.1 * s.choice(C.CUT),
        (s.choice(C.CUT) > P["cutmin"]) & (s.choice(C.ENEMY) == 0),
    )


def keep_supplied(s: Situation) -> Array:
    low = s.unit(U.SUPPLY) < P["low"]
    better = s.choice(C.SUPPLY) - s.here(C.SUPPLY)
    return s.only(Choice.MARCH, P["ret"] + better, low & (better > 0.1) & (s.choice(C.ENEMY) == 0))
