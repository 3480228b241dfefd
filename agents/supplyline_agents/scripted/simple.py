"""The two baselines that do not look at the board."""

import numpy as np

from ..base import Array, BatchAgent, Observations


class Idle(BatchAgent):
    """Gives no orders."""

    deterministic = True

    def act_batch(self, observations: Observations) -> Array:
        return np.zeros(observations["legal"].shape[:-1], np.int64)


class Random(BatchAgent):
    """Picks any legal choice for each unit, every turn."""

    def act_batch(self, observations: Observations) -> Array:
        legal = observations["legal"]
        return np.where(legal, self.rng.random(legal.shape), -1).argmax(axis=-1)
