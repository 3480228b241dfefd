"""Games that are asked for, and games that have been played."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, NamedTuple

from supplyline_agents.internal import FaultKind

WIN, DRAW, LOSS = 1.0, 0.5, 0.0


class Fixture(NamedTuple):
    """A game to play, or the first of a series, whose seeds count up. `agents` take the sides in order."""

    agents: tuple[str, ...]
    seed: int
    overrides: Mapping[str, Any] = MappingProxyType({})


class Fault(NamedTuple):
    """Why the agent at the side with this index forfeited. `turn` is the number of turns resolved by then."""

    side: int
    turn: int
    kind: FaultKind
    detail: str


class Outcome(NamedTuple):
    """`moves` are packed. The `fingerprint` is equal for games with the same map, moves and result."""

    scores: tuple[float, ...]
    points: tuple[int, ...]
    turns: int
    faults: tuple[Fault, ...]
    fingerprint: str
    moves: bytes


class GameRecord(NamedTuple):
    """A game in a ledger. `agents`, `scores` and `points` have an entry for each side.

    `sample` is the first seed of its series. Games of one sample are not independent of each other.
    """

    number: int
    overrides: Mapping[str, Any]
    agents: tuple[str, ...]
    seed: int
    sample: int
    scores: tuple[float, ...]
    points: tuple[int, ...]
    turns: int
    faults: tuple[Fault, ...]
    fingerprint: str
