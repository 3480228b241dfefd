"""Fixed styles of play: the league's network with a taste, which makes it strong but one-sided.

Each taste is as strong as lets that network score about 0.7 against it.
"""

import abc

from torch import Tensor

from supplyline import ChoiceFeature as C
from supplyline import UnitFeature, split_rows

from ..learned.agent import LearnedAgent
from ..learned.armies import Armies
from ..learned.bundled import LEAGUE, bundled_network


class Styled(LearnedAgent):
    def __init__(self) -> None:
        super().__init__(bundled_network(LEAGUE))

    @abc.abstractmethod
    def taste(self, choices: Tensor) -> Tensor:
        """What to add to each choice's logit, from features shaped (feature, row, choice)."""

    def log_chances(self, armies: Armies) -> Tensor:
        units, choices = split_rows(armies.rows)
        is_unit = units[:, UnitFeature.STRENGTH, None] > 0  # a strategic slot's columns mean other things
        return (super().log_chances(armies) + is_unit * self.taste(choices.permute(2, 0, 1))).log_softmax(-1)


class Bold(Styled):
    """Presses on toward the enemy's end of the map, and into any fight."""

    def taste(self, choices: Tensor) -> Tensor:
        return 2.0 * choices[C.EAST].sign() + 3.5 * (choices[C.ENEMY] > 0)


class Timid(Styled):
    """Is loath to enter the enemy's land."""

    def taste(self, choices: Tensor) -> Tensor:
        return -6.0 * (choices[C.OWNER] < 0)


class Flanker(Styled):
    """Always leans to the same flank: the north, from its seat."""

    def taste(self, choices: Tensor) -> Tensor:
        return -1.4 * choices[C.SOUTH].sign()


STYLES = {"bold": Bold, "timid": Timid, "flanker": Flanker}
