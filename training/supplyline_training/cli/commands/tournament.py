"""`supplyline tournament`."""

from typing import Annotated, Any

import typer

from supplyline import load_scenario
from supplyline.internal import suggestion

from ...errors import UsageError
from ...evaluation.reports.tables import counted
from ...evaluation.runner import RunnerSettings
from ...evaluation.runner.ledger.settings import TURN_SECONDS
from ...evaluation.statistics.sequential import ERROR_RATE, MARGIN_ELO
from ...evaluation.tournament import tables
from ...evaluation.tournament.plan import Sequential, TournamentPlan
from ...evaluation.tournament.report import write_tournament_report
from ...evaluation.tournament.rounds import play_all, play_until_decided
from ...evaluation.tournament.standings import Standings
from ...portable import rules_version
from ..common import MOST_GAMES, AsJson, ScenarioName, Sets, show, table
from ..running import Cluster, Out, Resume, TurnSeconds, Workers, running
from ..seeds import Seed, chosen_seed
from ..values import parse_overrides

GAMES = 100
SEQUENTIAL_GAMES = 10_000
WIDEST_MARGIN = 800


def tournament(
    scenario: ScenarioName,
    agents: Annotated[
        list[str],
        typer.Argument(
            help="Two or more: a built-in name, a run, a checkpoint, module:Class or file.py:Class."
        ),
    ],
    out: Out = None,
    games: Annotated[
        int | None,
        typer.Option(
            min=1,
            max=MOST_GAMES,
            help=f"For each pair. Default: {GAMES}, or with --sequential up to {SEQUENTIAL_GAMES:,}.",
        ),
    ] = None,
    seed: Seed = None,
    gauntlet: Annotated[
        bool, typer.Option("--gauntlet", help="Play only the first agent against the rest.")
    ] = False,
    sequential: Annotated[
        bool,
        typer.Option("--sequential", help="A gauntlet that stops once it can say if the first is better."),
    ] = False,
    margin: Annotated[
        float | None,
        typer.Option(metavar="ELO", help=f"The least gain for it to find. Default: {MARGIN_ELO:g}."),
    ] = None,
    error_rate: Annotated[
        float | None, typer.Option(help=f"Its chance of each wrong answer. Default: {ERROR_RATE:g}.")
    ] = None,
    series: Annotated[
        int, typer.Option(min=1, max=MOST_GAMES, help="Games in a row for which an agent keeps its memory.")
    ] = 1,
    anchor: Annotated[
        str | None, typer.Option(metavar="AGENT", help="The agent rated 0. Default: the first.")
    ] = None,
    turn_seconds: TurnSeconds = TURN_SECONDS,
    workers: Workers = None,
    cluster: Cluster = None,
    resume: Resume = False,
    sets: Sets = None,
    as_json: AsJson = False,
) -> None:
    """Rate agents by playing them against each other, and write a report."""
    loaded, test = load_scenario(scenario, parse_overrides(sets)), _test(sequential, margin, error_rate)
    seed = chosen_seed(seed, agents, out if resume else None)
    plan = TournamentPlan(
        loaded, tuple(agents), games or series, seed, series, gauntlet, test, _anchor(anchor, agents)
    )
    if games is None:
        plan = plan.with_about(SEQUENTIAL_GAMES if test else GAMES)
    settings = RunnerSettings("tournament", loaded, agents, _options(plan), series, turn_seconds)
    with running(settings, out, resume, workers, cluster) as runner:
        meetings, trials = play_until_decided(runner, plan) if test else (play_all(runner, plan), {})
        standings = Standings(plan, meetings, trials)
        report = write_tournament_report(runner, standings)
    about = {"seed": seed, "rules_version": rules_version(), "out": str(runner.folder), "report": str(report)}
    notes = tables.verdicts(standings) + tables.warnings(standings)
    show(
        as_json,
        standings.as_json() | about,
        f"{counted(standings.games, 'game')} of {loaded.name}\n",
        table(*tables.ratings_table(standings)[:2]),
        "",
        table(*tables.pairs_table(standings)[:2]),
        "\n".join(["", *notes, f"report: {report}"]),
    )


def _test(sequential: bool, margin: float | None, error_rate: float | None) -> Sequential | None:
    if not sequential:
        if (margin, error_rate) != (None, None):
            raise UsageError("--margin and --error-rate are for --sequential")
        return None
    test = Sequential(
        MARGIN_ELO if margin is None else margin, ERROR_RATE if error_rate is None else error_rate
    )
    if not 0 < test.margin_elo <= WIDEST_MARGIN:
        raise UsageError(f"--margin must be more than 0 and at most {WIDEST_MARGIN}, not {margin:g}")
    if not 0 < test.error_rate < 0.5:
        raise UsageError(f"--error-rate must lie between 0 and 0.5, not {error_rate:g}")
    return test


def _anchor(name: str | None, agents: list[str]) -> int:
    if name is not None and name not in agents:
        raise UsageError(f"--anchor {name} is not one of the agents{suggestion(name, agents)}")
    return 0 if name is None else agents.index(name)


def _options(plan: TournamentPlan) -> dict[str, Any]:
    margin, error_rate = plan.sequential or (None, None)
    return {
        "--games": plan.games,
        "--seed": plan.seed,
        "--gauntlet": plan.gauntlet,
        "--sequential": plan.sequential is not None,
        "--margin": margin,
        "--error-rate": error_rate,
        "--anchor": plan.agents[plan.anchor],
    }
