"""The open database: upgrading it, its transactions, and one user of it at a time."""

import json
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any

from companion.core.refusals import Missing, NotSaved, Refusal
from companion.core.text import _
from companion.tables import database_file
from companion.tables.database_file import DATABASE, LOCK, CannotOpen, explaining
from companion.tables.schema import VERSION, upgrade_from

_TOUCH = f"PRAGMA user_version = {VERSION}"  # a write that changes nothing
_SETTINGS = """
    PRAGMA journal_mode = DELETE;  -- After each commit, the one file holds everything.
    PRAGMA synchronous = EXTRA;    -- Or a power cut could bring the deleted journal back.
    PRAGMA fullfsync = ON;         -- macOS flushes the drive only when asked.
    PRAGMA foreign_keys = ON;
"""


class Damaged(Refusal):
    """What is stored for one table cannot be read."""


class Database:
    def __init__(self, folder: Path) -> None:
        self._lock = threading.Lock()
        self._write_failed = False
        path = folder / DATABASE
        with explaining(f"Cannot use the data folder {folder}"), ExitStack() as opened:
            folder.mkdir(parents=True, exist_ok=True)
            opened.enter_context(closing(_claim(folder)))
            self.version_found = version = _inspect(path) if path.exists() else 0
            self._db = sqlite3.connect(path, timeout=30, check_same_thread=False)
            opened.enter_context(closing(self._db))
            self._prepare(path, version)
            self._opened = opened.pop_all()

    def close(self) -> None:
        with self._lock:
            self._opened.close()

    def check(self) -> None:
        """Refuses if the database cannot be read, or if a write has failed and still would."""
        self.rows("count(*) AS n", "FROM tables")
        if self._write_failed:
            with self.writing() as db:
                db.execute(_TOUCH)
            self._write_failed = False

    def rows(self, columns: str, source: str, *values: object) -> list[list[Any]]:
        """Fetched as one value: row by row, a busy thread elsewhere would delay each of them."""
        names = ", ".join(column.split()[-1] for column in columns.split(","))
        query = f"SELECT json_group_array(json_array({names})) FROM (SELECT {columns} {source})"
        try:
            with self._lock:
                [(found,)] = self._db.execute(query, values)
        except sqlite3.Error as error:
            reason = _("The database cannot be read: %(reason)s.", reason=str(error))
            raise Damaged(reason) from error
        rows: list[list[Any]] = json.loads(found)
        return rows

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """One transaction, which is on disk when the block ends."""
        try:
            with self._lock, self._db:
                changes = self._db.total_changes
                yield self._db
                wrote = self._db.total_changes > changes
        except sqlite3.Error as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_CONSTRAINT_FOREIGNKEY:
                raise Missing(_("This has just been deleted.")) from None
            self._write_failed = True
            raise NotSaved(
                _(
                    "Not saved: the server's disk is full or cannot be written (%(reason)s).",
                    reason=str(error),
                )
            ) from error
        if wrote:
            self._write_failed = False

    def _prepare(self, path: Path, version: int) -> None:
        self._db.text_factory = lambda data: data.decode(errors="replace")
        try:
            self._db.executescript(_SETTINGS)
            if 0 < version < VERSION:
                database_file.copy(self._db, path.with_stem(f"{path.stem}-version-{version}"))
            # With nothing to upgrade, this finds a read-only file now, and not at the first tap.
            self._db.executescript(upgrade_from(version))
        except sqlite3.Error as error:
            if not (version and _is_full(error)):
                raise
            if version < VERSION:
                raise _no_room(path, error) from None
            self._db.rollback()
            self._write_failed = True


def _inspect(path: Path) -> int:
    """Gives the version of a database that is sound."""
    try:
        with closing(database_file.open_sound(path)) as db:
            [(version,)] = db.execute("PRAGMA user_version")
            if version > VERSION:
                raise CannotOpen(f"{path} is from a newer version of Companion. Update to open it.")
            database_file.check(db, path)
    except sqlite3.Error as error:
        raise _no_room(path, error) if _is_full(error) else error from None
    return int(version)


def _is_full(error: sqlite3.Error) -> bool:
    return error.sqlite_errorcode & 0xFF in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR)


def _no_room(path: Path, error: sqlite3.Error) -> CannotOpen:
    return CannotOpen(
        f"The disk has no room to upgrade or open {path} ({error})."
        " Nothing is lost: make room, and start again."
    )


def _claim(folder: Path) -> sqlite3.Connection:
    """SQLite's own file lock works on every system. Windows frees it a moment after a kill."""
    lock = sqlite3.connect(folder / LOCK, timeout=2, check_same_thread=False)
    try:
        lock.execute("PRAGMA journal_mode = OFF")
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        lock.close()
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise CannotOpen(f"Another Companion is already running on {folder}.") from None
        raise
    return lock
