"""Fixed styles of play: the league's network with a taste, which makes it strong but one-sided.

Each taste is as strong as lets that network score about 0.7 against it.
"""

import abc

import numpy as np

from supplyline import ChoiceFeature as C
from supplyline import UnitFeature, split_rows

from ..base import Array
from ..learned.agent import LearnedAgent
from ..learned.armies import Armies
from ..learned.bundled import LEAGUE, bundled_network
from ..learned.layers import log_softmax


class Styled(LearnedAgent):
    def __init__(self) -> None:
        super().__init__(bundled_network(LEAGUE))

    @abc.abstractmethod
    def taste(self, choices: Array) -> Array:
        """What to add to each choice's logit, from features shaped (feature, row, choice)."""

    def log_probs(self, armies: Armies) -> Array:
        units, choices = split_rows(armies.rows)
        is_unit = units[:, UnitFeature.STRENGTH, None] > 0  # a strategic slot's columns mean other things
        return log_softmax(super().log_probs(armies) + is_unit * self.taste(choices.transpose(2, 0, 1)))


class Bold(Styled):
    """Presses on toward the enemy's end of the map, and into any fight."""

    def taste(self, choices: Array) -> Array:
        return 2.0 * np.sign(choices[C.EAST]) + 3.5 * (choices[C.ENEMY] > 0)


class Timid(Styled):
    """Is loath to enter the enemy's land."""

    def taste(self, choices: Array) -> Array:
        return -6.0 * (choices[C.OWNER] < 0)


class Flanker(Styled):
    """Always leans to the same flank: the north, from its seat."""

    def taste(self, choices: Array) -> Array:
        return -1.4 * np.sign(choices[C.SOUTH])


STYLES = {"bold": Bold, "timid": Timid, "flanker": Flanker}
