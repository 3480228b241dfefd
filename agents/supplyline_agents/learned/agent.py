"""Playing by a network."""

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
        with torch.inference_mode():
            log_chances, _ = self.network({key: torch.tensor(array) for key, array in observations.items()})
        # The Gumbel trick: the largest of the noisy log-probabilities is a fair sample.
        noisy = log_chances.numpy() + self.rng.gumbel(size=log_chances.shape)
        return np.where(observations["legal"], noisy, -np.inf).argmax(axis=-1)
