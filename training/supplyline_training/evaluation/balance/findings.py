"""The verdict and its warnings, in words."""

import itertools
import json
from collections.abc import Iterator
from datetime import date
from enum import StrEnum
from typing import NamedTuple

from ..statistics.verdicts import Verdict, shared_confidence
from .judging import Doubt, Judgement
from .plan import Overrides, Plan
from .recheck import Exploit
from .study import Study

MANY_DRAWS = 0.5
MANY_REPEATS = 0.1

DOUBTS = {
    Doubt.DRAWS: "Nearly every game is drawn, so the sides are not being tested.",
    Doubt.FORFEITS: "Too many games were forfeited for the rest to be a fair sample.",
    Doubt.REPEATS: "The games repeat each other too much to judge by. Try agents whose play varies.",
    Doubt.TOO_CLOSE: "These games cannot tell whether every score is within {band}.",
}


class Flag(StrEnum):
    NO_CROSSING = "no_crossing"
    UNCONFIRMED = "unconfirmed"
    DISAGREEMENT = "disagreement"
    DRAWS = "draws"
    REPEATS = "repeats"
    FORFEITS = "forfeits"
    DOMINANT = "dominant"
    IDLE_WINS = "idle_wins"
    LEARNED_DIFFERS = "learned_differs"
    EXPLOIT = "exploit"
    WEAK_SCRIPTS = "weak_scripts"
    UNDERTRAINED = "undertrained"


class Finding(NamedTuple):
    flag: Flag
    text: str


def reason(plan: Plan, judgement: Judgement) -> str:
    """For its verdict."""
    band = f"{plan.band.low:.3g} to {plan.band.high:.3g}"
    if judgement.doubt:
        return DOUBTS[judgement.doubt].format(band=band)
    if judgement.verdict == Verdict.BALANCED:
        return f"Every score's interval lies within {band}."
    named = zip(judgement.scores, plan.scenario.alliances, strict=True)
    score, name = max(pair for pair in named if plan.band.excludes(pair[0]))
    return f"The score of {name}, {score}, lies {'above' if score.score > plan.even else 'below'} {band}."


def setting(overrides: Overrides) -> str:
    """As it would be given to --set."""
    return ", ".join(f"{key}={written(value)}" for key, value in overrides.items())


def written(value: object) -> str:
    return str(value) if isinstance(value, str | date) else json.dumps(value, default=str, ensure_ascii=False)


def findings(study: Study) -> list[Finding]:
    finders = (
        _second_opinion,
        _exploits,
        _of_the_search,
        _disagreements,
        _of_the_games,
        _dominant_strategies,
        _idle_wins,
    )
    return [finding for finder in finders for finding in finder(study)]


def _second_opinion(study: Study) -> Iterator[Finding]:
    """It names the alliance that does best out of the change of players."""
    first, last = study.judgement, study.last_word
    moves = zip(study.plan.scenario.alliances, first.scores, last.scores, strict=True)
    name, before, after = max(moves, key=lambda move: move[2].score - move[1].score)
    if first.verdict != last.verdict:
        text = f"The scripts' verdict is {first.verdict}, but the learned agents' is {last.verdict}: "
    elif after.low > before.high and after.score - before.score > study.plan.tolerance:
        text = "The verdicts are the same, but the scores are not: "
    else:
        return
    text += f"{name} scores {before.score:.2f} among the scripts, and {after.score:.2f} among the learned."
    yield Finding(Flag.LEARNED_DIFFERS, text)


def _exploits(study: Study) -> Iterator[Finding]:
    exploits = study.exploits
    better = [each for each in exploits if each.gain.low > study.plan.tolerance]
    if better and len(better) == len(exploits):
        text = f"Every side plays better than the scripts. Against them, learning takes {_moves(better)}."
        yield Finding(Flag.WEAK_SCRIPTS, text)
    elif better:
        text = f"Learning finds play that the scripts miss. Against them, it takes {_moves(better)}."
        yield Finding(Flag.EXPLOIT, text)
    if worse := [each for each in exploits if each.gain.high < 0]:
        text = f"Learning falls short of the scripts. Against them, it takes {_moves(worse)}. "
        yield Finding(Flag.UNDERTRAINED, text + "Give --learn more time before you trust its verdict.")


