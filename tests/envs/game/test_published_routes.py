import os
from pathlib import Path

import numpy as np
import pytest

from supplyline import find_path
from tests import moving_ai

FOLDER = Path(os.environ.get("SUPPLYLINE_TEST_DATA", "")) / "pathfinding"
SAMPLE = 40


@pytest.mark.skipif("SUPPLYLINE_TEST_DATA" not in os.environ, reason="SUPPLYLINE_TEST_DATA names no folder")
def test_routes_have_the_published_optimal_length_on_every_map():
    names = moving_ai.map_names(FOLDER)
    assert names, f"no maps in {FOLDER}"
    for name in names:
        scenario, problems = (
            moving_ai.as_scenario(moving_ai.open_cells(FOLDER, name)),
            moving_ai.problems(FOLDER, name),
        )
        for index in np.linspace(0, len(problems) - 1, SAMPLE, dtype=int):
            start, goal, length = problems[index]
            assert find_path(scenario, start, goal).km == pytest.approx(length, rel=1e-3), (name, start, goal)
