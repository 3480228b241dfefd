"""What passes between an agent's process and the process that has the game.

A request is a pickled (`Call`, argument). Nothing that comes back is ever unpickled: it is two lines
of JSON, an empty object once the request has been read, and then the reply.
"""

import re
from enum import StrEnum, auto

LONGEST_DETAIL = 400

_ADDRESS = re.compile(r" at 0x[0-9a-f]+")  # in an object's repr; it differs from run to run


class Call(StrEnum):
    LOAD = auto()
    BEGIN = auto()
    PRACTISE = auto()
    BUILD = auto()
    RESET = auto()
    ACT = auto()
    FINISH = auto()
    LEAVE = auto()


class FaultKind(StrEnum):
    TIMEOUT = auto()
    CRASH = auto()
    PRINT = auto()  # only in the ledgers of release 0.1.0
    RUBBISH = auto()


class ForfeitError(Exception):
    """An agent has done something that costs it the game. The detail is one short line, fit to show."""

    def __init__(self, kind: FaultKind, detail: str) -> None:
        self.kind = kind
        detail = _ADDRESS.sub("", detail)[:LONGEST_DETAIL]
        self.detail = "".join(letter if letter.isprintable() else " " for letter in detail)
        super().__init__(self.detail)
