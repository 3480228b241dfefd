"""Observations packed for the network, with no row for an empty slot."""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from ..base import Array, Observations


class Armies(NamedTuple):
    """Any number of sides, with a row for each living unit and each strategic slot that has a choice."""

    rows: Tensor  # [row, column]
    masked: Tensor  # [row, choice]
    owners: Tensor  # [row]: the index of its side
    sides: Tensor  # [side, column]

    def to(self, device: str) -> "Armies":
        return Armies(*(tensor.to(device) for tensor in self))


def pack(observations: Observations, seats: Array | None = None) -> tuple[Armies, Array]:
    """The armies in `seats`, a mask over the batch's axes, and the mask of the slots that their rows fill."""
    legal, alive = observations["legal"], observations["alive"]
    seats = np.ones(alive.shape[:-1], bool) if seats is None else seats
    slots = np.concatenate([alive > 0, legal[..., alive.shape[-1] :, 1:].any(axis=-1)], axis=-1)
    slots &= seats[..., None]
    arrays = (
        np.asarray(observations["units"][slots], np.float32),
        legal[slots] == 0,
        slots[seats].nonzero()[0].copy(),
        np.asarray(observations["side"][seats], np.float32),
    )
    return Armies(*map(torch.from_numpy, arrays)), slots


def sample(log_chances: Tensor, rng: np.random.Generator) -> Array:
    """A choice for each row. One with no chance is never drawn."""
    totals = log_chances.exp().cumsum(-1).numpy()
    return (totals <= rng.random((len(totals), 1)) * totals[:, -1:]).sum(axis=-1)
