"""A game's moves, as a ledger stores them: JSON with an entry for each turn, compressed."""

import json
import zlib
from collections.abc import Iterable

from supplyline.internal import Turn, turn_from_json, turn_to_json


def as_text(turns: Iterable[Turn]) -> str:
    return json.dumps([turn_to_json(turn) for turn in turns], separators=(",", ":"))


def packed(text: str) -> bytes:
    return zlib.compress(text.encode())


def unpacked(moves: bytes) -> list[Turn]:
    """Raises ValueError if they are damaged."""
    try:
        return [turn_from_json(turn) for turn in json.loads(zlib.decompress(moves))]
    except (zlib.error, TypeError) as error:
        raise ValueError(error) from None
