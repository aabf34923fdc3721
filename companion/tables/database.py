"""The database file: opening, upgrading and copying it, and one user of it at a time."""

import json
import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path, PurePath
from typing import Any

import platformdirs

from companion.core.refusals import Missing, NotSaved, Refusal
from companion.core.text import _
from companion.tables.schema import VERSION, upgrade_from

DATABASE = "companion.sqlite3"
_TOUCH = f"PRAGMA user_version = {VERSION}"  # a write that changes nothing


class CannotOpen(Exception):
    """The data folder cannot be used. The message is one line for the terminal."""


class Damaged(Refusal):
    """What is stored for one table cannot be read."""


class Database:
    def __init__(self, folder: Path) -> None:
        self._lock = threading.Lock()
        self._write_failed = False
        path = folder / DATABASE
        with _explaining(f"Cannot use the data folder {folder}"), ExitStack() as opened:
            folder.mkdir(parents=True, exist_ok=True)
            _refuse_newer(path)
            opened.enter_context(closing(_claim(folder)))
            self._db = opened.enter_context(closing(_connect(path)))
            self._prepare(path)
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

    def _prepare(self, path: Path) -> None:
        version = _known_version(self._db, path)
        if version < VERSION:
            self._upgrade(path, version)
            return
        try:
            self._db.execute(_TOUCH)  # Finds a read-only file now, and not at the first tap.
        except sqlite3.Error as error:
            if not _is_full(error):
                raise
            self._write_failed = True

    def _upgrade(self, path: Path, version: int) -> None:
        try:
            if version:
                with _copy(self._db, path.with_stem(f"{path.stem}-version-{version}")):
                    pass
            self._db.executescript(upgrade_from(version))
        except sqlite3.Error as error:
            if version and _is_full(error):
                raise CannotOpen(
                    f"{path} needs an upgrade, and the disk has no room to keep a copy of it"
                    f" ({error}). Nothing is lost: make room, and start again."
                ) from None
            raise


def data_folder(given: Path | str | None) -> Path:
    if given:
        return Path(given).expanduser()
    return platformdirs.user_data_path("companion", appauthor=False)


def back_up(folder: Path, target: Path) -> int:
    """Copies a database that may be in use, checks the copy, and counts its tables."""
    path = folder / DATABASE
    with _explaining(f"Cannot back up {path} to {target}"):
        if not path.exists():
            raise CannotOpen(f"There is no database in {folder}.")
        if target.is_dir():
            example = target / "cards.sqlite3"
            raise CannotOpen(f"{target} is a folder. Name the file to write, such as {example}")
        if target.resolve().parent == folder.resolve() and target.name.startswith(DATABASE):
            raise CannotOpen(f"{target} belongs to the database itself. Choose another name.")
        source = sqlite3.connect(file_uri(path.resolve(), "mode=rw"), uri=True)
        with closing(source), _copy(source, target) as copy:
            [(verdict,)] = copy.execute("PRAGMA integrity_check(1)")
            if verdict != "ok":
                raise CannotOpen(f"{path} is damaged: {verdict.splitlines()[-1]}")
            [(count,)] = copy.execute("SELECT count(*) FROM tables")
    return int(count)


def file_uri(path: PurePath, query: str) -> str:
    """SQLite takes no host in a URI, so the host of a Windows share stays in the path."""
    uri = path.as_uri()
    return f"{uri if uri.startswith('file:///') else uri.replace('//', '////', 1)}?{query}"


@contextmanager
def _copy(source: sqlite3.Connection, target: Path) -> Iterator[sqlite3.Connection]:
    """The copy takes its name only when it is whole, and the block has found no fault in it."""
    source.execute("PRAGMA user_version")  # If it is locked, this gives up; `backup` never would.
    partial = target.with_name(f"{target.name}.partial")
    partial.unlink(missing_ok=True)
    partial.touch(0o600)
    try:
        with closing(sqlite3.connect(partial)) as copy:
            copy.execute("PRAGMA journal_mode = OFF")
            source.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")  # One file, with no log beside it.
            yield copy
        with partial.open("r+b") as file:
            os.fsync(file.fileno())
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


@contextmanager
def _explaining(failure: str) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        reason = error.strerror if isinstance(error, OSError) else error
        raise CannotOpen(f"{failure}: {reason}.") from None


def _connect(path: Path, locking: str = "NORMAL") -> sqlite3.Connection:
    db = sqlite3.connect(path, check_same_thread=False)
    db.text_factory = lambda data: data.decode(errors="replace")
    try:
        db.execute(f"PRAGMA locking_mode = {locking}")
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("PRAGMA synchronous = FULL")
        db.execute("PRAGMA fullfsync = ON")  # macOS flushes the drive only when asked.
        db.execute("PRAGMA foreign_keys = ON")
    except sqlite3.Error as error:
        db.close()
        if locking == "NORMAL" and _is_full(error):
            # Sharing the database takes a file of its own, for which there is no room.
            return _connect(path, "EXCLUSIVE")
        raise
    return db


def _is_full(error: sqlite3.Error) -> bool:
    return error.sqlite_errorcode & 0xFF in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR)


def _known_version(db: sqlite3.Connection, path: Path) -> int:
    [(version,)] = db.execute("PRAGMA user_version")
    if version > VERSION:
        raise CannotOpen(f"{path} is from a newer version of Companion. Update to open it.")
    return int(version)


def _refuse_newer(path: Path) -> None:
    """Before anything in the folder is touched."""
    if not path.exists():
        return
    # Either way nothing is written; "immutable" would overlook a write-ahead log.
    mode = "mode=ro" if path.with_name(f"{path.name}-wal").exists() else "immutable=1"
    try:
        with closing(sqlite3.connect(file_uri(path.resolve(), mode), uri=True)) as db:
            _known_version(db, path)
    except sqlite3.Error as error:
        if not _is_full(error):
            raise


def _claim(folder: Path) -> sqlite3.Connection:
    """SQLite's own file lock works on every system, and ends with the process."""
    lock = sqlite3.connect(folder / "companion.lock", timeout=0, check_same_thread=False)
    try:
        lock.execute("PRAGMA journal_mode = OFF")
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        lock.close()
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise CannotOpen(f"Another Companion is already running on {folder}.") from None
        raise
    return lock
