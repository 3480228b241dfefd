"""Tensors in a safetensors file, described by JSON in its header. Reading one runs none of its contents."""

import contextlib
import json
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import safetensors
import safetensors.torch
from torch import Tensor

from supplyline import ENCODINGS
from supplyline.encoding.features import ENCODING_VERSION
from supplyline.files import write_atomically
from supplyline.scenario.errors import brief

FORMAT = 1
VERSIONS = {"format": FORMAT, "encoding": ENCODING_VERSION}
_HEADER_KEY = "supplyline"


class CheckpointError(ValueError):
    """A checkpoint cannot be used."""


class UnknownVersionError(CheckpointError):
    """A checkpoint may be sound, but is for another release."""


def write_tensors(path: Path, description: Mapping[str, Any], tensors: Mapping[str, Tensor]) -> None:
    plain = {name: tensor.detach().cpu().contiguous() for name, tensor in tensors.items()}
    header = {_HEADER_KEY: json.dumps({**VERSIONS, **description})}
    write_atomically(path, safetensors.torch.save(plain, header))


@contextlib.contextmanager
def reading_tensors(path: Path, prefix: str = "") -> Iterator[tuple[dict[str, Any], dict[str, Tensor]]]:
    """The description, and the tensors whose names start so. What fails in the block is laid to the file."""
    try:
        with safetensors.safe_open(path, "pt") as file:
            description = json.loads(file.metadata()[_HEADER_KEY])
            _check_versions(path, description)
            names = [name for name in file.keys() if name.startswith(prefix)]  # noqa: SIM118 - not a dict
            # Copied, since they would else be views of a file that a run may replace.
            tensors = {name: file.get_tensor(name).clone() for name in names}
        yield description, tensors
    except CheckpointError:
        raise
    except (safetensors.SafetensorError, OSError, KeyError, TypeError, ValueError, RuntimeError) as error:
        cause = " ".join(str(error).split())[:200]
        raise CheckpointError(f"{path} is not a Supplyline checkpoint, or is damaged ({cause})") from None


def _check_versions(path: Path, description: Mapping[str, Any]) -> None:
    for key, known in (("format", (FORMAT,)), ("encoding", ENCODINGS)):
        if description[key] not in known:
            needs, has = brief(description[key]), ", ".join(map(str, known))
            raise UnknownVersionError(f"{path} needs {key} version {needs}; this Supplyline has {has}")
