"""An agent's answer as JSON. Both ends check it, since the agent's end cannot be trusted to."""

import json
from typing import Any

from supplyline.game.answers import Answer
from supplyline.replay import turn_from_json, turn_to_json

from ..base import checked_answer
from .protocol import FaultKind, ForfeitError

# Every answer is kept, so one that is far longer than any use would swamp the ledger and its replays.
BYTES_PER_SLOT = 2**14  # a full queue of the longest paths takes less
SPARE_SLOTS = 4

_KEY = "answer"


def answer_to_json(answer: Any, slots: int) -> Any:
    try:
        return turn_to_json({_KEY: checked_answer(answer, slots)})[_KEY]
    except ValueError as error:
        raise ForfeitError(FaultKind.RUBBISH, str(error)) from None


def answer_from_json(data: Any, slots: int) -> Answer:
    try:
        if (size := len(json.dumps(data))) > (most := BYTES_PER_SLOT * (slots + SPARE_SLOTS)):
            raise ValueError(f"its answer takes {size:,} bytes as JSON, and the limit is {most:,}")
        return checked_answer(turn_from_json({_KEY: data})[_KEY], slots)
    except (ValueError, RecursionError) as error:
        raise ForfeitError(FaultKind.RUBBISH, str(error)) from None
