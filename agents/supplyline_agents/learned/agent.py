"""Playing by a network."""

from ..base import Array, BatchAgent, Observations
from .armies import Armies, choose
from .network import Network


class LearnedAgent(BatchAgent):
    """Samples from the network's policy, as it did in training."""

    def __init__(self, network: Network) -> None:
        super().__init__()
        self.network = network

    def act_batch(self, observations: Observations) -> Array:
        return choose(self.log_probs, observations, self.rng)

    def log_probs(self, armies: Armies) -> Array:
        return self.network(armies)[0]
