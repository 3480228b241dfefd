"""A whole balance test."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from ..runner import Runner
from ..statistics.verdicts import Verdict, looks_up_to, splits_among
from .anatomy import Anatomy, dissect
from .judging import Doubt, Judgement, Variant, judge, sweep, tallies
from .matchups import Matchup, Matchups, play_matchups
from .plan import IDLE, Overrides, Plan, Span
from .recheck import Exploit, Recheck
from .solving import Bisection, Probe, search
from .tally import Tally

MOST_PROBE_GAMES = 800
PROBE_CONFIDENCE = 0.99
SCRIPTS, LEARNED = "the scripts", "the learned agents"
SEEDS_APART = 10**9  # each probe has seeds of its own, and leaves the plan's fresh for the verdict


@dataclass(frozen=True)
class Study:
    """After a search, all the rest is of the scenario with the value that it found."""

    plan: Plan
    search: Bisection | None
    judgement: Judgement
    variants: list[Variant]
    matchups: Matchups
    anatomy: Anatomy
    learned: Recheck | None = None

    @cached_property
    def last_word(self) -> Judgement:
        """The learned agents', if there are any, though they cannot call it balanced without the scripts.

        `judgement` is always that of the plan's agents.
        """
        if self.learned is None:
            return self.judgement
        scripts, learned = self.judgement, self.learned.judgement
        if learned.verdict != Verdict.BALANCED:
            return learned
        splits = scripts.splits or splits_among(
            {SCRIPTS: scripts.scores, LEARNED: learned.scores}, self.plan.band
        )
        if scripts.verdict == Verdict.BALANCED and not splits:
            return learned
        doubt = Doubt.DISAGREEMENT if splits or scripts.doubt is None else scripts.doubt
        return learned._replace(splits=splits, verdict=Verdict.INCONCLUSIVE, doubt=doubt)

    @property
    def exploits(self) -> list[Exploit]:
        return self.learned.exploits if self.learned else []

    @property
    def is_balanced(self) -> bool:
        """For everyone who was asked."""
        return self.last_word.verdict == Verdict.BALANCED

    @property
    def solution(self) -> float | None:
        """With no crossing there is none, unless the nearer end is itself balanced.

        Nor is a value one if it only averages agents that disagree.
        """
        if self.judgement.splits:
            return None
        if self.search and (self.search.crosses or self.judgement.verdict == Verdict.BALANCED):
            return self.search.value
        return None

    @property
    def overrides(self) -> Overrides:
        """All that sets what was judged apart from the scenario's file."""
        return {**self.plan.overrides, **self.judgement.overrides}

    @cached_property
    def by_agent(self) -> dict[str, Tally]:
        """Each agent's games against itself, repeats and all. A yardstick's come from the matchups."""
        found = {lineup[0]: self.judgement.tally.of_lineup(lineup) for lineup in self.plan.lineups}
        for agent in self.matchups.agents:
            if agent != IDLE and (tally := self.matchups.tallies.get(Matchup(0, agent, agent))):
                found.setdefault(agent, tally)
        return found


def run_study(runner: Runner, plan: Plan) -> Study:
    found = _search(runner, plan, plan.span) if plan.span else None
    overrides = {plan.span.key: found.value} if plan.span and found else {}
    judgement = judge(runner, plan, overrides)
    variants = sweep(runner, plan, judgement)
    matchups = play_matchups(runner, plan, overrides)
    return Study(plan, found, judgement, variants, matchups, dissect(runner.ledger, judgement.tally))


def _search(runner: Runner, plan: Plan, span: Span) -> Bisection:
    looks = looks_up_to(min(MOST_PROBE_GAMES, plan.looks[-1]))

    def measure(value: float, step: int) -> Iterator[Probe]:
        seed = plan.seed + SEEDS_APART * (step + 1)
        for tally in tallies(runner, plan, plan.lineups, {span.key: value}, seed, looks):
            yield Probe(value, len(tally), tally.scores(PROBE_CONFIDENCE), tally.forfeited)

    return search(measure, span, plan.even)
