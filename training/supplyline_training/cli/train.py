"""`supplyline train`."""

import contextlib
import itertools
import math
from pathlib import Path
from typing import Annotated

import typer

from ..errors import UsageError
from ..learning.settings import Budget
from .common import INTERRUPTED, AsJson, Sets, agents_print_to_stderr, parse_overrides, show, table
from .play import SCORE_HEADING, play_with_progress

DEFAULT_MINUTES = 10
YARDSTICK = "greedy"


def train(
    scenario: Annotated[
        str | None, typer.Argument(help="A bundled scenario's name, or a TOML file.", show_default="skirmish")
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
            "--opponent", help="Train against this agent. May be repeated.", show_default="the scripted ones"
        ),
    ] = None,
    teacher: Annotated[
        str | None, typer.Option(help="The agent to imitate first, or 'none'.", show_default="encircler")
    ] = None,
    device: Annotated[
        str, typer.Option(help="cpu, cuda, cuda:1 and so on; auto takes CUDA if it is there.")
    ] = "auto",
    checkpoint_seconds: Annotated[float, typer.Option(min=0, help="Time between checkpoints.")] = 30,
    test_games: Annotated[int, typer.Option(min=0, help=f"Games against {YARDSTICK} at the end.")] = 400,
    sets: Sets = None,
    as_json: AsJson = False,
) -> None:
    """Train an agent with PPO, then test it on maps that it has not seen. Ctrl-C saves and stops."""
    if resume and out is None:
        raise UsageError("--resume needs --out, to say which run")
    budget = _budget(minutes, steps, resume)
    # Imported here, so that other commands do not wait for PyTorch.
    from ..learning import runs
    from ..learning.trainer import curve_path
    from .monitor import train_with_progress

    wishes = runs.Wishes(scenario, parse_overrides(sets), seed, opponents, teacher)
    out = out or _fresh_folder()
    with (
        agents_print_to_stderr(),
        contextlib.closing(runs.open_run(out, wishes, budget, resume, device)) as trainer,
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
    loaded = trainer.folder.scenario()
    score = play_with_progress(
        loaded, [str(trainer.checkpoint), *[YARDSTICK] * (len(loaded.sides) - 1)], test_games
    ).of_agent(0)
    result |= {"opponent": YARDSTICK, "games": test_games, **score._asdict()}
    show(
        as_json,
        result,
        saved + "\n",
        table(["against", "games", SCORE_HEADING], [(YARDSTICK, test_games, score)]),
    )


def _budget(minutes: float | None, steps: int | None, resume: bool) -> Budget | None:
    """None leaves a resumed run its own."""
    if minutes is not None and not 0 < minutes < math.inf:
        raise UsageError(f"--minutes must be more than 0, not {minutes:g}")
    if minutes is None and steps is None:
        return None if resume else Budget(seconds=60 * DEFAULT_MINUTES)
    return Budget(seconds=minutes and 60 * minutes, steps=steps)


def _fresh_folder() -> Path:
    return next(path for number in itertools.count(1) if not (path := Path("runs", f"run-{number}")).exists())
