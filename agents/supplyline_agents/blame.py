"""Reporting a failure in an agent's own code as that agent's."""

import contextlib
import sys
import traceback
from collections.abc import Iterator
from pathlib import Path

import supplyline

from .loading import AgentError

_OUR_FOLDERS = (Path(supplyline.__file__).parent, Path(__file__).parent)


@contextlib.contextmanager
def blamed_on(name: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        raise AgentError(f"{name} failed{_where(error)}: {type(error).__name__}: {error}") from error


def _where(error: Exception) -> str:
    """The last line of the agent's own code that the error passed through, if it did."""
    frames = traceback.extract_tb(error.__traceback__)
    libraries = [*(Path(folder) for folder in (sys.prefix, sys.base_prefix)), *_OUR_FOLDERS]
    own = [frame for frame in frames if not any(map(Path(frame.filename).is_relative_to, libraries))]
    return f" at {own[-1].filename}, line {own[-1].lineno}" if own else ""
