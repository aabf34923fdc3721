"""Olmen's house rules."""

from dataclasses import dataclass
from typing import Any

from companion.core.fields import ListOf, Omittable, Whole, minus_points, one_of
from companion.games.olmen.ranking import ORDERS, TRUMPS, Ranking, ranking

SEATS = range(4, 8)
AUTHORS_SEATS = 5
MAX_DEALS = 200


@dataclass(frozen=True)
class Options:
    """Records leave out the options that were not chosen, so these defaults must never change."""

    order: str = "ladder"
    trump_changes: str = "trick"
    deals: int = AUTHORS_SEATS
    first_referee: int = 0
    card_seconds: int = 15
    deal_minutes: int = 15
    leftovers: str = "subtract"
    penalties: str = "add"
    carried: tuple[float, ...] = (0,) * AUTHORS_SEATS

    def ranking(self, deal: int, trick: int) -> Ranking:
        return ranking(trick if self.trump_changes == "trick" else deal, self.order)

    def rankings(self, deal: int) -> list[Ranking]:
        return [self.ranking(deal, trick) for trick in range(1, len(TRUMPS) + 1)]

    def referee(self, deal: int) -> int:
        return (self.first_referee + deal - 1) % len(self.carried)


def by_number(seats: int) -> dict[str, Any]:
    return {"deals": seats, "carried": (0,) * seats}


read_card_seconds = Whole(0, 3600)
read_deal_minutes = Whole(1, 1440)
READERS = {
    "order": Omittable(one_of(*ORDERS)),
    "trump_changes": Omittable(one_of("trick", "deal")),
    "deals": Omittable(Whole(1, MAX_DEALS)),
    "first_referee": Omittable(Whole(0, SEATS[-1] - 1)),
    "card_seconds": Omittable(read_card_seconds),
    "deal_minutes": Omittable(read_deal_minutes),
    "leftovers": Omittable(one_of("subtract", "add")),
    "penalties": Omittable(one_of("add", "subtract")),
    "carried": Omittable(ListOf(minus_points, SEATS[0], SEATS[-1])),
}
