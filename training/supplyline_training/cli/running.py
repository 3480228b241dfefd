"""What the commands that keep a ledger share: their options, and running under a progress bar."""

import contextlib
import signal
import threading
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer
from rich.progress import Progress

from supplyline_agents import AgentError

from ..errors import UsageError
from ..evaluation.runner import Runner, RunnerSettings
from ..evaluation.runner.ledger.export import CSV, export_csv
from .common import INTERRUPTED, describe, progress_bar, quoted, tell
from .folders import run_folder

Out = Annotated[
    Path | None, typer.Option(metavar="DIR", help="For the ledger and report. Default: a new folder in runs.")
]
Workers = Annotated[int | None, typer.Option(min=1, help="Processes to play on. Default: one for each core.")]
Cluster = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Play on the workers of this Dask scheduler instead.")
]
Resume = Annotated[bool, typer.Option("--resume", help="Go on with the run in --out.")]
TurnSeconds = Annotated[float, typer.Option(help="The time that a user's agent has for each call of act.")]


@contextlib.contextmanager
def running(
    settings: RunnerSettings,
    out: Path | None,
    resume: bool,
    workers: int | None,
    cluster: str | None,
    bar: Progress | None = None,
) -> Iterator[Runner]:
    """Exports the games at the end. If the run is cut short, this says how to go on with it."""
    if resume and out is None:
        raise UsageError("--resume needs --out, the folder of the run")
    if workers is not None and cluster is not None:
        raise UsageError("--workers counts processes on this machine, so it cannot be used with --cluster")
    bar = bar or progress_bar()
    with run_folder(out, settings.command) as folder, bar, _stopping_on_sigterm():
        task = bar.add_task("playing", total=None)

        def show_progress(finished: int, asked: int) -> None:
            bar.update(task, completed=finished, total=asked, description=f"{finished:,} of {asked:,} games")

        opened = Runner(
            folder, settings, resume=resume, workers=workers, cluster=cluster, on_progress=show_progress
        )
        with opened as runner, _saying_how_to_resume(folder):
            yield runner
            export_csv(runner.ledger, folder / CSV)


@contextlib.contextmanager
def put_away(bar: Progress) -> Iterator[None]:
    """Two bars at once would draw over each other."""
    bar.stop()
    yield
    bar.start()


@contextlib.contextmanager
def _saying_how_to_resume(folder: Path) -> Iterator[None]:
    options = quoted("--out", folder, "--resume")
    advice = f"The games so far are kept. To go on, repeat the command with {options}"
    try:
        yield
    except KeyboardInterrupt:
        tell(f"stopped. {advice}")
        raise typer.Exit(INTERRUPTED) from None
    except (AgentError, UsageError, OSError) as error:
        raise UsageError(f"{describe(error)}\n{advice}") from None


@contextlib.contextmanager
def _stopping_on_sigterm() -> Iterator[None]:
    """A job scheduler's request to stop is taken as Ctrl-C."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, before)
