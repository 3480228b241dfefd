"""Each strategy against each other, from each alliance's seat.

A matchup is a fact about those agents, so every seed counts, even one that repeats a game.
"""

import itertools
from typing import NamedTuple

import numpy as np

from ..runner import Fixture, Runner
from ..scores import Score, score_of
from ..statistics.verdicts import shared_confidence
from .judging import GAMES_AT_ONCE
from .plan import IDLE, Lineup, Overrides, Plan
from .tally import Tally, difference

MOST_GAMES = 1000
GAMES_FOR_EACH_JUDGED = 5  # so that a small --games keeps the whole run small
FEWEST_GAMES = 8  # of a matchup; fewer could show next to nothing


class Matchup(NamedTuple):
    """`agent` plays the sides of one alliance, and `opponent` all the others."""

    alliance: int
    agent: str
    opponent: str


class Matchups:
    """A forfeit is a loss here, or an agent could look strong by crashing whenever it is behind."""

    def __init__(self, tallies: dict[Matchup, Tally]) -> None:
        self.tallies = {matchup: tally for matchup, tally in tallies.items() if tally.records}
        self.agents = list(dict.fromkeys(matchup.agent for matchup in self.tallies))
        self._shares = {matchup: tally.results(matchup.alliance) for matchup, tally in self.tallies.items()}
        self.scores = {matchup: _score([shares]) for matchup, shares in self._shares.items()}

    def strength(self, agent: str) -> Score | None:
        """Its score against the other agents, over every seat."""
        own = [
            shares for matchup, shares in self._shares.items() if matchup.agent == agent != matchup.opponent
        ]
        return _score(own) if own else None

    def idle_wins(self) -> dict[Matchup, Score]:
        """In the games that were played out, since an opponent's crash says nothing about the scenario."""
        idling = {each: tally for each, tally in self.tallies.items() if each.agent == IDLE and tally.games}
        scores = {matchup: tally.scores()[matchup.alliance] for matchup, tally in idling.items()}
        return {matchup: score for matchup, score in scores.items() if score.low > 0.5}

    def dominant(self, alliance: int) -> str | None:
        """The agent that is clearly better than each other overall, and never clearly worse against one."""
        for agent in self.agents:
            if all(self._dominates(alliance, agent, other) for other in self.agents if other != agent):
                return agent
        return None

    def _dominates(self, alliance: int, agent: str, other: str) -> bool:
        by_opponent = [self._paired(alliance, agent, other, opponent) for opponent in self.agents]
        if not all(by_opponent):
            return False
        overall = _lead(list(itertools.chain(*by_opponent)), shared_confidence(len(self.agents)))
        return overall.low > 0 and all(_lead(pairs, shared_confidence(1)).high >= 0 for pairs in by_opponent)

    def _paired(self, alliance: int, agent: str, other: str, opponent: str) -> list[tuple[float, float, int]]:
        ours, theirs = (self._shares.get(Matchup(alliance, each, opponent), {}) for each in (agent, other))
        return [(ours[seed], theirs[seed], seed) for seed in ours if seed in theirs]


def _score(results: list[dict[int, float]]) -> Score:
    seeds, shares = map(np.array, zip(*(pair for each in results for pair in each.items()), strict=True))
    return score_of(shares, seeds)


def _lead(pairs: list[tuple[float, float, int]], confidence: float) -> Score:
    ours, theirs, seeds = map(np.array, zip(*pairs, strict=True))
    return difference(ours, theirs, seeds, confidence)


def play_matchups(runner: Runner, plan: Plan, overrides: Overrides) -> Matchups:
    scenario = plan.scenario
    seats = list(map(scenario.alliance_index, scenario.sides))
    every = itertools.product(range(len(scenario.alliances)), plan.contenders, plan.contenders)
    lineups = {
        Matchup(alliance, agent, opponent): tuple(agent if seat == alliance else opponent for seat in seats)
        for alliance, agent, opponent in every
    }
    distinct = list(dict.fromkeys(lineups.values()))
    games = _games_each(plan, len(distinct))
    seeds = range(plan.seed, plan.seed + games)
    at_once = max(1, GAMES_AT_ONCE // max(games, 1))
    tallies: dict[Lineup, Tally] = {}
    for batch in (distinct[first : first + at_once] for first in range(0, len(distinct), at_once)):
        records = iter(runner.play(Fixture(lineup, seed, overrides) for lineup in batch for seed in seeds))
        tallies |= {lineup: Tally(scenario, itertools.islice(records, games)) for lineup in batch}
    return Matchups({matchup: tallies[lineup] for matchup, lineup in lineups.items()})


def _games_each(plan: Plan, lineups: int) -> int:
    if plan.matchup_games is not None:
        return plan.matchup_games
    games = min(MOST_GAMES, GAMES_FOR_EACH_JUDGED * plan.looks[-1]) // lineups
    return games if games >= FEWEST_GAMES else 0
