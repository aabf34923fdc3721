"""The SQL of groups. A write is on disk when its method returns."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from companion.tables import keys
from companion.tables.database import Database

_COLUMNS = """
    CAST(code AS TEXT) AS code, CAST(name AS TEXT) AS name,
    CAST(key_hash AS TEXT) AS key_hash, CAST(card AS TEXT) AS card, deleted IS TRUE AS gone,
    CASE WHEN json_valid(spellings) THEN CAST(spellings AS TEXT) ELSE '{}' END AS spellings
"""


@dataclass(frozen=True)
class Group:
    code: str
    name: str
    key_hash: str | None  # None until its file has been read to the end
    spellings: Mapping[str, str]  # from a name without its case to the name that it stands for
    card: str | None = None
    deleted: bool = False  # Its tables are on their own, until the host puts it back.


class GroupStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def save(self, group: Group, new_tables: Sequence[str] = (), founding: bool = False) -> None:
        """A table that comes into a group later is never its current one."""
        with self._database.writing() as db:
            db.execute(
                """INSERT INTO groups (code, name, key_hash, spellings)
                VALUES (:code, :name, :key_hash, :spellings)
                ON CONFLICT (code) DO UPDATE
                SET name = :name, key_hash = :key_hash, spellings = :spellings, card = :card,
                    deleted = :deleted""",
                {**vars(group), "spellings": json.dumps(group.spellings)},
            )
            for table in new_tables:
                db.execute(
                    """UPDATE tables SET group_code = :group, gathered = :founding OR gathered
                    AND code IN (SELECT code FROM taken_out WHERE group_code = :group)
                    WHERE code = :table""",
                    {"group": group.code, "table": table, "founding": founding},
                )
                db.execute("DELETE FROM taken_out WHERE code = ?", (table,))

    def set_key(self, code: str, key_hash: str, tables: Sequence[str]) -> None:
        with self._database.writing() as db:
            db.execute("UPDATE groups SET key_hash = ? WHERE code = ?", (key_hash, code))
            ended = [(keys.NOBODY, table) for table in tables]
            db.executemany("UPDATE tables SET key_hash = ? WHERE code = ?", ended)

    def take_out(self, group: str, table: str) -> None:
        with self._database.writing() as db:
            db.execute("UPDATE tables SET group_code = NULL WHERE code = ?", (table,))
            db.execute("INSERT OR REPLACE INTO taken_out VALUES (?, ?)", (table, group))

    def delete(self, code: str) -> None:
        """Its tables stay."""
        with self._database.writing() as db:
            db.execute("DELETE FROM groups WHERE code = ?", (code,))

    def group(self, code: str) -> Group | None:
        return next(iter(self._groups("groups.code = ? AND key_hash NOTNULL", code)), None)

    def with_key(self, key_hash: str) -> Group | None:
        return next(iter(self._groups("groups.key_hash = ?", key_hash)), None)

    def by_name(self) -> list[Group]:
        return self._groups("key_hash NOTNULL ORDER BY name COLLATE NOCASE")

    def half_read(self) -> list[Group]:
        return self._groups("key_hash ISNULL")

    def _groups(self, clause: str, *values: object) -> list[Group]:
        rows = self._database.rows(_COLUMNS, f"FROM groups WHERE {clause}", *values)
        return [
            Group(code, name, key, json.loads(spelled), card, gone)
            for code, name, key, card, gone, spelled in rows
        ]
