"""`adaptive`: a belief about the opponent's style, and the blend of learned answers that goes with it."""

import os

import numpy as np
import torch
from torch import Tensor

from supplyline import SideFeature, View

from ..base import Array, Observations
from ..learned.agent import choose
from ..learned.armies import Armies
from ..learned.bundled import LEAGUE, bundled_network
from .memory import read_memory, write_memory
from .recogniser import bundled_recogniser

OTHER = "other"  # any opponent that is like none of the styles; the league's network answers it
DOUBT = 0.1  # the chance that an opponent picks its style afresh between two games
LEAST_SHARE = 0.05  # an answer with less has no say, and so need not be worked out


class Adaptive:
    """Keep one instance for as long as the opponent is the same. With `adapt=False`, its belief stays put."""

    def __init__(self, adapt: bool = True) -> None:
        self.adapt = adapt
        self._base, self._recogniser = bundled_network(LEAGUE), bundled_recogniser()
        self._styles = self._recogniser.styles
        self._rng = np.random.default_rng()
        self.forget()

    @property
    def belief(self) -> dict[str, float]:
        """The chance of each style. After a batch of several games, it is their mean."""
        return dict(zip(self._styles, self._beliefs.mean(0).clamp(max=1).tolist(), strict=True))

    def forget(self) -> None:
        """Get ready for a new opponent."""
        self._beliefs = torch.full((1, len(self._styles)), 1 / len(self._styles), dtype=torch.float64)

    def save_memory(self, path: str | os.PathLike[str]) -> None:
        write_memory(path, self.belief)

    def load_memory(self, path: str | os.PathLike[str]) -> None:
        """Raises `AgentError`, and keeps the present belief, if the file cannot be used."""
        self._beliefs = torch.tensor([read_memory(path, self._styles)], dtype=torch.float64)

    def reset(self, seed: int | None = None) -> None:
        """Seeds its sampling. The belief lasts from game to game."""
        self._rng = np.random.default_rng(seed)

    def act(self, view: View) -> Array:
        return self.act_batch({key: array[None] for key, array in view.observation.items()})[0]

    def act_batch(self, observations: Observations) -> Array:
        """Each place in the batch is a series against an opponent of its own, with a belief of its own."""
        return choose(self._log_chances, observations, self._rng)

    def _log_chances(self, armies: Armies) -> Tensor:
        usual, summaries = self._base(armies)
        if len(self._beliefs) != len(armies.sides):
            self._beliefs = self._beliefs.mean(0).expand(len(armies.sides), -1)
        if self.adapt:
            self._update(self._recogniser(summaries, armies.sides), armies.sides[:, SideFeature.TIME] == 0)
        blend = torch.zeros_like(usual)
        for style, shares in zip(self._styles, self._shares()[armies.owners].T, strict=True):
            if shares.any():
                answer = usual if style == OTHER else bundled_network(answer_to(style))(armies)[0]
                blend += shares[:, None] * answer
        return blend.log_softmax(-1)

    def _update(self, evidence: Tensor, is_new_game: Tensor) -> None:
        doubts = DOUBT * is_new_game[:, None].double()
        before = (1 - doubts) * self._beliefs + doubts / len(self._styles)
        self._beliefs = (before.log() + evidence).softmax(-1)

    def _shares(self) -> Tensor:
        shares = self._beliefs * (self._beliefs >= LEAST_SHARE)
        return (shares / shares.sum(-1, keepdim=True)).float()


def answer_to(style: str) -> str:
    """The name of the bundled network."""
    return f"answer-to-{style}"
