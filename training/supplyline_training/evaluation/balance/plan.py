"""What a balance test is asked to do."""

import itertools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from supplyline import Scenario, ScenarioError, load_scenario

from ...errors import UsageError
from ..statistics.verdicts import Band, looks_up_to

AGENTS = ("greedy", "encircler")
IDLE = "idle"
# They join the matchups but not the verdict: a side that has to attack would never win with them.
YARDSTICKS = ("defender", "random", IDLE)
MOST_GAMES = 10_000
MOST_VARIANTS = 200
LARGEST_STUDY = 2_500_000  # games, whose results are all held in memory
TOLERANCE = 0.05

Overrides = Mapping[str, Any]
Lineup = tuple[str, ...]  # an agent for each side


class Span(NamedTuple):
    """Where to look for the value of a key. `whole` if the key takes only whole numbers."""

    key: str
    low: float
    high: float
    whole: bool


@dataclass(frozen=True)
class Plan:
    """With `games`, a verdict plays just so many. Without, it plays until it can decide, or `most_games`.

    The scenario was loaded with the `overrides`, which are kept only to be reported.
    """

    scenario: Scenario
    overrides: Overrides = field(default_factory=dict)
    agents: Sequence[str] = AGENTS
    seed: int = 0
    games: int | None = None
    most_games: int = MOST_GAMES
    tolerance: float = TOLERANCE
    matchup_games: int | None = None
    sweep: Mapping[str, Sequence[Any]] = field(default_factory=dict)
    span: Span | None = None

    def __post_init__(self) -> None:
        if not 0 < self.tolerance < self.even:
            raise UsageError(f"--tolerance must be between 0 and {self.even:.3g}, not {self.tolerance:g}")
        if self.looks[-1] < len(self.agents):
            raise UsageError(f"each of the {len(self.agents)} agents needs a game; {self.looks[-1]} allowed")
        if self.sweep and self.span:
            raise UsageError("--vary and --solve cannot be used together; --set fixes a value for either")
        if self.size > LARGEST_STUDY:
            raise UsageError(
                f"this could take {self.size:,} games, and the limit is {LARGEST_STUDY:,}; "
                "ask for fewer with --games, --most-games, --matchup-games or --vary"
            )
        for overrides in self.variants:
            if load_scenario(self.scenario, overrides).alliance_of != self.scenario.alliance_of:
                raise UsageError("--vary cannot change the sides or their alliances; use --set for that")

    @property
    def even(self) -> float:
        """An alliance's fair share of the wins."""
        return 1 / len(self.scenario.alliances)

    @property
    def band(self) -> Band:
        return Band(self.even - self.tolerance, self.even + self.tolerance)

    @property
    def looks(self) -> list[int]:
        return [self.games] if self.games else looks_up_to(self.most_games)

    @property
    def size(self) -> int:
        """The most games that its verdicts and any matchups that it sets could take."""
        alliances = len(self.scenario.alliances)
        matchups = len(self.contenders) ** 2 * (alliances if alliances > 2 else 1)
        return self.looks[-1] * (1 + len(self.variants)) + matchups * (self.matchup_games or 0)

    @property
    def lineups(self) -> list[Lineup]:
        """Each agent on every side."""
        return [(agent,) * len(self.scenario.sides) for agent in self.agents]

    @property
    def contenders(self) -> list[str]:
        return list(dict.fromkeys([*self.agents, *YARDSTICKS]))

    @property
    def variants(self) -> list[Overrides]:
        """Every combination of the values to sweep."""
        rows = list(itertools.islice(itertools.product(*self.sweep.values()), MOST_VARIANTS + 1))
        if len(rows) > MOST_VARIANTS:
            raise UsageError(f"--vary makes more than {MOST_VARIANTS} combinations; give fewer values")
        return [dict(zip(self.sweep, row, strict=True)) for row in rows if row]


def span_of(scenario: Scenario, key: str, low: float, high: float) -> Span:
    """Raises ScenarioError unless the key takes both ends. It is whole if it takes no fraction between."""
    for end in (low, high):
        load_scenario(scenario, {key: end})
    try:
        load_scenario(scenario, {key: low + min(high - low, 1) / 2})
    except ScenarioError:
        return Span(key, low, high, whole=True)
    return Span(key, low, high, whole=False)
