"""The phones that have taken a seat: for each person, the hash of that phone's key."""

import json
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

from companion.core.refusals import NotSaved
from companion.tables.database import Database
from companion.tables.summary import Summary

Phones = Mapping[str, str]  # by the ids in State.persons
_COLUMNS = "CAST(person AS TEXT) AS person, CAST(seats.key_hash AS TEXT) AS phone"
_FREED = "-"  # Such a row stays, or an earlier evening would give the seat back.


def load(database: Database, code: str, persons: Sequence[str]) -> Phones:
    rows = database.rows(_COLUMNS, "FROM seats WHERE code = ?", code)
    stored = {person: phone for person, phone in rows if not phone.startswith(_FREED)}
    phones = {_in_full(person, persons): phone for person, phone in stored.items()}
    if phones != stored:
        with suppress(NotSaved):  # A full disk can still be read.
            save(database, code, phones)
    return phones


def save(database: Database, code: str, phones: Phones) -> None:
    with database.writing() as db:
        write(db, code, phones)


def write(db: sqlite3.Connection, code: str, phones: Phones) -> None:
    db.execute("UPDATE OR REPLACE seats SET key_hash = ? || person WHERE code = ?", (_FREED, code))
    rows = [(code, phone, person) for person, phone in phones.items()]
    db.executemany("INSERT INTO seats VALUES (?, ?, ?)", rows)


def history(database: Database, tables: Mapping[str, Summary]) -> Iterator[tuple[str, str | None]]:
    """Who had which phone at these tables, the latest first. None is a seat that was freed."""
    source = """FROM seats JOIN tables USING (code) WHERE code IN (SELECT value FROM json_each(?))
        ORDER BY tables.rowid DESC, phone DESC"""
    columns = f"code, group_code NOTNULL AS regular, {_COLUMNS}"
    for code, regular, person, phone in database.rows(columns, source, json.dumps([*tables])):
        table = tables[code]
        # A regular who left early is known by their first seat.
        left = table.losses.keys() - table.players if regular else ()
        names = {str(seat): name for seat, name in enumerate(table.entered) if name in left}
        names |= zip(table.persons, table.players, strict=True)
        if name := names.get(_in_full(person, table.persons)):
            yield name, None if phone.startswith(_FREED) else phone


def _in_full(person: str, persons: Sequence[str]) -> str:
    """Database 3 began with a bare seat number for somebody who had joined later."""
    if not person.isdecimal():
        return person
    if int(person) >= len(persons):  # Their joining was undone.
        return f"{person}+"
    return next((each for each in persons if each.startswith(f"{person}+")), person)
