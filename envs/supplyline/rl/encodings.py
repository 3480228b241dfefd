"""The versions of the observation and action that can be asked for."""

import numbers
from typing import Any

from ..messages import unknown_version

# A version that has been released stays here, and keeps its columns and choices.
ENCODINGS = (3,)
DEFAULT_ENCODING = 3  # for good, so that a program which names none is never given other columns


def checked_encoding(version: Any) -> int:
    if not isinstance(version, numbers.Integral) or version not in ENCODINGS:
        raise ValueError(unknown_version("the call", "encoding", version, 3))
    return int(version)
