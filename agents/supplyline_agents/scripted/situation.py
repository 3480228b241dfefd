"""A batch of observations, read in the terms that scripts think in."""

import numpy as np

from supplyline import Choice, ChoiceFeature, Mission, SideFeature, StrategicFeature, UnitFeature, split_rows
from supplyline.internal import CHOICES, MISSION_SCALE, TURNS_SCALE

from ..base import Array, Observations

# The kind of each choice: the last `Choice` that starts at or before it.
KINDS = np.array([max(kind for kind in Choice if kind <= choice) for choice in range(CHOICES)])


class Situation:
    """Everything here broadcasts to (games, slots, choices)."""

    def __init__(self, observations: Observations) -> None:
        self._units, choices = split_rows(observations["units"])
        self._choices = np.ascontiguousarray(np.moveaxis(choices, -1, 0))
        self._side = observations["side"]
        self.legal = observations["legal"] > 0
        self.turns = self.choice(ChoiceFeature.TURNS) * TURNS_SCALE
        self.lag = self.choice(ChoiceFeature.LAG) * TURNS_SCALE
        self.is_hq = self.unit(UnitFeature.SUPPLIES) > 0
        self.is_city = self.choice(ChoiceFeature.CITY) > 0
        self.is_prize = self.choice(ChoiceFeature.PRIZE) == 1
        self.is_ours = self.choice(ChoiceFeature.OWNER) > 0

    def side(self, feature: SideFeature) -> Array:
        return self._side[:, feature, None, None]

    def unit(self, feature: UnitFeature) -> Array:
        return self._units[..., feature, None]

    def choice(self, feature: ChoiceFeature | StrategicFeature) -> Array:
        return self._choices[feature]

    def doing(self, mission: Mission) -> Array:
        """The choices that have this mission, carrying on with it included."""
        return self.choice(ChoiceFeature.MISSION) == mission / MISSION_SCALE

    def take_up(self, mission: Mission, merit: Array | float, where: Array | bool = True) -> Array:
        """Like `only`, for the new orders that have this mission, wherever they stand among the choices."""
        return np.where(self.doing(mission) & (KINDS != Choice.CARRY_ON) & where, merit, np.float32(0))

    def keep_on(self, mission: Mission, merit: Array | float, where: Array | bool = True) -> Array:
        return self.only(Choice.CARRY_ON, merit, self.doing(mission) & where)

    def here(self, feature: ChoiceFeature) -> Array:
        """A feature of the unit's own cell, which is the target of entrenching."""
        return self.at(Choice.ENTRENCH, self.choice(feature))

    def at(self, choice: Choice, values: Array) -> Array:
        """One choice's value, for use in rating the others."""
        return values[..., choice, None]

    def force(self, feature: ChoiceFeature) -> Array:
        """ENEMY, THREAT, SUPPORT or PERIL, as a multiple of the unit's own attack."""
        share = self.choice(feature)
        return share / np.maximum(1 - share, 0.01)

    @staticmethod
    def only(kind: Choice, merit: Array | float, where: Array | bool = True) -> Array:
        """`merit` for the choices of one kind where a condition holds, and nothing for the rest."""
        return np.where((kind == KINDS) & where, merit, np.float32(0))
