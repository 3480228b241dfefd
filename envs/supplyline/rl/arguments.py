"""Checks on the arguments that the environments share."""

import numbers
import secrets
from typing import Any

from ..scenario.errors import brief


def positive(name: str, value: Any) -> int:
    if not isinstance(value, numbers.Integral) or int(value) < 1:
        raise ValueError(f"{name} must be a whole number of at least 1, not {brief(value)}")
    return int(value)


def fresh_seed() -> int:
    """For a first reset that is given none."""
    return secrets.randbits(62)
