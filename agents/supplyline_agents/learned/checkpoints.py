"""Checkpoints: a network, and what training needs to go on.

The description in the file's header is stored again beside it, for people and other programs to read.
"""

import json
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import torch
from torch import Tensor

from supplyline.internal import write_atomically

from .network import UnitNetwork
from .tensor_files import VERSIONS, CheckpointError, reading_tensors, write_tensors

FOLDER = "checkpoints"
AGENT_FILE = "agent.safetensors"  # in a run's folder: its latest weights alone
_NETWORK = "network."


class Checkpoint(NamedTuple):
    network: UnitNetwork
    extras: dict[str, Tensor]  # what training needs to go on
    training: dict[str, Any]


def save_checkpoint(run: Path, steps: int, checkpoint: Checkpoint) -> Path:
    description = {**VERSIONS, "network": checkpoint.network.shape, "training": checkpoint.training}
    path = run / FOLDER / f"step-{steps:010d}.safetensors"
    path.parent.mkdir(exist_ok=True)
    write_atomically(path.with_suffix(".json"), json.dumps(description, indent=2).encode())
    write_tensors(path, description, checkpoint.network.state_dict(prefix=_NETWORK) | checkpoint.extras)
    return path


def save_network(path: Path, network: UnitNetwork, training: dict[str, Any]) -> None:
    """A checkpoint that can be played, but not resumed, at a fraction of the size."""
    write_tensors(path, {"network": network.shape, "training": training}, network.state_dict(prefix=_NETWORK))


def list_checkpoints(run: Path) -> list[Path]:
    """Oldest first. `run` is a run's folder, or the folder of checkpoints in it."""
    folder = run / FOLDER if (run / FOLDER).is_dir() else run
    numbered = ((re.fullmatch(r"step-(\d+)\.safetensors", path.name), path) for path in folder.iterdir())
    return [path for _, path in sorted((int(match[1]), path) for match, path in numbered if match)]


def load_checkpoint(path: Path) -> Checkpoint:
    """From either file of a checkpoint, or from the latest in a run's folder."""
    with reading_tensors(_locate(path)) as (description, tensors):
        extras = {name: tensor for name, tensor in tensors.items() if not name.startswith(_NETWORK)}
        return Checkpoint(_build_network(description["network"], tensors), extras, description["training"])


def load_network(path: Path) -> UnitNetwork:
    with reading_tensors(_locate(path)) as (description, tensors):
        return _build_network(description["network"], tensors).eval()


def _locate(path: Path) -> Path:
    if not path.is_dir():
        weights = path.with_suffix(".safetensors")
        return weights if path.suffix == ".json" and weights.exists() else path
    if checkpoints := list_checkpoints(path):
        return checkpoints[-1]
    if (path / AGENT_FILE).is_file():
        return path / AGENT_FILE
    raise CheckpointError(f"{path} has no checkpoint in it")


def _build_network(shape: Mapping[str, int], tensors: Mapping[str, Tensor]) -> UnitNetwork:
    weights = {
        name.removeprefix(_NETWORK): t.float() for name, t in tensors.items() if name.startswith(_NETWORK)
    }
    if not all(tensor.isfinite().all() for tensor in weights.values()):
        raise ValueError("its weights are not all finite")
    if weights and not any(tensor.any() for tensor in weights.values()):  # in a file with no checksum
        raise ValueError("its weights are all zero")
    # Built without storage, so that a false shape in the description cannot take any memory.
    with torch.device("meta"):
        network = UnitNetwork(**shape)
    network.load_state_dict(weights, assign=True)
    return network
