"""All tables: opening, finding and deleting them, and which of them stay in memory."""

import threading
from collections import OrderedDict
from collections.abc import Iterable
from contextlib import nullcontext, suppress
from dataclasses import dataclass, replace
from weakref import WeakValueDictionary

from companion.core.dates import date_at
from companion.core.fields import Whole, read_at
from companion.core.log import Log, Position
from companion.core.record import MAX_TIME, Record, Setup, blaming, parse_record
from companion.core.refusals import Conflict, Missing, NotSaved, Refusal
from companion.core.text import _
from companion.games import GAMES
from companion.tables import keys, summary
from companion.tables.database import Damaged
from companion.tables.seats import Phones
from companion.tables.store import Store, StoredTable, check_record_size
from companion.tables.summary import Summary
from companion.tables.table import Table, as_stored
from companion.tables.timekeeper import Timekeeper

KEPT_IDLE = 32
KEPT_ACTIONS = 60_000  # at all idle tables together
LONG_RECORD = 12_000  # actions, which is more than any evening has
QUIET_MS = 2 * 3600 * 1000  # After so long without a tap, a table is no longer in play.
_read_time_to_go_on_from = Whole(0, MAX_TIME // 2)  # The clock needs room to run.


@dataclass(frozen=True)
class Listing:
    code: str
    opened: int
    setup: Setup | None  # None if it is damaged
    names: tuple[str, ...]  # as they are called now
    date: str
    practice: bool
    finished: bool
    group: str | None
    in_season: bool


class Tables:
    """A table is in memory while it is followed, recently used, or in the middle of a ballot."""

    def __init__(self, store: Store, time: Timekeeper) -> None:
        self.time = time
        self.store = store
        self._loaded: WeakValueDictionary[str, Table] = WeakValueDictionary()
        self._recent: OrderedDict[str, Table] = OrderedDict()
        self._epochs: dict[str, int] = {}  # of the tables met since the server started
        self._cache_lock = threading.Lock()
        # One table per code, however many ask at once; and nobody waits for another code.
        self._code_locks: WeakValueDictionary[str, threading.RLock] = WeakValueDictionary()
        self._links_lock = threading.Lock()  # for as long as a table is added or deleted
        self._long_replay_lock = threading.Lock()  # Several at once would take too much memory.

    def find(self, code: str) -> Table:
        table = self.in_memory(code)
        if table is None:
            with self._lock_of(code):
                table = self.in_memory(code) or self._keep(self._load(self._stored(code)))
        return table

    def in_memory(self, code: str) -> Table | None:
        """Never waits for the disk."""
        with self._cache_lock:
            table = self._loaded.get(code)
        return table and self._keep(table)

    def all_in_memory(self) -> list[Table]:
        with self._cache_lock:
            return list(self._loaded.values())

    def open(
        self,
        record: Record,
        key_hash: str,
        follows: Table | None = None,
        group: str | None = None,
        phones: Phones | None = None,
        gathered: bool = False,
    ) -> Table:
        """Opens a table, unless this key has opened one already."""
        for last in record.actions[-1:]:
            with blaming(last.id):
                read_at("t", _read_time_to_go_on_from, last.t)
        opened = self.time.wall()
        log = Log.replay(Record(record.setup.dated(opened), record.actions))
        setup, position = as_stored(record.setup.as_json()), log.position
        actions = [as_stored(action.as_json()) for action in record.actions]
        summed_up = summary.written(position.setup, position.state)
        stored = StoredTable(
            "", setup, opened, 0, key_hash, None, group, summed_up, gathered=gathered
        )
        check_record_size(len(stored.record_text(actions).encode()))
        with self._links_lock:
            earlier = self.store.opened_with(key_hash)
            if earlier is None:
                stored = replace(stored, code=self._free_code(), epoch=opened - position.t)
                return self._create(stored, actions, log, follows, phones or {})
        return self.find(earlier.code)

    def rewrite(self, code: str, record: Record, seen: Position) -> None:
        """Gives a table another record, unless it has changed since `seen`. Its streams end."""
        position = Log.replay(record).position
        actions = [as_stored(action.as_json()) for action in record.actions]
        summed_up = summary.written(position.setup, position.state)
        with self._lock_of(code):
            table = self.find(code)
            self._forget(code)  # First, so that no tap at the old table lands in the new record.
            if table.snapshot.position is not seen:
                raise changed_meanwhile()
            self.store.rewrite(code, as_stored(record.setup.as_json()), actions, summed_up)

    def delete(self, code: str) -> None:
        with self._lock_of(code), self._links_lock:
            stored, before = self._stored(code), self.store.before(code)
            self.store.delete(code)
            self._epochs.pop(code, None)
            self._forget(code)
        for earlier in before[:1]:
            self.note(earlier.code, next_code=stored.next_code)
        self.regroup(stored.group)

    def in_play(self, table: Table, quiet_ms: int = QUIET_MS) -> bool:
        position = table.snapshot.position
        last_tap = self._epochs.get(table.code, 0) + position.t
        return self.time.now() < last_tap + (0 if position.state.finished else quiet_ms)

    def last_use(self, stored: StoredTable) -> int:
        """How long ago it was opened or tapped. It replays nothing, so a guess costs nothing."""
        return self.time.wall() - max(stored.opened, stored.epoch + self.store.last_t(stored.code))

    def regroup(self, group: str | None) -> None:
        """Tells a group's tables in memory where they belong now, and which is current."""
        for code in (each.code for each in self.store.of_group(group)):
            with self._lock_of(code):
                if (table := self.in_memory(code)) and (stored := self.store.table(code)):
                    current = self.store.current_of(stored.group)
                    table.note(group=stored.group, current=current, gathered=stored.gathered)

    def note(self, code: str, **changes: object) -> None:
        """Tells a table, if it is in memory or on its way there, of a change that is stored."""
        with self._lock_of(code):
            if table := self.in_memory(code):
                table.note(**changes)

    def record_text(self, code: str) -> str:
        """Straight from the disk, so that even a damaged table can be downloaded and mended."""
        with self._lock_of(code):  # Or half of it could be from before a rewrite.
            return self._stored(code).record_text(self.store.actions(code))

    def listings(self, codes: list[str] | None = None) -> list[Listing]:
        """Without `codes` it lists all tables, and replays no record to do so."""
        if codes is not None:
            self.summaries(filter(None, map(self.store.table, codes)))
        found = self.store.newest_first() if codes is None else map(self.store.table, codes)
        return [_listing(each) for each in found if each]

    def summaries(self, tables: Iterable[StoredTable]) -> dict[str, Summary]:
        """By code. Those that are missing are made from the record; damaged tables have none."""
        found = {}
        for stored in tables:
            with suppress(Damaged):
                known = summary.read(stored.summary)
                if known := known or summary.read(self._sum_up(stored, self._replay(stored))):
                    found[stored.code] = known
        return found

    def running_tally(self, table: Table) -> dict[str, summary.ByGame]:
        """Losses over the tables that "Play again" has linked up to this one, if there are any."""
        chain = self.summaries([self._stored(table.code), *self.store.before(table.code)])
        counted = [each for each in chain.values() if not each.practice]
        return summary.tally(reversed(counted)) if len(counted) > 1 else {}

    def healthy(self) -> bool:
        try:
            self.store.check()
        except Refusal:
            return False
        return True

    def notice_sleep(self) -> None:
        """Call this every second: after a sleep, referees are asked about the gap."""
        if self.time.pulse():
            for table in self.all_in_memory():
                table.note(back_at=table.now())

    def _stored(self, code: str) -> StoredTable:
        stored = self.store.table(code)
        if stored is None:
            raise Missing(_("There is no table with this code."))
        return stored

    def _forget(self, code: str) -> None:
        self.note(code, deleted=True)
        with self._cache_lock:
            self._recent.pop(code, None)
            self._loaded.pop(code, None)

    def _free_code(self) -> str:
        return next(code for code in iter(keys.new_code, None) if not self.store.is_taken(code))

    def _create(
        self,
        stored: StoredTable,
        actions: list[str],
        log: Log,
        follows: Table | None,
        phones: Phones,
    ) -> Table:
        if follows and follows.snapshot.next_code:
            raise next_is_open()
        self.store.create(stored, actions, follows.code if follows else None, phones)
        epoch = self._epochs[stored.code] = self.time.now() - log.position.t
        table = self._keep(Table(replace(stored, epoch=epoch), log, self.store, self.time))
        if follows:
            follows.note(next_code=stored.code)
        return table

    def _replay(self, stored: StoredTable) -> Log:
        is_long = self.store.count_actions(stored.code) > LONG_RECORD
        with self._long_replay_lock if is_long else nullcontext():
            # Read in turn too, or a tap would wait for the database behind all of them.
            actions = self.store.actions(stored.code)
            try:
                record = parse_record(stored.record_text(actions).encode(), GAMES)
                return Log.replay(Record(record.setup.dated(stored.opened), record.actions))
            except Refusal as refusal:
                raise Damaged(_("This table is damaged. %(reason)s", reason=refusal.text)) from None

    def _sum_up(self, stored: StoredTable, log: Log) -> str:
        text = summary.written(log.position.setup, log.position.state)
        if text != stored.summary:
            with suppress(NotSaved):  # A full disk can still be read.
                self.store.mend_summary(stored, text)
        return text

    def _load(self, stored: StoredTable) -> Table:
        log = self._replay(stored)
        self._sum_up(stored, log)
        restarted = stored.code not in self._epochs
        # The wall clock may have been set back while the server was down.
        latest_epoch = self.time.now() - log.position.t
        epoch = min(self.time.from_wall(stored.epoch), latest_epoch)
        epoch = self._epochs.setdefault(stored.code, epoch)
        return Table(replace(stored, epoch=epoch), log, self.store, self.time, restarted)

    def _lock_of(self, code: str) -> "threading.RLock":
        with self._cache_lock:
            return self._code_locks.setdefault(code, threading.RLock())

    def _keep(self, table: Table) -> Table:
        """Gives the one table that stands for this code."""
        with self._cache_lock:
            if table.snapshot.deleted:
                return table
            table = self._recent[table.code] = self._loaded.setdefault(table.code, table)
            self._recent.move_to_end(table.code)
            actions = 0
            for place, (code, each) in enumerate(list(reversed(self._recent.items()))):
                actions += each.snapshot.position.seq
                crowded = place >= KEPT_IDLE or actions > KEPT_ACTIONS
                if crowded and not _in_a_ballot(each):
                    del self._recent[code]
            return table


def next_is_open() -> Conflict:
    return Conflict(_("The next table is open already."))


def changed_meanwhile() -> Conflict:
    return Conflict(_("The table has moved on since this tap."))


def _in_a_ballot(table: Table) -> bool:
    """Votes are never stored, and nor is the notice that a restart has lost some."""
    ballot = table.snapshot.ballot
    return bool(ballot and (ballot.voted or ballot.restarted))


def _listing(stored: StoredTable) -> Listing:
    setup = None
    with suppress(Refusal):
        setup = parse_record(stored.record_text([]).encode(), GAMES).setup
    known = setup and summary.read(stored.summary)
    return Listing(
        stored.code,
        stored.opened,
        setup,
        names=tuple(known.players) if known else setup.players if setup else (),
        date=(setup and setup.date) or date_at(stored.opened),
        practice=bool(setup and setup.practice),
        finished=bool(known and known.finished),
        group=stored.group,
        in_season=stored.in_season,
    )
