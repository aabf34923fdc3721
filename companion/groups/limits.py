"""How large a group can grow."""

from collections.abc import Sequence

from companion.core.refusals import TooLarge
from companion.core.text import _
from companion.groups.people import People

MAX_TABLES = 2000
MAX_PEOPLE = 200
MAX_UNPACKED_BYTES = 64 << 20


def check_room(people: People, tables: Sequence[Sequence[str]]) -> None:
    """`tables` has the names at each table's set-up: nobody is turned away in mid-evening."""
    if len(tables) > MAX_TABLES:
        raise too_many_tables()
    if len({people.key(people.called(name)) for name in set().union(*tables)}) > MAX_PEOPLE:
        raise TooLarge(_("A group holds at most %(most)s people.", most=MAX_PEOPLE))


def too_many_tables() -> TooLarge:
    return TooLarge(_("A group holds at most %(most)s tables.", most=MAX_TABLES))
