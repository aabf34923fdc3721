"""The SQL of tables and their actions. A write is on disk when its method returns."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from companion.core.record import MAX_RECORD_BYTES
from companion.core.refusals import TooLarge
from companion.core.text import _
from companion.tables import seats
from companion.tables.database import Database

# SQLite lets any column hold any type, so a damaged row could otherwise break every listing.
_COLUMNS = """
    CAST(code AS TEXT) AS code, CAST(setup AS TEXT) AS setup,
    CAST(opened AS INT) AS opened, CAST(epoch AS INT) AS epoch,
    CAST(key_hash AS TEXT) AS key_hash, CAST(next_code AS TEXT) AS next_code,
    (SELECT CAST(code AS TEXT) FROM groups WHERE NOT deleted AND (code = group_code
        OR code = (SELECT group_code FROM taken_out WHERE taken_out.code = tables.code)
    )) AS home,
    CAST(summary AS TEXT) AS summary,
    EXISTS (SELECT 1 FROM groups WHERE NOT deleted AND code = group_code) AS in_season,
    gathered IS TRUE AS gathered,
    EXISTS (SELECT 1 FROM actions WHERE actions.code = tables.code) AS tapped
"""
_OF_GROUP = "group_code = ? OR tables.code IN (SELECT code FROM taken_out WHERE group_code = ?)"
_BEFORE = """
    WHERE code IN (
        WITH RECURSIVE chain (link) AS (
            SELECT ? UNION SELECT code FROM tables JOIN chain ON next_code = link
        ) SELECT link FROM chain
    )
"""
_INSERT = """
    INSERT INTO tables
    VALUES (:code, :setup, :opened, :epoch, :key_hash, :key_hash, NULL, :group, :summary, :gathered)
