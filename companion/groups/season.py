"""A group's figures, which are sums over the summaries of its tables and nothing else."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from companion.core.names import folded
from companion.core.state import Credit
from companion.groups.people import People
from companion.tables.summary import Summary


@dataclass(frozen=True, slots=True)
class Entry:
    """One evening, as the season has it."""

    code: str
    table: Summary
    players: list[str]  # as the group calls them, and so in the credits
    credits: Sequence[Credit]  # empty if it does not count

    @property
    def year(self) -> int:
        return int(self.table.day[:4])

    @property
    def losers(self) -> list[str]:
        """Whoever has a share of the evening's one loss, or else has lost the most games."""
        if self.table.totals:
            return [credit.name for credit in self.credits if credit.losses]
        most = max((credit.losses for credit in self.credits), default=0)
        return [credit.name for credit in self.credits if most and credit.losses == most]


class Season:
    def __init__(
        self, spellings: Mapping[str, str], tables: Mapping[str, Summary], in_group: bool = True
    ) -> None:
        """`tables` is by code, in the order in which they were entered."""
        real = [(code, table) for code, table in tables.items() if not table.practice]
        self.in_group = in_group
        self.people = People(spellings, (table.losses for _code, table in real))
        real.sort(key=lambda each: each[1].day)
        self.evenings = [self._entry(code, table) for code, table in real]  # oldest first

    @property
    def years(self) -> list[int]:
        return sorted({evening.year for evening in self.evenings}, reverse=True)

    def of_year(self, year: int | None) -> list[Entry]:
        return [evening for evening in self.evenings if year in (None, evening.year)]

    def evening(self, code: object) -> Entry | None:
        return next((each for each in self.evenings if each.code == code), None)

    def person(self, name: str) -> str:
        """A merged spelling that has a row of its own is a person of its own."""
        names = {name for evening in self.evenings for name in evening.players}
        return name if name in names else self.people.find(name)

    def twin_of(self, table: Summary) -> Entry | None:
        """Another evening of the same game, on the same day, with the same people."""
        players = set(map(self.people.called, table.losses))
        others = (each for each in self.evenings if each.table is not table and each.credits)
        alike = (each for each in others if set(each.players) == players)
        when = table.game, table.day
        return next((each for each in alike if (each.table.game, each.table.day) == when), None)

    def _entry(self, code: str, table: Summary) -> Entry:
        person = self.people.at_table(table.losses)
        credits = [
            each if person[each.name] == each.name else replace(each, name=person[each.name])
            for each in table.credits
        ]
        return Entry(code, table, list(dict.fromkeys(person.values())), credits)


def counted(evenings: Iterable[Entry], game_id: str) -> list[Entry]:
    return [each for each in evenings if each.credits and each.table.game == game_id]


def standings(evenings: Iterable[Entry]) -> list[Credit]:
    """Each person's credits added up: the most losses first, and of equals who took fewer games."""
    by_name: dict[str, list[Credit]] = {}
    for evening in evenings:
        for credit in evening.credits:
            by_name.setdefault(credit.name, []).append(credit)
    totals = [_total(name, credits) for name, credits in by_name.items()]
    return sorted(totals, key=lambda total: (-total.losses, total.played, folded(total.name)))


def _total(name: str, credits: list[Credit]) -> Credit:
    feats: dict[str, float] = {}
    for credit in credits:
        for feat, count in credit.feats.items():
            feats[feat] = feats.get(feat, 0) + count
    losses = sum((credit.losses for credit in credits if credit.losses), Fraction())
    return Credit(name, sum(credit.played for credit in credits), losses, feats)
