"""Reporting a failure in an agent's own code as that agent's."""

import contextlib
import sysconfig
import traceback
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from .names import AgentError

_OUR_PACKAGES = ("supplyline", "supplyline_agents", "supplyline_training")


@contextlib.contextmanager
def blamed_on(name: str) -> Iterator[None]:
    try:
        yield
    except (Exception, SystemExit) as error:
        raise AgentError(f"{name} {failure(error)}") from error


def failure(error: BaseException) -> str:
    return f"failed{_where(error)}: {type(error).__name__}: {error}"


def users_file(namespace: Mapping[str, Any]) -> str | None:
    """The file of the module with these globals, unless it is Python's, an installed library's or ours."""
    file, package = namespace.get("__file__"), str(namespace.get("__package__")).partition(".")[0]
    # A user's file is imported as a member of one of our packages, but does not lie in it.
    if not isinstance(file, str) or (package in _OUR_PACKAGES and package in Path(file).parts):
        return None
    is_installed = not {"site-packages", "dist-packages"}.isdisjoint(Path(file).parts)
    return None if is_installed or Path(file).is_relative_to(sysconfig.get_path("stdlib")) else file


def _where(error: BaseException) -> str:
    """The last line of the agent's own code that the error passed through, if it did."""
    frames = traceback.walk_tb(error.__traceback__)
    own = [f" at {file}, line {line}" for frame, line in frames if (file := users_file(frame.f_globals))]
    return own[-1] if own else ""
