"""The database as a file: whether it is sound, and whole copies of it."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path, PurePath

import platformdirs

DATABASE = "companion.sqlite3"
LOCK = "companion.lock"
_HEADER = b"SQLite format 3\0"


class CannotOpen(Exception):
    """The data folder cannot be used. The message is one line for the terminal."""


def data_folder(given: Path | str | None) -> Path:
    if given:
        return Path(given).expanduser()
    return platformdirs.user_data_path("companion", appauthor=False)


def open_sound(path: Path) -> sqlite3.Connection:
    """For reading. SQLite would apply any log that lies beside the file, even another one's."""
    header, journal, wal = _header(path), Path(f"{path}-journal"), Path(f"{path}-wal")
    saved = journal.read_bytes().partition(_HEADER)[2] if journal.exists() else b""
    # The header counts the commits, and a journal holds the header from before its own.
    commits = int.from_bytes(header[8:12]) - int.from_bytes(saved[8:12])
    strays = {journal: saved and commits not in (0, 1), wal: header[2:3] != b"\2"}
    for log, stray in strays.items():
        if stray and log.exists() and _header(path) == header:  # A server may be writing.
            raise CannotOpen(f"{log} is left over from another database. Move it away.")
    mode = "ro" if wal.exists() else "rw"  # Closing would write an older version's log back.
    return sqlite3.connect(file_uri(path.resolve(), f"mode={mode}"), uri=True)


def check(db: sqlite3.Connection, path: Path) -> None:
    [(verdict,)] = db.execute("PRAGMA integrity_check(1)")
    if verdict != "ok":
        raise CannotOpen(f"{path} is damaged ({verdict.splitlines()[-1]}). Restore a backup.")


def back_up(folder: Path, target: Path) -> tuple[int, Path | None]:
    """Gives the number of tables, and where the backup that was in its place is kept."""
    path = folder / DATABASE
    with explaining(f"Cannot back up {path} to {target}"):
        if not path.exists():
            raise CannotOpen(f"There is no database in {folder}.")
        _check_target(target, folder)
        with closing(sqlite3.connect(":memory:")) as held:
            with closing(open_sound(path)) as source:
                source.execute("BEGIN")  # Unlike `backup`, a read gives up on a lasting lock.
                [(tables,)] = source.execute("SELECT count(*) FROM tables")
                source.backup(held)  # Taps wait for this, and so never for a slow disk.
            check(held, path)
            return tables, copy(held, target)


def copy(source: sqlite3.Connection, target: Path) -> Path | None:
    """The copy takes its name only when it is whole. Gives where a file of that name went."""
    partial, kept = Path(f"{target}.partial"), None
    partial.unlink(missing_ok=True)
    partial.touch(0o600)
    try:
        source.execute("VACUUM INTO ?", (str(partial),))
        with partial.open("r+b") as file:
            os.fsync(file.fileno())
        if target.exists():
            names = (target.with_stem(f"{target.stem}.{number}") for number in count(1))
            kept = target.rename(next(name for name in names if not name.exists()))
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)
    return kept


def file_uri(path: PurePath, query: str) -> str:
    """SQLite takes no host in a URI, so the host of a Windows share stays in the path."""
    uri = path.as_uri()
    return f"{uri if uri.startswith('file:///') else uri.replace('//', '////', 1)}?{query}"


@contextmanager
def explaining(failure: str) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        reason = error.strerror if isinstance(error, OSError) else error
        raise CannotOpen(f"{failure}: {reason}.") from None


def _header(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(100).removeprefix(_HEADER)


def _check_target(target: Path, folder: Path) -> None:
    if target.is_dir():
        example = target / "cards.sqlite3"
        raise CannotOpen(f"{target} is a folder. Name the file to write, such as {example}")
    in_use = target.resolve().parent == folder.resolve() or target.with_name(LOCK).exists()
    if in_use and target.name.startswith(DATABASE):
        raise CannotOpen(f"{target} belongs to a data folder. Choose another name.")
    if target.exists() and target.stat().st_size:
        uri = file_uri(target.resolve(), "immutable=1")
        with (
            explaining(f"{target} is not a backup, so it stays as it is"),
            closing(sqlite3.connect(uri, uri=True)) as earlier,
        ):
            earlier.execute("SELECT first_key_hash FROM tables")
