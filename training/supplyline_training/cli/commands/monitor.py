"""Watching a training run: its progress, and the signals that ask it to stop."""

import contextlib
import signal
import threading
from collections.abc import Iterator

from ...learning.run.curve import Point
from ...learning.trainer import Trainer
from ..common import progress_bar

REPORT_SECONDS = 20


def train_with_progress(trainer: Trainer, checkpoint_seconds: float) -> bool:
    """Return whether the run spent its whole budget, and was not asked to stop."""
    reported_at = -float("inf")
    with progress_bar() as bar, _stop_requests() as stop:
        bar.console.print(f"Training on {trainer.device} in {trainer.folder.path}")
        task = bar.add_task("starting", total=1)

        def go_on(point: Point) -> bool:
            nonlocal reported_at
            phase = "imitating" if point.imitating else "learning"
            bar.update(task, completed=trainer.spent, description=phase)
            shown = point.scores.get(trainer.settings.scenarios[0].label)
            if shown and (point.seconds - reported_at >= REPORT_SECONDS or trainer.spent >= 1):
                reported_at = point.seconds
                scores = "  ".join(f"{opponent} {score:.2f}" for opponent, score in shown.items())
                bar.console.print(
                    f"{point.seconds:4.0f} s {point.steps:>10,} steps  {phase:<9}  against {scores}"
                )
            return not stop.is_set()

        with contextlib.suppress(KeyboardInterrupt):
            trainer.train(checkpoint_seconds, go_on)
            return trainer.spent >= 1 and not stop.is_set()
    return False


@contextlib.contextmanager
def _stop_requests() -> Iterator[threading.Event]:
    """Ctrl-C or termination breaks off the iteration, which may be waiting for workers that never come.

    The event is for when the interrupt falls in code that swallows it, as Numba's compiler can.
    """
    stop = threading.Event()
    is_main = threading.current_thread() is threading.main_thread()
    usual = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM) if is_main}

    def restore() -> None:
        for number, handler in usual.items():
            signal.signal(number, handler)

    def request_stop(*_: object) -> None:
        stop.set()
        restore()
        raise KeyboardInterrupt

    for number in usual:
        signal.signal(number, request_stop)
    try:
        yield stop
    finally:
        restore()
