"""The phones that have taken a seat: for each person, the hash of that phone's key."""

import sqlite3
from collections.abc import Mapping, Sequence
from contextlib import suppress

from companion.core.refusals import NotSaved
from companion.tables.database import Database

Phones = Mapping[str, str]  # by the ids in State.persons


def load(database: Database, code: str, persons: Sequence[str]) -> Phones:
    columns = "CAST(person AS TEXT) AS person, CAST(key_hash AS TEXT) AS phone"
    stored: Phones = dict(database.rows(columns, "FROM seats WHERE code = ?", code))
    phones = {_in_full(person, persons): phone for person, phone in stored.items()}
    if phones != stored:
        with suppress(NotSaved):  # A full disk can still be read.
            save(database, code, phones)
    return phones


def save(database: Database, code: str, phones: Phones) -> None:
    with database.writing() as db:
        write(db, code, phones)


def write(db: sqlite3.Connection, code: str, phones: Phones) -> None:
    db.execute("DELETE FROM seats WHERE code = ?", (code,))
    rows = [(code, phone, person) for person, phone in phones.items()]
    db.executemany("INSERT INTO seats VALUES (?, ?, ?)", rows)


def remembered(database: Database, group: str) -> list[list[str]]:
    """A group's phones, the oldest first: each with its person's name, and the one before."""
    source = "FROM phones WHERE group_code = ? ORDER BY rowid"
    return database.rows("key_hash, name, renamed_from", source, group)


def remember(
    database: Database, group: str, phone: str, name: str | None, renamed_from: str | None = None
) -> None:
    """Without a name, the phone is forgotten."""
    with database.writing() as db:
        db.execute("DELETE FROM phones WHERE group_code = ? AND key_hash = ?", (group, phone))
        if name:
            db.execute(
                "REPLACE INTO phones VALUES (?, ?, ?, ?)", (group, phone, name, renamed_from)
            )


def _in_full(person: str, persons: Sequence[str]) -> str:
    """Database 3 began with a bare seat number for somebody who had joined later."""
    if not person.isdecimal():
        return person
    if int(person) >= len(persons):  # Their joining was undone.
        return f"{person}+"
    return next((each for each in persons if each.startswith(f"{person}+")), person)
