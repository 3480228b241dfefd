"""Making the engine's records from Python values."""

import hashlib
from collections.abc import Sequence
from typing import Any

import numpy as np

from ...engine.records import Array, table


def records_from(record: type, rows: list[dict[str, Any]]) -> Array:
    records = table(record, len(rows))
    for field in rows[0] if rows else ():
        records[field] = [row[field] for row in rows]
    return records


def ranks(keys: Sequence[Any]) -> Array:
    return np.argsort(sorted(range(len(keys)), key=keys.__getitem__))


def key_of(name: str) -> int:
    return int.from_bytes(hashlib.blake2b(name.encode(), digest_size=7).digest())
