"""What the learner takes away from its games."""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from supplyline_agents.internal import Array
from supplyline_agents.internal.learned import Armies

_NOT_YET = torch.empty(0)


class Lesson(NamedTuple):
    """One turn of a bout's games. The last two fields are known only when those games are over."""

    armies: Armies
    enemies: Tensor  # [side, column]: for the critic
    choices: Tensor  # [row]: the learner's, or the teacher's if there is one
    log_chances: Tensor  # [row]: of those choices, when they were made
    advantages: Tensor = _NOT_YET  # [side, part]
    returns: Tensor = _NOT_YET  # [side, part]

    def to(self, device: str) -> "Lesson":
        return Lesson(self.armies.to(device), *(tensor.to(device) for tensor in self[1:]))


class Moment(NamedTuple):
    seats: Array  # [game, side]: where the learner was playing
    values: Array  # [seat, part]
    rewards: Array  # [seat, part]


class Experience(NamedTuple):
    lessons: list[Lesson]
    steps: int
    scores: list[float]  # the learner's, in each game that it finished


def lessons_from(
    lessons: dict[int, Lesson], moments: list[Moment], values_left: Array, gamma: float, gae_lambda: float
) -> list[Lesson]:
    """Complete the lessons, which are by turn, with generalised advantage estimates for each part."""
    next_values, advantages = values_left.copy(), np.zeros_like(values_left)
    complete = []
    for turn, (seats, values, rewards) in reversed(list(enumerate(moments))):
        surprise = rewards + gamma * next_values[seats] - values
        advantages[seats] = now = surprise + gamma * gae_lambda * advantages[seats]
        next_values[seats] = values
        if turn in lessons:
            returns = torch.from_numpy(now + values)
            complete.append(lessons[turn]._replace(advantages=torch.from_numpy(now), returns=returns))
    return complete
