import os
from pathlib import Path

import pytest


@pytest.fixture
def geo():
    """The folder of geographic sources."""
    if not (folder := os.environ.get("SUPPLYLINE_TEST_DATA")):
        pytest.skip("SUPPLYLINE_TEST_DATA does not name the folder that holds geo/")
    return Path(folder) / "geo"
