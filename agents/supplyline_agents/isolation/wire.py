"""An agent's moves as JSON. Both ends check them, since the agent's end cannot be trusted to."""

import json
from typing import Any

from supplyline.internal import Moves, turn_from_json, turn_to_json

from ..base import checked_moves
from .protocol import FaultKind, ForfeitError

# All moves are kept, so any that are far longer than any use would swamp the ledger and its replays.
BYTES_PER_SLOT = 2**14  # a full queue of the longest paths takes less
SPARE_SLOTS = 4

_KEY = "moves"


def moves_to_json(moves: Any, slots: int) -> Any:
    try:
        return turn_to_json({_KEY: checked_moves(moves, slots)})[_KEY]
    except ValueError as error:
        raise ForfeitError(FaultKind.RUBBISH, str(error)) from None


def moves_from_json(data: Any, slots: int) -> Moves:
    try:
        if (size := len(json.dumps(data))) > (most := BYTES_PER_SLOT * (slots + SPARE_SLOTS)):
            raise ValueError(f"its moves take {size:,} bytes as JSON, and the limit is {most:,}")
        return checked_moves(turn_from_json({_KEY: data})[_KEY], slots)
    except (ValueError, RecursionError) as error:
        raise ForfeitError(FaultKind.RUBBISH, str(error)) from None
