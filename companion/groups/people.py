"""Who is who. Records keep names as they were typed; a group says which are the same person."""

from collections.abc import Iterable, Mapping, Sequence

from anyascii import anyascii

from companion.core.names import caseless, folded, identity, twice
from companion.core.refusals import Conflict, Malformed, Missing
from companion.core.text import _

# Letters that a language puts after Z. Any other sorts as its plain Latin look-alike.
_AFTER_Z = {"nb": str.maketrans("æäøöå", "{{||}")}


def alphabetical(names: Iterable[str], language: str) -> list[str]:
    last = _AFTER_Z.get(language, {})
    return sorted(names, key=lambda name: (anyascii(folded(name).translate(last)).lower(), name))


class People:
    """Each renaming or merge is one link from a spelling to the next, and can be cut alone.

    `renamed`, `merged` and `separated` change nothing here: they give the group's new links.
    """

    def __init__(self, links: Mapping[str, str], tables: Iterable[Iterable[str]]) -> None:
        """`tables` has the names at each table, in the order in which they were entered."""
        self._tables = list(dict.fromkeys(map(tuple, tables)))
        # Look-alikes that are linked to different names are two people as well.
        apart = {(folded(spelling), to): spelling for spelling, to in links.items()}
        self.key = identity([*self._tables, apart.values()])
        self._links = {self.key(spelling): to for spelling, to in links.items()}
        typed = list(dict.fromkeys(name for names in self._tables for name in names))
        self._written: dict[str, str] = {}  # as first entered, though small letters give way
        for name in (*sorted(typed, key=str.islower), *links.values()):
            self._written.setdefault(self.key(name), name)
        self._person = {name: self._follow(name) for name in typed}
        self.names = set(self._person.values())

    def called(self, name: str) -> str:
        """The person that a name stands for."""
        return self._person.get(name) or self._follow(name)

    def person(self, name: str) -> str:
        """The same for all names of one person."""
        return self.key(self.called(name))

    def find(self, name: str) -> str:
        if self.called(name) not in self.names:
            raise Missing(_("Nobody in this group is called %(name)s.", name=name), "name")
        return self.called(name)

    def at_table(self, names: Iterable[str]) -> dict[str, str]:
        """The person for each name. Where an old table has one person twice, it had a guest."""
        people = {name: self.called(name) for name in names}
        seat_of: dict[str, str] = {}
        if len(set(people.values())) < len(people):
            for name in sorted(people, key=lambda name: self.key(name) != self.key(people[name])):
                if seat_of.setdefault(people[name], self.key(name)) != self.key(name):
                    people[name] = self._written[self.key(name)]
        return people

    def check_free(self, name: str, present: Iterable[str], field: str) -> None:
        """Nobody holds two seats. The very same spelling is for the game's rules to judge."""
        for other in present:
            if caseless(other) != caseless(name) and self.person(other) == self.person(name):
                if folded(other) == folded(name):
                    raise twice(name, field)
                text = _(
                    "In this group, %(names)s are one person. Add an initial.", names=[other, name]
                )
                raise Malformed(text, field)

    def check_apart(self, players: Sequence[str]) -> None:
        for seat, name in enumerate(players):
            self.check_free(name, players[:seat], f"players.{seat}")

    def other_spellings(self) -> dict[str, list[str]]:
        """By person, for those who have any."""
        found: dict[str, list[str]] = {}
        for key in self._links:
            if key != self.key(person := self._follow(key)):
                found.setdefault(person, []).append(self._written.get(key, key.title()))
        return found

    def renamed(self, name: str, to: str) -> dict[str, str]:
        person, taken = self.find(name), self.called(to)
        if taken != person and taken in self.names:
            self._check_never_met(person, taken, "to")
            text = _("%(name)s is in the group already. Merge the two instead.", name=taken)
            raise Conflict(text, "to")
        return self._linked(person, to)

    def merged(self, name: str, into: str) -> dict[str, str]:
        one, other = self.find(name), self.find(into)
        if one == other:
            raise Conflict(_("Choose two different people."), "into")
        self._check_never_met(one, other, "into")
        return self._linked(one, other)

    def separated(self, name: str) -> dict[str, str]:
        if self.key(name) == self.key(self.find(name)):
            raise Conflict(_("%(name)s is not another spelling of anybody.", name=name), "name")
        return {key: to for key, to in self._links.items() if key != self.key(name)}

    def _check_never_met(self, one: str, other: str, field: str) -> None:
        if any({one, other} <= set(map(self.called, names)) for names in self._tables):
            text = _(
                "%(names)s have sat at the same table, so they are two people.", names=[one, other]
            )
            raise Conflict(text, field)

    def _follow(self, name: str) -> str:
        passed = set()
        while (key := self.key(name)) in self._links and key not in passed:
            passed.add(key)
            name = self._links[key]
        return name if key in passed else self._written.get(key, name)

    def _linked(self, person: str, to: str) -> dict[str, str]:
        """A link from a spelling to itself ends the chain, and says how the name is written."""
        return self._links | {self.key(person): to, self.key(to): to}
