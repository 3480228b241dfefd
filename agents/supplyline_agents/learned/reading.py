"""The small network that reads each candidate. PyTorch defines it, and a compiled twin does large batches."""

from typing import Any

import numpy as np
import torch
from torch import Tensor

from supplyline import split_rows
from supplyline.internal import CHOICE_FEATURES, CHOICES, LANES, UNIT_FEATURES

from .kernels import reading as kernels

assert (kernels.FIRST_COLUMN, kernels.FEATURES, kernels.CHOICES) == (UNIT_FEATURES, CHOICE_FEATURES, CHOICES)

FEWEST_COMPILED = 128  # rows; fewer are quick either way, and so a small game never waits for the compiler


def read_choices(rows: Tensor, weights: Tensor, biases: Tensor, wants: Tensor) -> Tensor:
    """A merit for each choice. Units share the `weights`, and each has its own `biases` and `wants`."""
    if rows.is_cpu and len(rows) >= FEWEST_COMPILED:
        return CompiledReading.apply(rows, weights, biases, wants)
    return read_plainly(rows, weights, biases, wants)


def read_plainly(rows: Tensor, weights: Tensor, biases: Tensor, wants: Tensor) -> Tensor:
    hidden = (split_rows(rows)[1] @ weights.T + biases.unsqueeze(1)).relu()
    return (hidden * wants.unsqueeze(1)).sum(-1)


class CompiledReading(torch.autograd.Function):
    """In PyTorch, the hidden layer's trips through memory take as long as all the rest of the network."""

    @staticmethod
    def forward(context: Any, rows: Tensor, *reader: Tensor) -> Tensor:
        context.rows = _array(rows)
        context.reader = kernels.Reader(*map(_array, reader))
        merits = np.zeros(split_rows(rows)[1].shape[:-1], np.float32)
        kernels.read(context.rows, context.reader, merits)
        return torch.from_numpy(merits)

    @staticmethod
    def backward(context: Any, *slopes: Tensor) -> tuple[Tensor | None, ...]:
        out = kernels.Reader(*(np.zeros((*part.shape, LANES), np.float32) for part in context.reader))
        flattened = out._replace(weights=out.weights.reshape(len(out.weights), -1))
        kernels.read_backward(context.rows, context.reader, _array(slopes[0]), flattened)
        return None, *(torch.from_numpy(lanes) @ torch.ones(LANES) for lanes in out)


def _array(tensor: Tensor) -> np.ndarray:
    return tensor.detach().contiguous().numpy()