"""
_INSERT_ACTIONS = "INSERT INTO actions SELECT ?, key + 1, value FROM json_each(?)"
_ACTION_FRAME = 4  # the bytes between two actions of a downloaded record


@dataclass(frozen=True)
class StoredTable:
    code: str
    setup: str
    opened: int
    epoch: int
    key_hash: str
    next_code: str | None = None
    group: str | None = None
    summary: str | None = None
    in_season: bool = False  # A table that is taken out is still its group's.
    gathered: bool = False  # It is or was its group's current table.
    tapped: bool = False

    def record_text(self, actions: Sequence[str]) -> str:
        lines = ",".join(f"\n  {action}" for action in actions)
        return f'{self.setup.removesuffix("}")}, "actions": [{lines}\n]}}\n'


class Store(Database):
    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        self._sizes: dict[str, int] = {}  # of the records that have grown since the start

    def create(
        self, table: StoredTable, actions: Sequence[str], follows: str | None, phones: seats.Phones
    ) -> None:
        as_one_value = json.dumps(actions)
        with self.writing() as db:
            db.execute(_INSERT, vars(table))
            db.execute(_INSERT_ACTIONS, (table.code, as_one_value))
            db.execute("UPDATE tables SET next_code = ? WHERE code = ?", (table.code, follows))
            seats.write(db, table.code, phones)

    def rewrite(self, code: str, setup: str, actions: Sequence[str], summary: str) -> None:
        with self.writing() as db:
            db.execute(
                "UPDATE tables SET setup = ?, summary = ? WHERE code = ?", (setup, summary, code)
            )
            db.execute("DELETE FROM actions WHERE code = ?", (code,))
            db.execute(_INSERT_ACTIONS, (code, json.dumps(actions)))
        self._sizes.pop(code, None)

    def append(self, code: str, seq: int, body: str, summary: str) -> None:
        size = self._size(code) + len(body.encode()) + _ACTION_FRAME
        check_record_size(size)
        with self.writing() as db:
            db.execute("INSERT INTO actions VALUES (?, ?, ?)", (code, seq, body))
            db.execute(
                "UPDATE tables SET summary = :new WHERE code = :code AND summary IS NOT :new",
                {"code": code, "new": summary},
            )
        self._sizes[code] = size

    def mend_summary(self, table: StoredTable, summary: str) -> None:
        """Unless an action has brought a newer one since `table` was read."""
        with self.writing() as db:
            db.execute(
                "UPDATE tables SET summary = ? WHERE code = ? AND CAST(summary AS TEXT) IS ?",
                (summary, table.code, table.summary),
            )

    def set_key(self, code: str, key_hash: str) -> None:
        with self.writing() as db:
            db.execute("UPDATE tables SET key_hash = ? WHERE code = ?", (key_hash, code))

    def delete(self, code: str) -> None:
        """The tables before and after it stay linked."""
        with self.writing() as db:
            links = db.execute(
                """SELECT this.next_code, earlier.code FROM tables this
                JOIN tables earlier ON earlier.next_code = this.code WHERE this.code = ?""",
                (code,),
            ).fetchall()
            db.execute("DELETE FROM tables WHERE code = ?", (code,))
            db.executemany("UPDATE tables SET next_code = ? WHERE code = ?", links)
        self._sizes.pop(code, None)

    def table(self, code: str) -> StoredTable | None:
        return next(iter(self._tables("WHERE tables.code = ?", code)), None)

    def opened_with(self, key_hash: str) -> StoredTable | None:
        return next(iter(self._tables("WHERE first_key_hash = ?", key_hash)), None)

    def before(self, code: str) -> list[StoredTable]:
        """The tables from which "Play again" has led to this one, the latest first."""
        by_next = {each.next_code: each for each in self._tables(_BEFORE, code)}
        chain = []
        while earlier := by_next.pop(code, None):
            chain.append(earlier)
            code = earlier.code
        return chain

    def newest_first(self) -> list[StoredTable]:
        return self._tables("ORDER BY opened DESC")

    def of_group(self, group: str | None) -> list[StoredTable]:
        """With those that were taken out, in the order of their opening."""
        return self._tables(f"WHERE {_OF_GROUP} ORDER BY rowid", group, group)

    def current_of(self, group: str | None) -> str | None:
        source = f"FROM tables WHERE gathered AND ({_OF_GROUP}) ORDER BY rowid DESC LIMIT 1"
        return next((code for [code] in self.rows("code", source, group, group)), None)

    def count_actions(self, code: str) -> int:
        [[count]] = self.rows("count(*) AS n", "FROM actions WHERE code = ?", code)
        return int(count)

    def last_t(self, code: str) -> int:
        source = """FROM (SELECT CAST(json_extract(body, '$.t') AS INT) AS t FROM actions
            WHERE code = ? AND json_valid(body) ORDER BY seq DESC LIMIT 1)"""
        return sum(t or 0 for [t] in self.rows("t", source, code))

    def actions(self, code: str) -> list[str]:
        """A gap shows as `null`, so that what follows it is not taken for a whole log."""
        columns = "CAST(seq AS INT) AS number, CAST(body AS TEXT) AS body"
        found, last = [], 0
        for seq, body in self.rows(columns, "FROM actions WHERE code = ? ORDER BY seq", code):
            found += [body] if seq == last + 1 else ["null", body]
            last = seq
        return found

    def is_taken(self, code: str) -> bool:
        return bool(self.rows("1 AS found", "FROM tables WHERE code = ?", code))

    def _tables(self, clause: str, *values: str | None) -> list[StoredTable]:
        return [StoredTable(*row) for row in self.rows(_COLUMNS, f"FROM tables {clause}", *values)]

    def _size(self, code: str) -> int:
        if code not in self._sizes:
            table = self.table(code)
            return len(table.record_text(self.actions(code)).encode()) if table else 0
        return self._sizes[code]


def check_record_size(size: int) -> None:
    """So that every record that can be downloaded can be opened again."""
    if size > MAX_RECORD_BYTES:
        raise TooLarge(
            _("A table's record holds at most %(most)s MB.", most=MAX_RECORD_BYTES >> 20)
        )
