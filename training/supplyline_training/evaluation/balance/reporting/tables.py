"""A study as tables, for the terminal and the report alike."""

from collections.abc import Sequence

from ...reports.tables import Rows
from ...scores import Score
from ..anatomy import UnitFigures
from ..forfeits import forfeits
from ..judging import Doubt
from ..recheck import Exploit
from ..study import Study
from .findings import written

UNIT_HEADINGS = ["units", "destroyed", "lost", "dealt", "worth", "cities", "supply", "starving"]


def sides(study: Study) -> Rows:
    scenario = study.plan.scenario
    columns = {"score (95% interval)": study.judgement.scores}
    if study.learned:
        columns = {"scripts (95% interval)": study.judgement.scores, "learned agents": study.last_word.scores}
    rows = []
    for name, *scores in zip(scenario.alliances, *columns.values(), strict=True):
        members = [side for side in scenario.sides if scenario.alliance_of[side] == name]
        rows.append([name if members == [name] else f"{name} ({', '.join(members)})", *scores])
    return Rows(["side", *columns], rows)


def training(study: Study) -> Rows:
    rows = [
        [each.side, each.run, each.start, f"{each.steps:,}", f"{each.seconds / 60:.1f}"]
        for each in (exploit.specialist for exploit in study.exploits)
    ]
    return Rows(["side", "run", "start", "steps", "minutes"], rows, names=3)


def exploits(study: Study) -> Rows:
    rows = [
        [each.specialist.side, f"{len(each.after):,}", *_means(each), _signed(each.gain)]
        for each in study.exploits
    ]
    return Rows(["against the scripts", "games", "scripted", "learned", "gain"], rows)


def _means(exploit: Exploit) -> list[str]:
    return [f"{score.score:.3f}" for score in (exploit.scripted, exploit.learned)]


def _signed(change: Score) -> str:
    return "{:+.3f} ({:+.3f} to {:+.3f})".format(*change)


def agents(study: Study) -> Rows:
    rows = []
    for agent, tally in study.by_agent.items():
        strength = study.matchups.strength(agent)
        name = agent if agent in study.plan.agents else f"{agent} *"
        figures = [f"{len(tally):,}", f"{tally.drawn.mean():.0%}", f"{tally.turns.mean():.1f}"]
        lead = [name, f"{strength.score:.2f}" if strength else "-", *figures]
        rows += _by_alliance(study, lead, tally.scores())
    return Rows(["agent", "strength", "games", "drawn", "turns", "side", "score"], rows)


def variants(study: Study) -> Rows:
    rows = []
    for judgement, changes in study.variants:
        values = map(written, judgement.overrides.values())
        doubt = f" ({judgement.doubt})" if judgement.doubt not in (None, Doubt.TOO_CLOSE) else ""
        lead = [*values, judgement.verdict + doubt, f"{len(judgement.tally):,}"]
        rows += _by_alliance(study, lead, judgement.scores, list(map(_signed, changes)))
    headings = [*study.plan.sweep, "verdict", "games", "side", "score", "change"]
    return Rows(headings, rows, names=len(study.plan.sweep) + 1)


def probes(study: Study) -> Rows:
    tried = study.search.probes if study.search else []
    rows = [[probe.value, probe.games, *(f"{s.score:.3f}" for s in probe.scores)] for probe in tried]
    key = study.plan.span.key if study.plan.span else ""
    return Rows([key, "games", *study.plan.scenario.alliances], rows)


def forfeited(study: Study) -> Rows:
    rows = [[each.agent, each.kind, each.part, f"{each.games:,}"] for each in forfeits(study)]
    return Rows(["forfeited by", "fault", "in the", "games"], rows, names=3)


def unit_types(study: Study) -> Rows:
    rows = [[kind, *_unit_row(figures)] for kind, figures in study.anatomy.by_type().items()]
    return Rows(["type", *UNIT_HEADINGS], rows)


def units_by_side(study: Study) -> Rows:
    rows = [[*key, *_unit_row(figures)] for key, figures in study.anatomy.by_side_and_type().items()]
    return Rows(["side", "type", *UNIT_HEADINGS], rows, names=2)


def _unit_row(unit: UnitFigures) -> list[str]:
    formats = (".1f", ".0%", ".0f", ".0f", ".2f", ".2f", ".0f", ".0%")
    return list(map(format, unit, formats))


def _by_alliance(study: Study, lead: Sequence[object], *columns: Sequence[object]) -> list[list[object]]:
    """A row for each, with the `lead` in the first. Of two, the second's would only mirror it."""
    names = study.plan.scenario.alliances
    rows = list(zip(names, *columns, strict=True))[: 1 if len(names) == 2 else None]
    return [[*([""] * len(lead) if index else lead), *row] for index, row in enumerate(rows)]
