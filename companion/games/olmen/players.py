"""A table that changes: who sits where, who stands in, and how much time they get."""

from dataclasses import dataclass, replace
from typing import TypeVar

from companion.core.names import check_unused
from companion.core.refusals import Illegal
from companion.core.state import Action, Outcome
from companion.core.text import Text, _
from companion.games.olmen.deal import Deal, Pact, Ruling, Trick
from companion.games.olmen.evening import Evening, Leaver, Past
from companion.games.olmen.options import Options

T = TypeVar("T")


def swap_seats(evening: Evening, action: Action, players: tuple[int, int]) -> Outcome[Evening]:
    """What is a person's goes with them. The referee's job stays with the seat."""
    deal = evening.deal_in("dealing", "playing")
    if deal.plays:
        raise Illegal(_("Seats can be swapped between deals."))
    swap = _Swap(*players)
    pact = deal.pact and swap.pact(deal.pact)
    if pact and deal.referee in pact.players + pact.opponents:
        raise Illegal(_("Someone in the duel or partnership would be the referee."))
    swapped = replace(
        evening,
        names=swap.row(evening.names),
        ids=swap.row(evening.ids),
        options=replace(evening.options, carried=swap.row(evening.options.carried)),
        ledger=evening.ledger.move({b.id: swap.seat(b.seat) for b in evening.ledger.bookings}),
        leavers=tuple(replace(each, seat=swap.seat(each.seat)) for each in evening.leavers),
        past=Past(tuple(map(swap.deal, evening.past.deals))),
        deal=replace(deal, pact=pact),
    )
    return Outcome(swapped, _("%(names)s swap seats", names=[evening.names[n] for n in players]))


def substitute(evening: Evening, action: Action, player: int, name: str) -> Outcome[Evening]:
    deal = evening.deal_in("dealing")
    check_unused(name, evening.names, "name")
    booked = frozenset(each.id for each in evening.ledger.bookings)
    leaver = Leaver(player, evening.names[player], deal.number - 1, booked)
    names = (*evening.names[:player], name, *evening.names[player + 1 :])
    ids = (*evening.ids[:player], f"+{action.id}", *evening.ids[player + 1 :])
    return Outcome(
        replace(evening, names=names, ids=ids, leavers=(*evening.leavers, leaver)),
        _("%(new)s takes over from %(old)s", new=name, old=leaver.name),
    )


def time_limits(
    evening: Evening, action: Action, card_seconds: int, deal_minutes: int
) -> Outcome[Evening]:
    evening.deal_in("dealing")
    options = replace(evening.options, card_seconds=card_seconds, deal_minutes=deal_minutes)
    return Outcome(replace(evening, options=options), limits_in_words(options))


def limits_in_words(options: Options) -> Text:
    if not options.card_seconds:
        return _("No stopwatch, %(minutes)s min a deal", minutes=options.deal_minutes)
    return _(
        "Time limits: %(seconds)s s a card, %(minutes)s min a deal",
        seconds=options.card_seconds,
        minutes=options.deal_minutes,
    )


@dataclass(frozen=True)
class _Swap:
    """Gives two people each other's seat number in all that they have played."""

    one: int
    other: int

    def seat(self, seat: int) -> int:
        return {self.one: self.other, self.other: self.one}.get(seat, seat)

    def row(self, by_seat: tuple[T, ...]) -> tuple[T, ...]:
        return tuple(by_seat[self.seat(seat)] for seat in range(len(by_seat)))

    def pact(self, pact: Pact) -> Pact:
        own, theirs = (sorted(map(self.seat, side)) for side in (pact.players, pact.opponents))
        return Pact(pact.kind, tuple(own), tuple(theirs))

    def deal(self, deal: Deal) -> Deal:
        return replace(
            deal,
            referee=self.seat(deal.referee),
            tricks=tuple(map(self._trick, deal.tricks)),
            pact=deal.pact and self.pact(deal.pact),
            leftovers=self.row(deal.leftovers),
            piles=deal.piles and self.row(deal.piles),
            recount=deal.recount and self.row(deal.recount),
            places=self.row(deal.places),
        )

    def _trick(self, trick: Trick) -> Trick:
        return replace(
            trick,
            leader=self.seat(trick.leader),
            plays=tuple(replace(play, seat=self.seat(play.seat)) for play in trick.plays),
            picked=None if trick.picked is None else self.seat(trick.picked),
            ruling=self._ruling(trick.ruling),
        )

    def _ruling(self, ruling: Ruling | None) -> Ruling | None:
        return ruling and Ruling(ruling.id, self.seat(ruling.seat), self._ruling(ruling.earlier))
