"""What Olmen's dialogs show: the rare things behind More."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from companion.core.fields import read_field
from companion.core.moves import read_target
from companion.core.text import Text
from companion.games.olmen import board, moves
from companion.games.olmen.corrections import find_trick, referee_behind
from companion.games.olmen.deal import DECK_POINTS, Deal, Trick
from companion.games.olmen.evening import Evening
from companion.games.olmen.options import SEATS
from companion.games.olmen.ranking import Ranking

Query = Mapping[str, object]


@dataclass(frozen=True)
class TrickView:
    deal: int
    number: int
    players: list[int]
    leader: int
    winner: int | None
    ranking: Ranking
    places: list[board.Place]
    verdict: Text
    ruling: str | None
    question: Text | None


@dataclass(frozen=True)
class TrickList:
    deal: int
    deals: int
    tricks: list[TrickView]
    surplus: list[int]
    countable: bool


@dataclass(frozen=True)
class Count:
    """A form with a sum for each hand. With `so_far`, they should come to `goal`."""

    deal: int
    referee: int
    so_far: int | None
    goal: int = DECK_POINTS


def tricks(evening: Evening, query: Query) -> TrickList:
    latest = evening.latest_deal
    begun = latest.number if latest else 0
    deal = evening.begun_deal(read_field({"deal": begun or 1, **query}, "deal", moves.deal))
    views = [
        _trick_view(evening, deal, each) for each in deal.tricks if each.plays or not deal.ended
    ]
    return TrickList(
        deal.number, begun, views[::-1], list(deal.surplus()), deal.ended and deal.has_unknown_cards
    )


def trick(evening: Evening, query: Query) -> TrickView:
    numbers = read_field(query, "deal", moves.deal), read_field(query, "trick", moves.trick)
    return _trick_view(evening, *find_trick(evening, *numbers))


def leftovers(evening: Evening, query: Query) -> Count:
    deal = evening.deal_in("playing")
    return Count(deal.number, deal.referee, None if deal.provisional else deal.accounted)


def piles(evening: Evening, query: Query) -> Count:
    deal = evening.begun_deal(read_field(query, "deal", moves.deal))
    return Count(deal.number, deal.referee, sum(deal.leftovers))


def appeal(evening: Evening, query: Query) -> dict[str, object]:
    target = read_field(query, "target", read_target)
    referee = referee_behind(evening, target)
    return {"target": target, "voters": [seat for seat in range(SEATS) if seat != referee]}


def _trick_view(evening: Evening, deal: Deal, trick: Trick) -> TrickView:
    return TrickView(
        deal=deal.number,
        number=trick.number,
        players=deal.players,
        leader=trick.leader,
        winner=trick.winner,
        ranking=trick.ranking,
        places=board.places(trick),
        verdict=trick.verdict(evening.names),
        ruling=trick.ruling.id if trick.ruling else None,
        question=board.leader_question(evening, deal, trick),
    )


PANELS: dict[str, Callable[[Evening, Query], object]] = {
    "tricks": tricks,
    "trick": trick,
    "leftovers": leftovers,
    "piles": piles,
    "appeal": appeal,
    "elevens": lambda evening, _query: evening.deal_in("dealing").players,
    "out-of-turn": lambda evening, _query: evening.deal_in("playing").waiting,
    "adjust": lambda _evening, _query: None,
    "paper-ballot": lambda evening, _query: evening.past.referees,
}
