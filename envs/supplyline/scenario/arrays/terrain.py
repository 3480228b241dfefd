"""Surveying a map as terrain alone, with every neutral's border open."""

import numpy as np

from ...engine.codes import NONE
from ...engine.map.landmarks import survey_map
from ...engine.state import Worlds


def survey_terrain(worlds: Worlds) -> None:
    """Closing a border makes no route shorter, so the landmarks hold whoever joins the war."""
    cells = worlds.cells[0]
    neutrals, cells["neutral"] = cells["neutral"].copy(), NONE
    survey_map(worlds, *np.empty((3, len(cells)), np.int32))
    cells["neutral"] = neutrals
