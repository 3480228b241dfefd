"""Playing by a network."""

import contextlib
import hashlib
from collections.abc import Callable, Iterator

import numpy as np
import torch

from supplyline import Choice

from ..base import Array, BatchAgent, Observations
from .armies import Armies, pack, sample
from .network import UnitNetwork


class LearnedAgent(BatchAgent):
    """Samples from the network's policy, as it did in training."""

    def __init__(self, network: UnitNetwork) -> None:
        super().__init__()
        self.network = network

    def act_batch(self, observations: Observations) -> Array:
        return choose(self.log_chances, observations, self.rng)

    def log_chances(self, armies: Armies) -> torch.Tensor:
        return self.network(armies)[0]

    def digest(self) -> str:
        """Equal for equal weights, whichever file they came from."""
        weights = b"".join(tensor.numpy().tobytes() for tensor in self.network.state_dict().values())
        return hashlib.sha256(weights).hexdigest()[:16]


def choose(
    policy: Callable[[Armies], torch.Tensor], observations: Observations, rng: np.random.Generator
) -> Array:
    """Actions, sampled from the log-probabilities that `policy` gives."""
    armies, slots = pack(observations)
    with torch.inference_mode(), _threads_for(len(slots)):
        chosen = sample(policy(armies), rng)
    actions = np.full(slots.shape, Choice.CARRY_ON.value)
    actions[slots] = chosen
    return actions


@contextlib.contextmanager
def _threads_for(games: int) -> Iterator[None]:
    """One for a single game: it is faster, and its sums then round alike on any number of cores."""
    threads = torch.get_num_threads()
    if games > 1 or threads == 1:
        yield
        return
    torch.set_num_threads(1)
    try:
        yield
    finally:
        torch.set_num_threads(threads)
