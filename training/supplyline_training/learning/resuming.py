"""What a checkpoint holds beside its network, for training to go on. It is checked before it is used."""

from pathlib import Path

import torch
from pydantic import BaseModel, ValidationError

from supplyline_agents.learned.checkpoints import Checkpoint, CheckpointError

from .curve import Point


class _Training(BaseModel):
    curve: list[Point]


def curve_of(saved: Checkpoint, path: Path | None) -> list[Point]:
    try:
        return _Training.model_validate(saved.training).curve
    except ValidationError:
        raise CheckpointError(f"{path} has no learning curve, or a damaged one") from None


def optimizer_tensors(optimizer: torch.optim.Optimizer) -> dict[str, torch.Tensor]:
    state = optimizer.state_dict()["state"]
    return {
        f"optimizer.{index}.{name}": tensor
        for index, entry in state.items()
        for name, tensor in entry.items()
    }


def restore_optimizer(optimizer: torch.optim.Optimizer, saved: Checkpoint, path: Path | None) -> None:
    """The optimizer is Adam, which keeps a count and two moments for each of the network's tensors."""
    if not saved.extras:
        return
    restored = optimizer.state_dict()
    for index, weights in enumerate(saved.network.parameters()):
        for name, shape in (("step", ()), ("exp_avg", weights.shape), ("exp_avg_sq", weights.shape)):
            tensor = saved.extras.get(f"optimizer.{index}.{name}")
            if tensor is None or tensor.shape != shape or not _is_sound(tensor, signed=name == "exp_avg"):
                raise CheckpointError(f"{path} lacks optimizer.{index}.{name}, or has a damaged one")
            restored["state"].setdefault(index, {})[name] = tensor
    optimizer.load_state_dict(restored)


def _is_sound(tensor: torch.Tensor, signed: bool) -> bool:
    return tensor.dtype == torch.float32 and bool((tensor.isfinite() & ((tensor >= 0) | signed)).all())
