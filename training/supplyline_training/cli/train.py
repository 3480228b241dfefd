"""`supplyline train`."""

import contextlib
import itertools
import math
from pathlib import Path
from typing import Annotated, Any

import typer

from supplyline import Scenario

from ..errors import UsageError
from ..evaluation.scores import Score
from ..learning.settings import Budget
from .common import INTERRUPTED, AsJson, Sets, agents_print_to_stderr, show, table
from .play import SCORE_HEADING, play_with_progress
from .running import Cluster
from .values import parse_overrides

DEFAULT_MINUTES = 10
YARDSTICK = "greedy"


def train(
    scenario: Annotated[
        str | None, typer.Argument(help="A bundled scenario's name, or a TOML file.", show_default="skirmish")
    ] = None,
    config: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="Settings for the run: a TOML file, league or counter."),
    ] = None,
    out: Annotated[
        Path | None, typer.Option(help="The run's folder.", show_default="a new one in runs/")
    ] = None,
    minutes: Annotated[
        float | None,
        typer.Option(help="Train for this long.", show_default=f"{DEFAULT_MINUTES}, without --steps"),
    ] = None,
    steps: Annotated[int | None, typer.Option(min=1, help="Train for this many turns of play.")] = None,
    seed: Annotated[int | None, typer.Option(min=0, show_default="0")] = None,
    resume: Annotated[
        bool,
        typer.Option(
            "--resume", help="Finish the run in --out, or with --minutes or --steps train that much more."
        ),
    ] = False,
    opponents: Annotated[
        list[str] | None,
        typer.Option(
            "--opponent", help="Train against this agent alone. May be repeated.", show_default="a league"
        ),
    ] = None,
    teacher: Annotated[
        str | None, typer.Option(help="The agent to imitate first, or 'none'.", show_default="encircler")
    ] = None,
    start_from: Annotated[
        str | None, typer.Option(metavar="AGENT", help="Start from the weights of this trained agent.")
    ] = None,
    device: Annotated[
        str, typer.Option(help="cpu, cuda, cuda:1 and so on; auto takes CUDA if it is there.")
    ] = "auto",
    workers: Annotated[
        int | None, typer.Option(min=1, max=1024, help="Threads that play games.", show_default="the cores")
    ] = None,
    cluster: Cluster = None,
    checkpoint_seconds: Annotated[float, typer.Option(min=0, help="Time between checkpoints.")] = 60,
    test_games: Annotated[int, typer.Option(min=0, help=f"Games against {YARDSTICK} at the end.")] = 400,
    sets: Sets = None,
    as_json: AsJson = False,
) -> None:
    """Train an agent in a league, then test it on maps that it has not seen. Ctrl-C saves and stops."""
    if resume and out is None:
        raise UsageError("--resume needs --out, to say which run")
    budget = _budget(minutes, steps)
    # Imported here, so that other commands do not wait for PyTorch.
    from ..learning import runs
    from ..learning.config import read_config
    from ..learning.trainer import curve_path
    from .monitor import train_with_progress

    stated, stated_budget = ({}, None) if config is None else read_config(config)
    if not resume:  # a resumed run has its own budget, and any other would be added to it
        budget = budget or stated_budget or Budget(seconds=60 * DEFAULT_MINUTES)
    stages = scenario and [{"scenario": scenario}]
    asked = {"scenarios": stages, "seed": seed, "teacher": teacher, "start_from": start_from}
    stated = _with_options(stated, asked, opponents)
    wishes = runs.Wishes(stated, parse_overrides(sets), config or "the settings")
    hardware = runs.Hardware(device, workers, cluster)
    out = out or _fresh_folder()
    with (
        agents_print_to_stderr(),
        contextlib.closing(runs.open_run(out, wishes, budget, resume, hardware)) as trainer,
    ):
        finished = train_with_progress(trainer, checkpoint_seconds)
    result = {
        "steps": trainer.steps,
        "checkpoint": str(trainer.checkpoint),
        "run": str(out),
        "seconds": trainer.seconds,
    }
    saved = f"{trainer.steps:,} steps in {trainer.seconds / 60:.1f} minutes\ncheckpoint: {trainer.checkpoint}"
    saved += f"\nlearning curve: {curve_path(out)}"
    if not finished:
        show(as_json, result, f"Stopped after {saved}\nTo go on: supplyline train --out {out} --resume")
        raise typer.Exit(INTERRUPTED)
    if not test_games:
        return show(as_json, result, saved)
    first = trainer.settings.scenarios[0]
    score = _test_score(trainer.folder.scenario(first.label), first.side, str(trainer.checkpoint), test_games)
    result |= {"opponent": YARDSTICK, "games": test_games, **score._asdict()}
    show(
        as_json,
        result,
        saved + "\n",
        table(["against", "games", SCORE_HEADING], [(YARDSTICK, test_games, score)]),
    )


def _with_options(
    stated: dict[str, Any], asked: dict[str, Any], opponents: list[str] | None
) -> dict[str, Any]:
    stated = stated | {key: value for key, value in asked.items() if value is not None}
    if opponents:
        stated |= {"opponents": opponents, "self_play": 0, "snapshots": 0}
        stages = stated.get("scenarios")
        for stage in stages if isinstance(stages, list) else ():
            if isinstance(stage, dict):  # anything else is refused later
                stage.pop("opponents", None)
    return stated


def _test_score(scenario: Scenario, side: str | None, agent: str, games: int) -> Score:
    """From every seat, unless it has trained in only one."""
    seat = 0 if side is None else scenario.side_index(side)
    lineup = [agent if index == seat else YARDSTICK for index in range(len(scenario.sides))]
    return play_with_progress(scenario, lineup, games, fixed_seats=side is not None).of_agent(seat)


def _budget(minutes: float | None, steps: int | None) -> Budget | None:
    if minutes is not None and not 0 < 60 * minutes < math.inf:
        raise UsageError(f"--minutes must be more than 0, not {minutes:g}")
    if minutes is None and steps is None:
        return None
    return Budget(seconds=minutes and 60 * minutes, steps=steps)


def _fresh_folder() -> Path:
    return next(path for number in itertools.count(1) if not (path := Path("runs", f"run-{number}")).exists())
