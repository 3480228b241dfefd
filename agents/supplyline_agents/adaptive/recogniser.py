"""The network that tells styles apart, from what one side sees in a turn."""

import functools
from pathlib import Path

import torch
from torch import Tensor, nn

from supplyline.internal import SIDE_FEATURES

from ..learned.bundled import weights_file
from ..learned.tensor_files import reading_tensors, write_tensors

WIDTH = 64


class Recogniser(nn.Module):
    """Gives a turn's evidence for each style. It is fitted so that a game's sum is a log-likelihood.

    It reads the league's network's summary of the army, in which the units pool what they see of the enemy.
    """

    def __init__(self, styles: list[str], summary_width: int) -> None:
        super().__init__()
        self.styles, self.summary_width = styles, summary_width
        inputs = summary_width + SIDE_FEATURES
        self.standardise = nn.BatchNorm1d(inputs, eps=1e-3, affine=False)
        self.weigh = nn.Sequential(nn.Linear(inputs, WIDTH), nn.ReLU(), nn.Linear(WIDTH, len(styles)))

    def forward(self, summaries: Tensor, sides: Tensor) -> Tensor:
        return self.weigh(self.standardise(torch.cat([summaries, sides], -1)))

    def save(self, path: Path, base: str) -> None:
        """`base` is the digest of the network whose summaries it was fitted to."""
        description = {"styles": self.styles, "summary_width": self.summary_width, "base": base}
        write_tensors(path, description, self.state_dict())


@functools.cache
def bundled_recogniser() -> Recogniser:
    with reading_tensors(weights_file("recogniser")) as (description, tensors):
        with torch.device("meta"):
            recogniser = Recogniser(description["styles"], description["summary_width"])
        recogniser.load_state_dict(tensors, assign=True)
    return recogniser.eval()
