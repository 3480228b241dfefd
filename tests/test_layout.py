import subprocess
import sys
from pathlib import Path

import pytest

from tests.sources import imports_of

ROOT = Path(__file__).parent.parent


@pytest.mark.parametrize(
    ("folder", "forbidden"),
    [
        ("envs/supplyline", {"supplyline_agents", "supplyline_training", "torch", "stable_baselines3"}),
        ("agents/supplyline_agents", {"supplyline_training"}),
    ],
)
def test_imports_run_one_way(folder, forbidden):
    packages = {name.partition(".")[0] for name in imports_of(ROOT / folder)}
    assert "supplyline" in packages
    assert packages & forbidden == set()


def test_importing_the_packages_loads_no_heavy_library():
    script = "import sys, supplyline, supplyline_agents, supplyline_training; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", script], text=True).split())
    assert "supplyline" in loaded
    assert loaded & {"torch", "matplotlib"} == set()