def _moves(exploits: list[Exploit]) -> str:
    return ", and ".join(
        f"{each.specialist.side} from {each.scripted.score:.2f} to {each.learned.score:.2f}"
        for each in exploits
    )


def _of_the_search(study: Study) -> Iterator[Finding]:
    if not (study.search and study.plan.span):
        return
    key, low, high, _ = study.plan.span
    if study.solution is None:
        name = study.plan.scenario.alliances[study.search.alliance]
        first, last = (probe.scores[study.search.alliance].score for probe in study.search.probes)
        text = f"No solution: {name} scores {first:.3f} at {key}={low} and {last:.3f} at {high}. "
        yield Finding(Flag.NO_CROSSING, text + "Widen the range, or try another key.")
    elif study.judgement.verdict != Verdict.BALANCED:
        text = f"Fresh seeds do not confirm {key}={study.solution}. It is only the best value found."
        yield Finding(Flag.UNCONFIRMED, text)


def _disagreements(study: Study) -> Iterator[Finding]:
    """The widest, among the agents of the verdict if they disagree, and otherwise among all."""
    tallies = study.by_agent
    scores = {agent: tally.scores(shared_confidence(len(tallies))) for agent, tally in tallies.items()}
    splits = [
        ({first, second} <= set(study.plan.agents), more.score - less.score, name, more, first, less, second)
        for first, second in itertools.permutations(scores, 2)
        for name, more, less in zip(study.plan.scenario.alliances, scores[first], scores[second], strict=True)
        if more.low > less.high and more.score - less.score > study.plan.tolerance
    ]
    if splits:
        _, _, name, more, first, less, second = max(splits)
        text = f"The agents disagree: {name} scores {more.score:.2f} with {first} on every side, "
        yield Finding(Flag.DISAGREEMENT, text + f"and {less.score:.2f} with {second}.")


def _of_the_games(study: Study) -> Iterator[Finding]:
    tally = study.judgement.tally
    if tally.drawn.mean() >= MANY_DRAWS:
        yield Finding(Flag.DRAWS, f"{tally.drawn.sum():,} of the {len(tally):,} games were draws.")
    if len(tally.distinct) <= (1 - MANY_REPEATS) * len(tally):
        shares = zip(tally.scenario.alliances, tally.shares.mean(axis=0), strict=True)
        text = f"Identical games count once, which leaves {len(tally.distinct):,} of {len(tally):,}. "
        text += f"Over all of them: {', '.join(f'{name} {share:.3f}' for name, share in shares)}."
        yield Finding(Flag.REPEATS, text)
    if tally.forfeited:
        game = tally.forfeited[0]
        fault = game.faults[0]
        text = f"{len(tally.forfeited):,} of {len(tally.records):,} games were forfeited, and are left out. "
        yield Finding(
            Flag.FORFEITS, text + f"The first: {game.agents[fault.side]}: {fault.kind}: {fault.detail}"
        )


def _dominant_strategies(study: Study) -> Iterator[Finding]:
    best = {name: study.matchups.dominant(index) for index, name in enumerate(study.plan.scenario.alliances)}
    for agent in filter(None, dict.fromkeys(best.values())):
        names = " and ".join(name for name in best if best[name] == agent)
        text = f"{agent} dominates for {names}: it does best overall, and no opponent is a clear counter."
        yield Finding(Flag.DOMINANT, text)


def _idle_wins(study: Study) -> Iterator[Finding]:
    for alliance, wins in itertools.groupby(study.matchups.idle_wins(), key=lambda matchup: matchup.alliance):
        beaten = ", ".join(f"{win.opponent} ({study.matchups.scores[win].score:.2f})" for win in wins)
        name = study.plan.scenario.alliances[alliance]
        yield Finding(Flag.IDLE_WINS, f"Doing nothing wins for {name} against {beaten}.")
