"""A run's folder, which one process at a time may hold."""

import contextlib
from collections.abc import Iterator
from pathlib import Path

import filelock

from ....errors import UsageError
from .database import Database
from .ledger import LEDGER, Ledger
from .settings import StoredSettings

MOST_CHANGES_NAMED = 8


def earlier_record(folder: Path, resume: bool) -> StoredSettings | None:
    """The settings of the run to go on with, or None to start one. Refuses a folder that suits neither."""
    if folder.exists() and not folder.is_dir():
        raise UsageError(f"{folder} is not a folder; choose another --out")
    has_ledger = (folder / LEDGER).is_file()
    is_used = folder.exists() and any(not entry.name.startswith(".") for entry in folder.iterdir())
    if is_used and not resume:
        advice = "add --resume to go on with that run, or " * has_ledger
        raise UsageError(f"{folder} already exists; {advice}choose another --out")
    if not has_ledger:
        # An empty folder is all that is left of a run that was killed as it began.
        if resume and (is_used or not folder.exists()):
            raise UsageError(f"there is no run to resume in {folder}: it has no {LEDGER}")
        return None
    with contextlib.closing(Database(folder / LEDGER)) as database:
        if database.is_blank():
            return None
    with contextlib.closing(Ledger(folder)) as ledger:
        ledger.record.check_playable(folder, "it cannot be resumed; choose another --out for new games")
        return ledger.record


@contextlib.contextmanager
def claim_folder(folder: Path, record: StoredSettings, resume: bool) -> Iterator[Ledger]:
    """The system releases the lock if the process is killed."""
    folder.mkdir(parents=True, exist_ok=True)
    try:
        held = filelock.FileLock(folder / ".lock", blocking=False).acquire()
    except filelock.Timeout:
        raise UsageError(f"{folder} is in use by another run") from None
    with held:
        # Read again, since another run may have come and gone while the agents were loading.
        if earlier := earlier_record(folder, resume):
            _refuse_changes(folder, record.changes_since(earlier))
        else:
            with contextlib.closing(Database(folder / LEDGER)) as database:
                database.create(record.model_dump_json())
        ledger = Ledger(folder)
        try:
            yield ledger
        finally:
            ledger.finish_writing()


def _refuse_changes(folder: Path, changes: list[str]) -> None:
    if len(changes) > MOST_CHANGES_NAMED:
        changes = [*changes[:MOST_CHANGES_NAMED], f"and {len(changes) - MOST_CHANGES_NAMED:,} more"]
    if changes:
        raise UsageError(
            f"cannot resume {folder} with other settings: {'; '.join(changes)}. "
            "Only --workers and --cluster may change"
        )
