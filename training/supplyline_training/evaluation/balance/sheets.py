"""A study as tables, for the terminal and the report alike."""

from collections.abc import Sequence
from typing import NamedTuple

from ..scores import Score
from .anatomy import UnitFigures
from .findings import written
from .study import Study

UNIT_HEADINGS = ["units", "destroyed", "lost", "dealt", "worth", "cities", "supply", "starving"]


class Sheet(NamedTuple):
    """The first `names` columns are words, and the rest are figures."""

    headings: Sequence[str]
    rows: Sequence[Sequence[object]]
    names: int = 1


def sides(study: Study) -> Sheet:
    scenario, scores = study.plan.scenario, study.judgement.scores
    rows = []
    for name, score in zip(scenario.alliances, scores, strict=True):
        members = [side for side in scenario.sides if scenario.alliance_of[side] == name]
        rows.append([name if members == [name] else f"{name} ({', '.join(members)})", score])
    return Sheet(["side", "score (95% interval)"], rows)


def agents(study: Study) -> Sheet:
    rows = []
    for agent, tally in study.by_agent.items():
        strength = study.matchups.strength(agent)
        name = agent if agent in study.plan.agents else f"{agent} *"
        figures = [f"{len(tally):,}", f"{tally.drawn.mean():.0%}", f"{tally.turns.mean():.1f}"]
        rows.append([name, f"{strength.score:.2f}" if strength else "-", *figures, *_shown(tally.scores())])
    return Sheet(["agent", "strength", "games", "drawn", "turns", *_shown_names(study)], rows)


def variants(study: Study) -> Sheet:
    rows = []
    for judgement, changes in study.variants:
        values = map(written, judgement.overrides.values())
        verdict = f"{judgement.verdict}{f' ({judgement.doubt})' if judgement.doubt else ''}".replace("_", " ")
        change = "{:+.3f} ({:+.3f} to {:+.3f})".format(*changes[0])
        rows.append([*values, verdict, f"{len(judgement.tally):,}", *_shown(judgement.scores), change])
    first = study.plan.scenario.alliances[0]
    headings = [*study.plan.sweep, "verdict", "games", *_shown_names(study), f"change for {first}"]
    return Sheet(headings, rows, names=len(study.plan.sweep) + 1)


def probes(study: Study) -> Sheet:
    tried = study.search.probes if study.search else []
    rows = [[probe.value, probe.games, *(f"{s.score:.3f}" for s in probe.scores)] for probe in tried]
    key = study.plan.span.key if study.plan.span else ""
    return Sheet([key, "games", *study.plan.scenario.alliances], rows)


def unit_types(study: Study) -> Sheet:
    rows = [[kind, *_unit_row(figures)] for kind, figures in study.anatomy.by_type().items()]
    return Sheet(["type", *UNIT_HEADINGS], rows)


def units_by_side(study: Study) -> Sheet:
    rows = [[*key, *_unit_row(figures)] for key, figures in study.anatomy.by_side_and_type().items()]
    return Sheet(["side", "type", *UNIT_HEADINGS], rows, names=2)


def _unit_row(unit: UnitFigures) -> list[str]:
    formats = (".1f", ".0%", ".0f", ".0f", ".2f", ".2f", ".0f", ".0%")
    return list(map(format, unit, formats))


def _shown(by_alliance: Sequence[Score]) -> list[str]:
    """Of two alliances, the second's score is what the first leaves. More must be brief to fit."""
    if len(by_alliance) == 2:
        return [str(by_alliance[0])]
    return ["{:.2f} ({:.2f} to {:.2f})".format(*score) for score in by_alliance]


def _shown_names(study: Study) -> list[str]:
    names = study.plan.scenario.alliances
    return [f"score of {names[0]}"] if len(names) == 2 else list(names)
