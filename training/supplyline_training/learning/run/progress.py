"""All that a run has learnt, and how a checkpoint holds it. What is read back is checked first."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from pydantic import BaseModel

from supplyline_agents.internal import Array, agent_seed, network_of
from supplyline_agents.internal.learned import (
    Checkpoint,
    CheckpointError,
    load_checkpoint,
    network_in,
    prefixed,
)

from ..model import ActorCritic, as_array
from ..ppo import Learner
from ..rollouts.league import League, Standing
from ..settings import Settings, Steps
from .curve import Point

_START = Point(steps=0, seconds=0, imitating=True, scores={})
_OPTIMIZER = "optimizer."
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
            model = ActorCritic(settings.width) if start is None else ActorCritic.of(network_of(start))
        return cls(Learner(model, settings, device), League(settings, {}, []), [])

    @classmethod
    def resumed(cls, path: Path, settings: Settings, device: str) -> "Progress":
        saved = load_checkpoint(path)
        try:
            training = _Training.model_validate(saved.training)
            shape = saved.network.shape
            snapshots = {
                steps: network_in(saved.extras, f"league.{steps}.", shape) for steps in training.snapshots
            }
        except ValueError:
            raise CheckpointError(f"{path} has no record of its training, or a damaged one") from None
        learner = Learner(ActorCritic.of(saved.network), settings, device)
        for name, tensor in learner.optimizer.state.items():
            stored = saved.extras.get(_OPTIMIZER + name)
            if not _is_sound(stored, as_array(tensor), signed=not name.endswith(_UNSIGNED)):
                raise CheckpointError(f"{path} lacks {_OPTIMIZER}{name}, or has a damaged one")
            tensor.copy_(torch.from_numpy(stored))
        return cls(learner, League(settings, snapshots, training.standings), training.curve)

    @property
    def latest(self) -> Point:
        return self.curve[-1] if self.curve else _START

    def checkpoint(self) -> Checkpoint:
        training = _Training(
            steps=self.latest.steps,
            curve=self.curve,
            snapshots=list(self.league.snapshots),
            standings=self.league.standings,
        )
        extras = {_OPTIMIZER + name: as_array(each) for name, each in self.learner.optimizer.state.items()}
        for steps, network in self.league.snapshots.items():
            extras |= prefixed(network, f"league.{steps}.")
        return Checkpoint(self.learner.model.frozen(), extras, training.model_dump())


def _is_sound(array: Array | None, like: Array, signed: bool) -> bool:
    if array is None or array.shape != like.shape or array.dtype != like.dtype:
        return False
    return bool((np.isfinite(array) & ((array >= 0) | signed)).all())
