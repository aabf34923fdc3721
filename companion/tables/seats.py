"""The phones that have taken a seat: for each person, the hash of that phone's key."""

from collections.abc import Mapping

from companion.core.names import folded
from companion.core.state import State
from companion.tables.database import Database

Phones = Mapping[str, str]  # by the ids in State.persons


def load(database: Database, code: str) -> Phones:
    columns = "CAST(person AS TEXT) AS person, CAST(key_hash AS TEXT) AS key_hash"
    return dict(map(tuple, database.rows(columns, "FROM seats WHERE code = ?", code)))


def save(database: Database, code: str, phones: Phones) -> None:
    with database.writing() as db:
        db.execute("DELETE FROM seats WHERE code = ?", (code,))
        rows = [(code, key_hash, person) for person, key_hash in phones.items()]
        db.executemany("INSERT INTO seats VALUES (?, ?, ?)", rows)


def carried_over(phones: Phones, earlier: State, later: State) -> Phones:
    """To the next table, where only a name says who is who."""
    persons = dict(zip(map(folded, later.names), later.persons, strict=True))
    return {
        persons[folded(name)]: phones[person]
        for name, person in zip(earlier.names, earlier.persons, strict=True)
        if person in phones and folded(name) in persons
    }
