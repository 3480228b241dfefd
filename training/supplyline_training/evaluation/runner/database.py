"""The SQLite file under a ledger: its format, and its failures put into words."""

import contextlib
import sqlite3
from collections.abc import Iterator
from pathlib import Path

from ...errors import UsageError

FORMAT = 1
APPLICATION = int.from_bytes(b"SPLY")
SCHEMA = Path(__file__).with_name("ledger.sql")
BUSY_SECONDS = 60  # to wait for someone who is reading it

_NO_ROOM = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN)


class Database:
    """It keeps SQLite's rollback journal: unlike a write-ahead log, that works on a shared file system."""

    def __init__(self, path: Path) -> None:
        self.path = path
        with self._reporting():
            self._connection = sqlite3.connect(path, BUSY_SECONDS, isolation_level=None)

    def close(self) -> None:
        self._connection.close()

    @contextlib.contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """Whenever the process or the disk gives out, all of it has been written or none."""
        with self._reporting(), self._connection:
            self._connection.execute("BEGIN")
            yield self._connection

    def is_blank(self) -> bool:
        """True if its making was cut short. Anything else but a ledger of this format is refused."""
        with self.transaction() as sql:
            (tables,) = sql.execute("SELECT count(*) FROM sqlite_master").fetchone()
            marks = sql.execute("SELECT * FROM pragma_application_id, pragma_user_version").fetchone()
        if tables and marks[0] != APPLICATION:
            raise UsageError(f"{self.path} is not a Supplyline ledger")
        if tables and marks[1] != FORMAT:
            raise UsageError(f"{self.path} has format {marks[1]}; this Supplyline reads format {FORMAT}")
        return not tables

    def create(self, record: str) -> None:
        with self.transaction() as sql:
            for statement in SCHEMA.read_text().split(";"):
                sql.execute(statement)
            sql.execute(f"PRAGMA application_id = {APPLICATION}")
            sql.execute(f"PRAGMA user_version = {FORMAT}")
            sql.execute("INSERT INTO run VALUES (?)", [record])

    @contextlib.contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            has_no_room = getattr(error, "sqlite_errorcode", 0) & 0xFF in _NO_ROOM
            hint = "; is the disk full?" if has_no_room else ""
            raise UsageError(f"cannot use the ledger {self.path}: {error}{hint}") from None
