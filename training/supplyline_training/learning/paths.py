"""Agents and scenarios that are named by a path, which must hold from any folder."""

import os
from pathlib import Path

from supplyline import bundled_scenarios
from supplyline_agents import builtin_agents


def agent_in(folder: Path, spec: str) -> str:
    return spec if spec in builtin_agents() else _found_in(folder, spec)


def scenario_in(folder: Path, source: str) -> str:
    return source if source in bundled_scenarios() else _found_in(folder, source)


def _found_in(folder: Path, name: str) -> str:
    """As it stands, unless `folder` has it. It may end in a colon and a class."""
    file = name.rpartition(":")[0] if ".py:" in name else name
    return str(folder / name) if name and os.path.exists(folder / file) else name  # noqa: PTH110 - any string
