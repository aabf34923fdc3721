"""All groups: founding, finding, changing and deleting them."""

import threading
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from companion.core.log import Log, Position
from companion.core.record import Record
from companion.core.refusals import Conflict, Illegal, Malformed, Missing, NotSaved
from companion.core.steps import Step
from companion.core.text import _
from companion.groups import archive, phones
from companion.groups.limits import check_room
from companion.groups.people import People
from companion.groups.season import Entry, Season
from companion.tables import keys, seats, summary
from companion.tables.database import Damaged
from companion.tables.group_store import Group, GroupStore
from companion.tables.registry import Tables
from companion.tables.summary import Summary
from companion.tables.table import Table
from companion.tables.voices import Voices

EVERY = "*"
EVENING_MS = 12 * 3600 * 1000


class LooksDouble(Exception):
    """The season has such an evening already. Raised only for a caller who said `ask`."""

    def __init__(self, twin: Entry) -> None:
        self.twin = twin


class Groups:
    """Nothing of a group stays in memory, and no tap needs its lock."""

    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._store = GroupStore(tables.store)
        self._lock = threading.Lock()  # A change starts from the group as it is stored.
        self._reading_file = threading.Lock()
        self._forget_half_read()
        if tables.store.version_found < 4:  # Until then, only tables knew whose a phone was.
            for group in self.all():
                self._learn_phones(group, filter(None, [self.current(group)]))

    def find(self, code: str, deleted_too: bool = False) -> Group:
        group = self._store.group(code)
        if group is None or (group.deleted and not deleted_too):
            raise Missing(_("There is no group with this code."))
        return group

    def of(self, table: Table) -> Group | None:
        return self._store.group(table.snapshot.group) if table.snapshot.group else None

    def all(self, deleted: bool = False) -> list[Group]:
        return [group for group in self._store.by_name() if group.deleted == deleted]

    def current(self, group: Group) -> str | None:
        return self._tables.store.current_of(group.code)

    def playing(self, group: Group) -> str | None:
        """The current table, if people are in the middle of tonight's play there."""
        stored = self._tables.store.table(self.current(group) or "")
        if stored and stored.tapped and self._tables.time.wall() < stored.opened + EVENING_MS:
            with suppress(Damaged):
                return stored.code if self._tables.in_play(self._tables.find(stored.code)) else None
        return None

    def season(self, group: Group) -> Season:
        return Season(group.spellings, self._summaries(group))

    def season_around(self, table: Table) -> Season:
        """Its group's, or else that of the tables from which "Play again" has led to it."""
        if group := self.of(table):
            return self.season(group)
        return Season({}, self._summed(*self._linked(table, onward=False)), in_group=False)

    def taken_out(self, group: Group) -> list[Entry]:
        return Season(group.spellings, self._summaries(group, in_season=False)).evenings

    def counts(self, code: str) -> bool:
        stored = self._tables.store.table(code)
        return bool(stored and stored.in_season)

    def check_member(self, group: Group, code: str, in_season: bool = True) -> None:
        """Without `in_season`, one that was taken out passes too."""
        stored = self._tables.store.table(code)
        if stored is None or stored.group != group.code or (in_season and not stored.in_season):
            raise Missing(_("This table is not in the group."))

    def found(self, name: str, key_hash: str, table: Table | None = None) -> Group:
        """Founds a group, unless this key has, and adds the table as `add` does."""
        with self._lock:
            if earlier := self._store.with_key(key_hash):
                return earlier
            group = Group(keys.new_code(keys.GROUP_CODE_LENGTH), name, key_hash, {})
            tables = self._evening_of(table) if table else {}
            check_room(Season({}, tables).people, [each.entered for each in tables.values()])
            self._save_with(group, tables, founding=True)
            self._learn_phones(group, tables)
        return group

    def open_table(
        self,
        group: Group | None,
        record: Record,
        key_hash: str,
        follows: Table | None = None,
        ask: bool = False,
        gathers: bool = False,
    ) -> Table:
        """With `gathers` it becomes the group's current table, unless it follows another one."""
        new = self._sum_up(record)
        with self._lock:
            # The group may have changed or gone while this waited.
            group = self.of(follows) if follows else group and self.find(group.code)
            if group is None:
                kept = phones.carried(follows.snapshot, new) if follows else {}
                return self._tables.open(record, key_hash, follows, phones=kept)
            if not self._tables.store.opened_with(key_hash):
                self._check_fit(group, {"": new}, ask)
            gathers &= not follows or self.current(group) in (None, follows.code)
            table = self._tables.open(record, key_hash, follows, group.code, gathered=gathers)
            self._tables.regroup(group.code)
            return table

    def rewrite(self, group: Group, code: str, record: Record, seen: Position, ask: bool) -> None:
        with self._lock:
            self.check_member(group, code, in_season=False)
            new = {code: self._sum_up(record)}
            self._check_fit(self.find(group.code), new, ask and self.counts(code))
            self._tables.rewrite(code, record, seen)

    def welcome(self, table: Table, phone: str | None) -> None:
        if phone and table.snapshot.seat_of(phone) is None and (group := self.of(table)):
            phones.welcome(self._tables.store, group, table, phone)

    def vet(self, table: Table, step: Step, voices: Voices) -> Voices:
        """For an action that changes a name: nobody gets a second seat, or another's phone."""
        group, after = self.of(table), step.outcome.state
        tables = self._summaries(group, also=table.code) if group else {}
        if name := step.action.fields.get("name"):
            people = Season(group.spellings if group else {}, tables).people
            people.check_free(name, [*after.names, *after.departed], "name")
        if group is None:
            return voices
        tables.pop(table.code, None)
        others = Season(group.spellings, tables).people
        return phones.after_renaming(self._tables.store, group, others, step, voices)

    def add(self, group: Group, table: Table, ask: bool = False) -> None:
        """The tables that "Play again" links with it come along, unless they were taken out."""
        with self._lock:
            if not (table.snapshot.group == group.code and self.counts(table.code)):
                self._add(self.find(group.code), self._evening_of(table), ask)

    def check_addable(self, group: Group, table: Table) -> None:
        self._check_fit(group, self._evening_of(table), ask=False)

    def take_out(self, group: Group, code: str) -> None:
        with self._lock:
            self.check_member(group, code)
            self._store.take_out(group.code, code)

    def put_back(self, group: Group, code: str, ask: bool) -> None:
        with self._lock:
            self.check_member(group, code, in_season=False)
            if not self.counts(code):
                self._add(self.find(group.code), self._summed(code), ask)
            self.check_member(group, code)

    def rename(self, group: Group, name: str) -> None:
        self._change(group, lambda latest: replace(latest, name=name))

    def note_card(self, group: Group, address: str) -> None:
        self._change(group, lambda latest: replace(latest, card=address))

    def set_key(self, group: Group, key_hash: str) -> None:
        """The keys of its tables end too, unless that would stop tonight's in mid-play."""
        with self._lock:
            ended = {each.code for each in self._tables.store.of_group(group.code)}
            current = self.current(group)
            with suppress(Damaged):
                if current and self._tables.in_play(self._tables.find(current)):
                    ended.remove(current)
            self._store.set_key(group.code, key_hash, list(ended))
            for code in ended:
                self._tables.note(code, key_hash=keys.NOBODY, request=None)

    def respell(self, group: Group, spell: Callable[[People], Mapping[str, str]]) -> None:
        def change(latest: Group) -> Group:
            tables = self._summaries(latest, also=self.current(group))
            before = Season(latest.spellings, tables).people
            after = Season(spellings := spell(before), tables).people
            if len(after.names) > len(before.names):
                check_room(after, [each.entered for each in tables.values()])
            return replace(latest, spellings=spellings)

        self._change(group, change)

    def set_deleted(self, code: str, deleted: bool) -> None:
        with self._lock:
            self._store.save(replace(self.find(code, deleted_too=True), deleted=deleted))
            self._tables.regroup(code)

    def delete_for_good(self, code: str) -> None:
        self.set_deleted(code, True)
        self._store.delete(code)

    def pack(self, group: Group) -> bytes:
        tables, out = self._summaries(group), self._summaries(group, in_season=False)
        called = Season(group.spellings, tables).people.called
        spellings = {spelling: called(spelling) for spelling in group.spellings}
        return archive.pack(group.name, spellings, tables, out, self._tables.record_text)

    def unpack(self, file: archive.Archive, key_hash: str) -> Group:
        """Table by table, so that taps get their turn. Until the last is in, it has no key."""
        group = Group(keys.new_code(keys.GROUP_CODE_LENGTH), file.name, None, file.spellings)
        names: list[Sequence[str]] = []

        def take(record: Record, counts: bool) -> None:
            table = self._tables.open(record, keys.digest(keys.new_key()), group=group.code)
            if counts:
                names.append(record.setup.players)
            else:
                self._store.take_out(group.code, table.code)

        with self._reading_file:
            if earlier := self._store.with_key(key_hash):
                return earlier
            try:
                self._store.save(group)
                file.each_record(take)
                check_room(People(file.spellings, names), names)
                self._store.save(replace(group, key_hash=key_hash))
            finally:
                self._forget_half_read()
        return self.find(group.code)

    def _summaries(
        self, group: Group, in_season: bool = True, also: str | None = None
    ) -> dict[str, Summary]:
        """A table with no taps was a false start. It is there only if `also` names it."""
        tables = self._tables.store.of_group(group.code)
        wanted = (each for each in tables if each.tapped or also in (each.code, EVERY))
        return self._tables.summaries(each for each in wanted if each.in_season == in_season)

    def _learn_phones(self, group: Group, tables: Iterable[str]) -> None:
        for code in tables:
            with suppress(Damaged):
                for name, phone in phones.by_name(self._tables.find(code).snapshot).items():
                    seats.remember(self._tables.store, group.code, phone, name)

    def _summed(self, *codes: str) -> dict[str, Summary]:
        return self._tables.summaries(filter(None, map(self._tables.store.table, codes)))

    def _sum_up(self, record: Record) -> Summary:
        setup = record.setup.dated(self._tables.time.wall())
        summed_up = summary.read(summary.written(setup, Log.replay(record).position.state))
        assert summed_up
        return summed_up

    def _linked(self, table: Table, onward: bool) -> list[str]:
        """The codes that "Play again" leads through to this table, and maybe on from it."""
        store = self._tables.store
        codes = [*(each.code for each in store.before(table.code)[::-1]), table.code]
        while onward and (last := store.table(codes[-1])) and last.next_code not in (None, *codes):
            codes.append(last.next_code or "")
        return codes

    def _evening_of(self, table: Table) -> dict[str, Summary]:
        """It and the real tables that "Play again" links with it, if no group has had them."""
        if table.snapshot.position.setup.practice:
            raise Illegal(_("A practice table does not count in a group."))
        if self.counts(table.code):
            raise Conflict(_("This table is in a group already."))
        linked = filter(None, map(self._tables.store.table, self._linked(table, onward=True)))
        free = self._tables.summaries(
            each for each in linked if each.code == table.code or not each.group
        )
        return {code: each for code, each in free.items() if not each.practice}

    def _check_fit(self, group: Group, new_tables: Mapping[str, Summary], ask: bool) -> None:
        """Every table that comes into a group passes here, with the lock held."""
        others = {
            code: each
            for code, each in self._summaries(group, also=EVERY).items()
            if code not in new_tables
        }
        season = Season(group.spellings, others)
        check_room(season.people, [each.entered for each in {**others, **new_tables}.values()])
        for table in new_tables.values():
            season.people.check_apart(list(table.losses))
            if ask and (twin := season.twin_of(table)):
                raise LooksDouble(twin)

    def _add(self, group: Group, new_tables: Mapping[str, Summary], ask: bool) -> None:
        try:
            self._check_fit(group, new_tables, ask)
        except Malformed as refusal:  # The request is sound, but the table does not suit.
            raise Conflict(refusal.problem) from None
        self._save_with(group, new_tables)

    def _save_with(
        self, group: Group, new_tables: Mapping[str, Summary], founding: bool = False
    ) -> None:
        stored = filter(None, map(self._tables.store.table, new_tables))
        left = {each.group for each in stored if each.group}
        self._store.save(group, list(new_tables), founding)
        for code in {group.code, *left}:
            self._tables.regroup(code)

    def _change(self, group: Group, change: Callable[[Group], Group]) -> None:
        with self._lock:
            self._store.save(change(self.find(group.code)))

    def _forget_half_read(self) -> None:
        with suppress(NotSaved):  # The next start will see to it.
            for group in self._store.half_read():
                for table in self._tables.store.of_group(group.code):
                    self._tables.delete(table.code)
                self._store.delete(group.code)
