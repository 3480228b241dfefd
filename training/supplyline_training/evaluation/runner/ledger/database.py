"""The SQLite file under a ledger: its format, and its failures put into words."""

import contextlib
import sqlite3
import urllib.parse
from collections.abc import Iterator
from pathlib import Path

from supplyline.internal import unknown_version

from ....errors import UsageError

FORMAT = 1
APPLICATION = int.from_bytes(b"SPLY")
SCHEMA = Path(__file__).with_name("ledger.sql")
BUSY_SECONDS = 60  # to wait for a write to end
READER_SECONDS = 0.5  # to wait for a reader, before going on without it
AHEAD = "-ahead"  # ends the name of the copy that a run writes to meanwhile

_NO_ROOM = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN)


class Database:
    """It keeps SQLite's rollback journal: unlike a write-ahead log, that works on a shared file system.

    With that journal, a reader can keep a writer out for ever. The writer then goes on in a copy, which is
    the ledger for as long as it exists, and is written back once the reader has let go.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self._ahead = path.with_name(path.name + AHEAD)
        with self._reporting():
            self._open()

    def close(self) -> None:
        self._connection.close()

    @contextlib.contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """For reading."""
        with self._reporting(), self._connection:
            self._connection.execute("BEGIN")
            yield self._connection

    @contextlib.contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """Whenever the process or the disk gives out, all of it has been written or none."""
        with self._reporting():
            self._catch_up()
            if not self._is_ahead and not _lock(self._connection, READER_SECONDS):
                self._go_ahead()
            with self._connection:
                if self._is_ahead:
                    self._connection.execute("BEGIN EXCLUSIVE")
                yield self._connection

    def finish_writing(self) -> None:
        """Close it, as one file. A reader that still holds the old one keeps that to itself."""
        with contextlib.suppress(sqlite3.Error):  # the copy is whole, whatever went wrong
            self._catch_up()
        self.close()
        if self._is_ahead and not self.path.with_name(f"{self.path.name}-journal").exists():
            with contextlib.suppress(PermissionError):  # Windows replaces no file that is open
                self._ahead.replace(self.path)

    def is_blank(self) -> bool:
        """True if its making was cut short. Anything else but a ledger of this format is refused."""
        with self.transaction() as sql:
            (tables,) = sql.execute("SELECT count(*) FROM sqlite_master").fetchone()
            marks = sql.execute("SELECT * FROM pragma_application_id, pragma_user_version").fetchone()
        if tables and marks[0] != APPLICATION:
            raise UsageError(f"{self.path} is not a Supplyline ledger")
        if tables and marks[1] != FORMAT:
            raise UsageError(unknown_version(self.path, "format", marks[1], FORMAT))
        return not tables

    def create(self, record: str) -> None:
        with self.writing() as sql:
            for statement in SCHEMA.read_text().split(";"):
                sql.execute(statement)
            sql.execute(f"PRAGMA application_id = {APPLICATION}")
            sql.execute(f"PRAGMA user_version = {FORMAT}")
            sql.execute("INSERT INTO run VALUES (?)", [record])

    def _open(self) -> None:
        try:
            address = f"file:{urllib.parse.quote(bytes(self._ahead))}?mode=rw"  # which never makes a file
            self._connection = sqlite3.connect(address, BUSY_SECONDS, isolation_level=None, uri=True)
            self._is_ahead = True
        except sqlite3.OperationalError:
            self._connection = sqlite3.connect(self.path, BUSY_SECONDS, isolation_level=None)
            self._is_ahead = False

    def _go_ahead(self) -> None:
        partial = self.path.with_name(f".{self._ahead.name}.partial")
        partial.unlink(missing_ok=True)
        self._connection.execute("VACUUM INTO ?", [str(partial.absolute())])
        partial.replace(self._ahead)
        self.close()
        self._open()

    def _catch_up(self) -> None:
        """Write the copy back, if there is one and the reader has let go."""
        if not self._is_ahead:
            return
        with contextlib.closing(sqlite3.connect(self.path, isolation_level=None)) as ledger:
            if not _lock(ledger, 0):
                return
            ledger.execute("PRAGMA locking_mode = EXCLUSIVE")  # keeps the lock, so no reader gets in between
            ledger.commit()
            self._connection.backup(ledger)
        self.close()
        with contextlib.suppress(PermissionError):  # Windows deletes no file that is open
            self._ahead.unlink()
        self._open()

    @contextlib.contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            has_no_room = getattr(error, "sqlite_errorcode", 0) & 0xFF in _NO_ROOM
            hint = "; is the disk full?" if has_no_room else ""
            raise UsageError(f"cannot use the ledger {self.path}: {error}{hint}") from None


def _lock(connection: sqlite3.Connection, seconds: float) -> bool:
    """Begin a transaction that nobody can hold up, unless somebody does for so long."""
    connection.execute(f"PRAGMA busy_timeout = {1000 * seconds:.0f}")
    try:
        connection.execute("BEGIN EXCLUSIVE")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY:
            raise
    connection.execute(f"PRAGMA busy_timeout = {1000 * BUSY_SECONDS}")
    return connection.in_transaction
