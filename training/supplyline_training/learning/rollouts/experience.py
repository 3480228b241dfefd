"""What the learner takes away from its games."""

from typing import Any, NamedTuple

import numpy as np

from supplyline_agents.internal import Array
from supplyline_agents.internal.learned import Armies


class Batch(NamedTuple):
    """One turn of a rollout's games, in arrays or tensors. The last two are known once those are over."""

    armies: Armies
    enemies: Any  # [side, column]: for the critic
    choices: Any  # [row]: the learner's, or the teacher's if there is one
    log_probs: Any  # [row]: of those choices, when they were made
    advantages: Any = None  # [side, term]
    returns: Any = None  # [side, term]


class Transition(NamedTuple):
    seats: Array  # [game, side]: where the learner was playing
    values: Array  # [seat, term]
    rewards: Array  # [seat, term]


class Experience(NamedTuple):
    batches: list[Batch]
    steps: int
    scores: list[float]  # the learner's, in each game that it finished


def with_advantages(
    batches: dict[int, Batch],
    transitions: list[Transition],
    bootstrap: Array,
    gamma: float,
    gae_lambda: float,
) -> list[Batch]:
    """Complete the batches, which are by turn, with generalised advantage estimates (GAE) for each term."""
    next_values, advantages = bootstrap.copy(), np.zeros_like(bootstrap)
    complete = []
    for turn, (seats, values, rewards) in reversed(list(enumerate(transitions))):
        td_error = rewards + gamma * next_values[seats] - values
        advantages[seats] = now = td_error + gamma * gae_lambda * advantages[seats]
        next_values[seats] = values
        if turn in batches:
            complete.append(batches[turn]._replace(advantages=now, returns=now + values))
    return complete
