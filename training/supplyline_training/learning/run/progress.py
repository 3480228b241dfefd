"""All that a run has learnt, and how a checkpoint holds it. What is read back is checked first."""

import copy
from dataclasses import dataclass
from pathlib import Path

import torch
from pydantic import BaseModel, ValidationError
from torch import Tensor

from supplyline_agents.internal import agent_seed, network_of
from supplyline_agents.internal.learned import Checkpoint, CheckpointError, UnitNetwork, load_checkpoint

from ..ppo import Learner
from ..rollouts.league import League, Standing
from ..settings import Settings, Steps
from .curve import Point

_START = Point(steps=0, seconds=0, imitating=True, scores={})
_UNSIGNED = (".steps", ".square")


class _Training(BaseModel):
    steps: Steps
    curve: list[Point]
    snapshots: list[Steps]
    standings: list[Standing]


@dataclass
class Progress:
    learner: Learner
    league: League
    curve: list[Point]

    @classmethod
    def fresh(cls, settings: Settings, start: str | None, device: str) -> "Progress":
        with torch.random.fork_rng(devices=[]):
            torch.manual_seed(agent_seed(settings.seed))
            network = UnitNetwork(settings.width) if start is None else copy.deepcopy(network_of(start))
        return cls(Learner(network, settings, device), League(settings, {}, []), [])

    @classmethod
    def resumed(cls, path: Path, settings: Settings, device: str) -> "Progress":
        saved = load_checkpoint(path)
        try:
            training = _Training.model_validate(saved.training)
        except ValidationError:
            raise CheckpointError(f"{path} has no record of its training, or a damaged one") from None
        snapshots = {steps: copy.deepcopy(saved.network) for steps in training.snapshots}
        league = League(settings, snapshots, training.standings)
        progress = cls(Learner(saved.network, settings, device), league, training.curve)
        for name, tensor in progress._extras().items():
            if not _is_sound(saved.extras.get(name), like=tensor, signed=not name.endswith(_UNSIGNED)):
                raise CheckpointError(f"{path} lacks {name}, or has a damaged one")
            tensor.copy_(saved.extras[name])
        return progress

    @property
    def latest(self) -> Point:
        return self.curve[-1] if self.curve else _START

    def frozen_network(self) -> UnitNetwork:
        """A copy to play with, which learning leaves alone."""
        return copy.deepcopy(self.learner.network).cpu()

    def checkpoint(self) -> Checkpoint:
        training = _Training(
            steps=self.latest.steps,
            curve=self.curve,
            snapshots=list(self.league.snapshots),
            standings=self.league.standings,
        )
        return Checkpoint(self.learner.network, self._extras(), training.model_dump())

    def _extras(self) -> dict[str, Tensor]:
        """The tensors themselves, so that they can be written to."""
        state = self.learner.optimizer.state
        extras = {
            f"optimizer.{layer}.{name}": tensor
            for layer, weights in self.learner.network.named_parameters()
            for name, tensor in state[weights].items()
        }
        for steps, network in self.league.snapshots.items():
            extras |= {f"league.{steps}.{layer}": tensor for layer, tensor in network.state_dict().items()}
        return extras


def _is_sound(tensor: Tensor | None, like: Tensor, signed: bool) -> bool:
    if tensor is None or tensor.shape != like.shape or tensor.dtype != like.dtype:
        return False
    return bool((tensor.isfinite() & ((tensor >= 0) | signed)).all())
