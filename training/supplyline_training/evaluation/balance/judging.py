"""The verdict on one variant of a scenario."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

from supplyline_agents import AgentError

from ..runner import Fixture, Runner
from ..scores import Score
from ..statistics.verdicts import Verdict, confidence_at_each_look, verdict_of
from .plan import Lineup, Overrides, Plan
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


def judge(runner: Runner, plan: Plan, overrides: Overrides, lineups: Sequence[Lineup] = ()) -> Judgement:
    """With no `lineups`, each of the plan's agents plays itself."""
    confidence = confidence_at_each_look(len(plan.looks), len(plan.scenario.alliances))
    distinct = 0
    for tally in tallies(runner, plan, lineups or plan.lineups, overrides, plan.seed, plan.looks):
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


def tallies(
    runner: Runner,
    plan: Plan,
    lineups: Sequence[Lineup],
    overrides: Overrides,
    seed: int,
    looks: Sequence[int],
) -> Iterator[Tally]:
    """All the games up to each look, played only when it is asked for. Each lineup plays each seed."""
    tally = Tally(plan.scenario, [])
    for look in looks:
        places = (divmod(game, len(lineups)) for game in range(len(tally.records), look))
        more = runner.play(Fixture(lineups[index], seed + offset, overrides) for offset, index in places)
        tally = Tally(plan.scenario, tally.records + more)
        _check_agents(lineups, tally)
        yield tally


def _check_agents(lineups: Sequence[Lineup], tally: Tally) -> None:
    for lineup in lineups:
        if (own := tally.of_lineup(lineup)).forfeited and not own.games:
            fault = own.forfeited[0].faults[0]
            agent = lineup[fault.side]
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
