"""Tensors in a safetensors file, described by JSON in its header. Reading one runs none of its contents."""

import contextlib
import hashlib
import json
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np
import safetensors.numpy
from safetensors import SafetensorError

from supplyline.internal import ENCODING_VERSION, unknown_version, write_atomically

from ..base import Array

FORMAT = 1
VERSIONS = {"format": FORMAT, "encoding": ENCODING_VERSION}
_HEADER_KEY = "supplyline"
_CHECKSUM_KEY = "checksum"
_MALFORMED = (SafetensorError, OSError, KeyError, TypeError, ValueError, RuntimeError, AttributeError)


class CheckpointError(ValueError):
    """A checkpoint cannot be used."""


class UnknownVersionError(CheckpointError):
    """A checkpoint may be sound, but is for another release."""


def write_tensors(path: Path, description: Mapping[str, Any], tensors: Mapping[str, Array]) -> None:
    plain = {name: np.asarray(tensor, order="C") for name, tensor in tensors.items()}
    description = {**VERSIONS, **description}
    header = {_HEADER_KEY: json.dumps(description | {_CHECKSUM_KEY: _checksum(description, plain)})}
    write_atomically(path, safetensors.numpy.save(plain, header))


@contextlib.contextmanager
def reading_tensors(path: Path) -> Iterator[tuple[dict[str, Any], dict[str, Array]]]:
    """The description, and the tensors. What fails in the block is laid to the file."""
    try:
        with safetensors.safe_open(path, "np") as file:
            description = json.loads(file.metadata()[_HEADER_KEY])
            _check_versions(path, description)
            tensors = {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118
        stated = description.pop(_CHECKSUM_KEY, None)  # release 0.1.0 wrote none
        if stated is not None and stated != _checksum(description, tensors):
            raise CheckpointError(f"{path} is damaged: its contents do not match their checksum")
        yield description, tensors
    except CheckpointError:
        raise
    except _MALFORMED as error:
        cause = " ".join(str(error).split())[:200]
        raise CheckpointError(f"{path} is not a Supplyline checkpoint, or is damaged ({cause})") from None


def _checksum(description: Mapping[str, Any], tensors: Mapping[str, Array]) -> str:
    digest = hashlib.sha256(json.dumps(description).encode())
    for name, tensor in sorted(tensors.items()):
        digest.update(json.dumps([name, str(tensor.dtype), tensor.shape]).encode())
        digest.update(tensor.tobytes())
    return digest.hexdigest()


def _check_versions(path: Path, description: Mapping[str, Any]) -> None:
    for kind, known in VERSIONS.items():
        if description[kind] != known:
            raise UnknownVersionError(unknown_version(path, kind, description[kind], known))
