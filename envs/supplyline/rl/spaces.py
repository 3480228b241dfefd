"""The shapes of observations and actions."""

import numpy as np
from gymnasium import spaces

from ..encoding.features import CHOICE_FEATURES, CHOICES, ROW_WIDTH, SIDE_FEATURES, UNIT_FEATURES
from ..engine.records import Array
from ..scenario import Scenario
from .extras import Extras


def observation_space(scenario: Scenario, extras: Extras) -> spaces.Dict:
    slots = scenario.slots
    parts: dict[str, spaces.Space[Array]] = {
        "units": spaces.Box(-1, 1, (slots, ROW_WIDTH), np.float32),
        "side": spaces.Box(-1, 1, (SIDE_FEATURES,), np.float32),
        "alive": spaces.Box(0, 1, (scenario.unit_slots,), np.int8),
        "legal": spaces.Box(0, 1, (slots, CHOICES), np.int8),
    }
    for key, shape in extras.shapes(scenario).items():
        parts[key] = spaces.Box(0, 1, shape, np.float32)
    return spaces.Dict(parts)


def action_space(scenario: Scenario) -> spaces.MultiDiscrete:
    return spaces.MultiDiscrete([CHOICES] * scenario.slots)


def split_rows(rows: Array) -> tuple[Array, Array]:
    """Split `observation["units"]`, an array or a tensor, into the units' own features and their choices'.

    The results are shaped (..., slots, UnitFeature) and (..., slots, choices, ChoiceFeature).
    """
    by_feature = rows[..., UNIT_FEATURES:].reshape(*rows.shape[:-1], CHOICE_FEATURES, CHOICES)
    return rows[..., :UNIT_FEATURES], by_feature.swapaxes(-1, -2)
