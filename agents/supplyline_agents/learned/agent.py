"""Playing by a network."""

import contextlib
import hashlib
from collections.abc import Iterator

import numpy as np
import torch

from ..base import Array, BatchAgent, Observations
from .network import UnitNetwork


class LearnedAgent(BatchAgent):
    """Samples from the network's policy, as it did in training."""

    def __init__(self, network: UnitNetwork) -> None:
        super().__init__()
        self.network = network

    def act_batch(self, observations: Observations) -> Array:
        with torch.inference_mode(), _threads_for(len(observations["legal"])):
            log_chances, _ = self.network({key: torch.tensor(array) for key, array in observations.items()})
        # The Gumbel trick: the largest of the noisy log-probabilities is a fair sample.
        noisy = log_chances.numpy() + self.rng.gumbel(size=log_chances.shape)
        return np.where(observations["legal"], noisy, -np.inf).argmax(axis=-1)

    def digest(self) -> str:
        """Equal for equal weights, whichever file they came from."""
        weights = b"".join(tensor.numpy().tobytes() for tensor in self.network.state_dict().values())
        return hashlib.sha256(weights).hexdigest()[:16]


@contextlib.contextmanager
def _threads_for(games: int) -> Iterator[None]:
    """One for a single game: it is faster, and its sums then round alike on any number of cores."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1 if games == 1 else threads)
    try:
        yield
    finally:
        torch.set_num_threads(threads)
