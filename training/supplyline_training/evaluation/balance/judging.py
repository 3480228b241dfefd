"""The verdict on one variant of a scenario, from games in which each agent plays itself."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

from supplyline_agents import AgentError

from ..runner import Fixture, Runner
from ..scores import Score
from ..statistics.verdicts import Verdict, confidence_at_each_look, verdict_of
from .plan import Overrides, Plan
from .tally import Tally

MOST_DRAWS = 0.9
MOST_FORFEITS = 0.1


class Doubt(StrEnum):
    """Why a verdict is inconclusive."""

    DRAWS = "draws"
    FORFEITS = "forfeits"
    REPEATS = "repeats"
    TOO_CLOSE = "too_close"


class Judgement(NamedTuple):
    """`scores` are by alliance, cautious, and widened for every look that was planned."""

    overrides: Overrides
    tally: Tally
    scores: list[Score]
    verdict: Verdict
    doubt: Doubt | None


def judge(runner: Runner, plan: Plan, overrides: Overrides) -> Judgement:
    confidence = confidence_at_each_look(len(plan.looks), len(plan.scenario.alliances))
    distinct = 0
    for tally in self_play(runner, plan, overrides, plan.seed, plan.looks):
        counts = (tally, tally.distinct)
        is_settled = all(
            verdict_of(each.scores(confidence), plan.band) != Verdict.INCONCLUSIVE for each in counts
        )
        if is_settled or len(tally.distinct) == distinct:
            break
        distinct = len(tally.distinct)
    scores = tally.cautious_scores(confidence)
    verdict = verdict_of(scores, plan.band)
    doubt = _doubt(tally, verdict, is_settled)
    return Judgement(overrides, tally, scores, Verdict.INCONCLUSIVE if doubt else verdict, doubt)


def self_play(
    runner: Runner, plan: Plan, overrides: Overrides, seed: int, looks: Sequence[int]
) -> Iterator[Tally]:
    """All the games up to each look, played only when it is asked for. Each agent plays each seed."""
    lineups = [(agent,) * len(plan.scenario.sides) for agent in plan.agents]
    tally = Tally(plan.scenario, [])
    for look in looks:
        places = (divmod(game, len(lineups)) for game in range(len(tally.records), look))
        more = runner.play(Fixture(lineups[agent], seed + offset, overrides) for offset, agent in places)
        tally = Tally(plan.scenario, tally.records + more)
        _check_agents(plan, tally)
        yield tally


def _check_agents(plan: Plan, tally: Tally) -> None:
    for agent in plan.agents:
        if (own := tally.of_agent(agent)).forfeited and not own.games:
            fault = own.forfeited[0].faults[0]
            raise AgentError(f"{agent} forfeited every game. The first fault: {fault.kind}: {fault.detail}")


def _doubt(tally: Tally, verdict: Verdict, is_settled: bool) -> Doubt | None:
    """`is_settled` if the games gave an answer both with their repeats and without, alike or not."""
    if len(tally.forfeited) > MOST_FORFEITS * len(tally.records):
        return Doubt.FORFEITS
    if verdict != Verdict.UNBALANCED and tally.drawn.mean() >= MOST_DRAWS:
        return Doubt.DRAWS
    if verdict != Verdict.INCONCLUSIVE:
        return None
    return Doubt.REPEATS if is_settled or 2 * len(tally.distinct) <= len(tally) else Doubt.TOO_CLOSE
