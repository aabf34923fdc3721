"""The deals that have ended. They are summed once, so a long evening's taps stay cheap."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

from companion.games.olmen.deal import Deal


@dataclass(frozen=True)
class Past:
    """Each sum is by person."""

    deals: tuple[Deal, ...] = ()

    @property
    def count(self) -> int:
        return len(self.deals)

    @cached_property
    def tricks(self) -> Counter[str]:
        return _summed(deal.by_person(deal.points) for deal in self.deals)

    @cached_property
    def leftovers(self) -> Counter[str]:
        return _summed(deal.by_person(deal.leftovers) for deal in self.deals)

    @cached_property
    def averages(self) -> Counter[str]:
        """Of the deals at which they were present."""
        return _summed(dict.fromkeys(deal.present, deal.average) for deal in self.deals)

    @cached_property
    def all_averages(self) -> int:
        return sum(deal.average for deal in self.deals)

    @cached_property
    def dealt(self) -> Counter[str]:
        return Counter(deal.dealer for deal in self.deals)

    @cached_property
    def hands(self) -> Counter[str]:
        return Counter(person for deal in self.deals for person in deal.four)

    @cached_property
    def provisional(self) -> list[Deal]:
        return [deal for deal in self.deals if deal.provisional]

    @cached_property
    def miscounted(self) -> list[Deal]:
        return [deal for deal in self.deals if deal.miscounted]

    @cached_property
    def overfull(self) -> list[Deal]:
        return [deal for deal in self.deals if deal.surplus]

    @cached_property
    def misled(self) -> Deal | None:
        return next((deal for deal in reversed(self.deals) if deal.misled), None)


def _summed(rows: Iterable[Mapping[str, int]]) -> Counter[str]:
    sums: Counter[str] = Counter()
    for row in rows:
        sums.update(row)
    return sums
