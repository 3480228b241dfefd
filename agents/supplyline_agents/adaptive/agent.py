"""`adaptive`: a belief about the opponent's style, and the blend of best responses that goes with it."""

import os

import numpy as np

from supplyline import SideFeature, View

from ..base import Array, Observations
from ..learned.armies import Armies, choose
from ..learned.bundled import LEAGUE, bundled_network
from ..learned.layers import log_softmax
from .memory import read_memory, write_memory
from .recogniser import bundled_recogniser

OTHER = "other"  # any opponent that is like none of the styles; the league's network meets it
DOUBT = 0.1  # the chance that an opponent picks its style afresh between two games
LEAST_SHARE = 0.05  # a best response with less has no say, and so need not be worked out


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
        return dict(zip(self._styles, self._beliefs.mean(0).clip(max=1).tolist(), strict=True))

    def forget(self) -> None:
        """Get ready for a new opponent."""
        self._beliefs = np.full((1, len(self._styles)), 1 / len(self._styles))

    def save_memory(self, path: str | os.PathLike[str]) -> None:
        """Write the belief as JSON, for `load_memory`."""
        write_memory(path, self.belief)

    def load_memory(self, path: str | os.PathLike[str]) -> None:
        """Raises `AgentError`, and keeps the present belief, if the file cannot be used."""
        self._beliefs = np.array([read_memory(path, self._styles)])

    def reset(self, seed: int | None = None) -> None:
        """Seeds its sampling. The belief lasts from game to game."""
        self._rng = np.random.default_rng(seed)

    def act(self, view: View) -> Array:
        """Weigh this turn's evidence, and play the blend of best responses."""
        return self.act_batch({key: array[None] for key, array in view.observation.items()})[0]

    def act_batch(self, observations: Observations) -> Array:
        """Each place in the batch is a series against an opponent of its own, with a belief of its own."""
        return choose(self._log_probs, observations, self._rng)

    def _log_probs(self, armies: Armies) -> Array:
        usual, summaries = self._base(armies)
        if len(self._beliefs) != len(armies.sides):
            self._beliefs = np.tile(self._beliefs.mean(0), (len(armies.sides), 1))
        if self.adapt:
            evidence = self._recogniser.evidence(summaries, armies.sides)
            self._update(evidence, armies.sides[:, SideFeature.TIME] == 0)
        blend = np.zeros_like(usual)
        for style, shares in zip(self._styles, self._shares()[armies.owners].T, strict=True):
            if shares.any():
                response = usual if style == OTHER else bundled_network(best_response_to(style))(armies)[0]
                blend += shares[:, None] * response
        return log_softmax(blend)

    def _update(self, evidence: Array, is_new_game: Array) -> None:
        doubts = DOUBT * is_new_game[:, None]
        before = (1 - doubts) * self._beliefs + doubts / len(self._styles)
        self._beliefs = np.exp(log_softmax(np.log(before) + evidence))

    def _shares(self) -> Array:
        shares = self._beliefs * (self._beliefs >= LEAST_SHARE)
        return (shares / shares.sum(-1, keepdims=True)).astype(np.float32)


def best_response_to(style: str) -> str:
    """The name of the bundled network."""
    return f"best-response-to-{style}"
