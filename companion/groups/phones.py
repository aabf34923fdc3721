"""Which seat a phone has at a new table, or after a new name. When in doubt, it is asked."""

from contextlib import suppress

from companion.core.names import folded
from companion.core.record import UNDO
from companion.core.refusals import NotSaved
from companion.core.steps import Step
from companion.groups.people import People
from companion.tables import seats
from companion.tables.group_store import Group
from companion.tables.snapshot import Snapshot
from companion.tables.store import Store
from companion.tables.summary import Summary
from companion.tables.table import Table
from companion.tables.voices import Voices


def by_name(snapshot: Snapshot) -> dict[str, str]:
    state, phones = snapshot.position.state, snapshot.voices.phones
    return {state.names[seat]: phones[state.persons[seat]] for seat in snapshot.with_phones}


def carried(last: Snapshot, new: Summary) -> dict[str, str]:
    """Outside a group, "Play again" seats the phones of the table before."""
    had = {folded(name): phone for name, phone in by_name(last).items()}
    seated = zip(new.persons, map(folded, new.players), strict=True)
    return {person: had.pop(name) for person, name in seated if name in had}


def welcome(store: Store, group: Group, table: Table, phone: str) -> None:
    """A regular's last phone takes their seat when it turns up, if that is still free."""
    state = table.snapshot.position.state
    people = People(group.spellings, [state.names])
    last = {people.person(name): each for each, name, _was in seats.remembered(store, group.code)}
    for person, name in zip(state.persons, state.names, strict=True):
        if last.get(people.person(name)) == phone:
            with suppress(NotSaved):  # A full disk can still be read.
                table.offer_seat(phone, person)


def after_renaming(
    store: Store, group: Group, people: People, step: Step, voices: Voices
) -> Voices:
    """A phone keeps a seat that gets a better name, and leaves one that goes to another regular.

    `people` are those of the group's other tables.
    """
    known = seats.remembered(store, group.code)
    regulars = {*map(people.person, [*people.names, *(name for _phone, name, _was in known)])}
    before, after = step.before, step.outcome.state
    names = dict(zip(before.persons, before.names, strict=True))
    for person, new in zip(after.persons, after.names, strict=True):
        old, phone = names.get(person, new), voices.phones.get(person)
        if phone is None or old == new:
            continue
        if step.action.type == UNDO:
            stays = [phone, old, new] in known
        else:
            stays = people.person(new) not in regulars
        if stays or people.person(old) == people.person(new):
            seats.remember(store, group.code, phone, new, renamed_from=old)
        else:
            voices = voices.freed(person)
    return voices
