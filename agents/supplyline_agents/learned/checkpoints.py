"""Checkpoints: tensors in a safetensors file, described by JSON. Loading one runs none of its contents.

The description is stored in the safetensors header, so that the file works alone, and again beside it
for people and other programs to read.
"""

import json
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import safetensors
import safetensors.torch
import torch
from torch import Tensor

from supplyline.encoding.features import ENCODING_VERSION
from supplyline.scenario.errors import brief

from ..files import write_atomically
from .network import UnitNetwork

FORMAT = 1
FOLDER = "checkpoints"
_HEADER_KEY = "supplyline"
_NETWORK = "network."


class CheckpointError(ValueError):
    """A checkpoint cannot be used."""


class Checkpoint(NamedTuple):
    network: UnitNetwork
    extras: dict[str, Tensor]  # what training needs to go on
    training: dict[str, Any]


def save_checkpoint(run: Path, steps: int, checkpoint: Checkpoint) -> Path:
    description = {
        "format": FORMAT,
        "encoding": ENCODING_VERSION,
        "network": checkpoint.network.shape,
        "training": checkpoint.training,
    }
    tensors = {_NETWORK + name: tensor for name, tensor in checkpoint.network.state_dict().items()}
    tensors = {
        name: tensor.detach().cpu().contiguous() for name, tensor in (tensors | checkpoint.extras).items()
    }
    path = run / FOLDER / f"step-{steps:010d}.safetensors"
    path.parent.mkdir(exist_ok=True)
    write_atomically(path.with_suffix(".json"), json.dumps(description, indent=2).encode())
    write_atomically(path, safetensors.torch.save(tensors, {_HEADER_KEY: json.dumps(description)}))
    return path


def list_checkpoints(run: Path) -> list[Path]:
    """Oldest first. `run` is a run's folder, or the folder of checkpoints in it."""
    folder = run / FOLDER if (run / FOLDER).is_dir() else run
    numbered = ((re.fullmatch(r"step-(\d+)\.safetensors", path.name), path) for path in folder.iterdir())
    return [path for _, path in sorted((int(match[1]), path) for match, path in numbered if match)]


def load_checkpoint(path: Path) -> Checkpoint:
    """From either file of a checkpoint, or from the latest in a run's folder."""
    path = _locate(path)
    try:
        with safetensors.safe_open(path, "pt") as file:
            description = json.loads(file.metadata()[_HEADER_KEY])
            tensors = {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118 - not a dict
        _check_versions(path, description)
        extras = {name: tensor for name, tensor in tensors.items() if not name.startswith(_NETWORK)}
        return Checkpoint(_build_network(description["network"], tensors), extras, description["training"])
    except CheckpointError:
        raise
    except (safetensors.SafetensorError, OSError, KeyError, TypeError, ValueError, RuntimeError) as error:
        cause = " ".join(str(error).split())[:200]
        raise CheckpointError(f"{path} is not a Supplyline checkpoint, or is damaged ({cause})") from None


def load_network(path: Path) -> UnitNetwork:
    return load_checkpoint(path).network.eval()


def _locate(path: Path) -> Path:
    if not path.is_dir():
        weights = path.with_suffix(".safetensors")
        return weights if path.suffix == ".json" and weights.exists() else path
    if checkpoints := list_checkpoints(path):
        return checkpoints[-1]
    raise CheckpointError(f"{path} has no checkpoint in it")


def _check_versions(path: Path, description: Mapping[str, Any]) -> None:
    for key, known in (("format", FORMAT), ("encoding", ENCODING_VERSION)):
        if description[key] != known:
            raise CheckpointError(
                f"{path} needs {key} version {brief(description[key])}; this Supplyline has {known}"
            )


def _build_network(shape: Mapping[str, int], tensors: Mapping[str, Tensor]) -> UnitNetwork:
    weights = {
        name.removeprefix(_NETWORK): t.float() for name, t in tensors.items() if name.startswith(_NETWORK)
    }
    if not all(tensor.isfinite().all() for tensor in weights.values()):
        raise ValueError("its weights are not all finite")
    # Built without storage, so that a false shape in the description cannot take any memory.
    with torch.device("meta"):
        network = UnitNetwork(**shape)
    network.load_state_dict(weights, assign=True)
    return network
