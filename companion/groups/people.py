"""Who is who. Records keep names as they were typed; a group says which are the same person."""

from collections.abc import Iterable, Mapping, Sequence

from companion.core.names import caseless as folded
from companion.core.names import check_unused
from companion.core.refusals import Conflict, Missing
from companion.core.text import _
from companion.tables.summary import Summary


class People:
    """The changing methods change nothing here: they give the group's new spellings."""

    def __init__(self, spellings: Mapping[str, str], oldest_first: Iterable[Summary]) -> None:
        self._spellings = spellings
        self._tables = [list(table.losses) for table in oldest_first]
        self._typed: dict[str, str] = {}  # how each folded name was first written
        self._person: dict[str, str] = {}  # for each name in the records
        for names in self._tables:
            for name in names:
                if name not in self._person:
                    self._typed.setdefault(folded(name), name)
                    self._person[name] = self._look_up(name)
        self.names = sorted(set(self._person.values()), key=folded)

    def called(self, name: str) -> str:
        """The person that a name stands for."""
        return self._person.get(name) or self._look_up(name)

    def check_apart(self, players: Sequence[str]) -> None:
        """A guest with somebody's old spelling cannot sit beside them: they would count as one."""
        people = list(map(self.called, players))
        for seat, person in enumerate(people):
            check_unused(person, people[:seat], f"players.{seat}")

    def other_spellings(self, person: str) -> list[str]:
        return [
            typed
            for key, typed in self._typed.items()
            if self._spellings.get(key) == person and key != folded(person)
        ]

    def renamed(self, name: str, to: str) -> dict[str, str]:
        person, taken = self._find(name), self.called(to)
        if taken != person and taken in self.names:
            text = _("%(name)s is in the group already. Merge the two instead.", name=taken)
            raise Conflict(text, "to")
        return self._all_called(to, {person})

    def merged(self, name: str, into: str) -> dict[str, str]:
        one, other = self._find(name), self._find(into)
        if one == other:
            raise Conflict(_("Choose two different people."), "into")
        if any({one, other} <= set(map(self.called, names)) for names in self._tables):
            text = _(
                "%(names)s have sat at the same table, so they are two people.", names=[one, other]
            )
            raise Conflict(text, "into")
        return self._all_called(other, {one, other})

    def separated(self, name: str) -> dict[str, str]:
        """Undoes a merge or a renaming for one spelling."""
        if folded(name) not in map(folded, self.other_spellings(self._find(name))):
            raise Conflict(_("%(name)s is not another spelling of anybody.", name=name), "name")
        return {key: person for key, person in self._spellings.items() if key != folded(name)}

    def _look_up(self, name: str) -> str:
        key = folded(name)
        return self._spellings.get(key) or self._typed.get(key, name)

    def _find(self, name: str) -> str:
        if self.called(name) not in self.names:
            raise Missing(_("Nobody in this group is called %(name)s.", name=name), "name")
        return self.called(name)

    def _all_called(self, new: str, people: set[str]) -> dict[str, str]:
        others = set(self.names) - people
        kept = {key: person for key, person in self._spellings.items() if person in others}
        theirs = [key for key, typed in self._typed.items() if self.called(typed) in people]
        return kept | dict.fromkeys([*theirs, folded(new)], new)
