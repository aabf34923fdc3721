"""A table that changes: who sits where, who stands in, and how much time they get."""

from dataclasses import replace
from typing import TypeVar

from companion.core.names import check_unused
from companion.core.refusals import Illegal
from companion.core.state import Action, Outcome
from companion.core.text import _
from companion.games.olmen.evening import Evening, Leaver
from companion.games.olmen.options import SEATS

T = TypeVar("T")


def swap_seats(evening: Evening, action: Action, players: tuple[int, int]) -> Outcome[Evening]:
    """What is a person's goes with them. The referee's job stays with the seat."""
    deal = evening.deal_in("dealing", "playing")
    if not evening.untouched:
        raise Illegal(_("Seats can be swapped only until the evening's first card."))
    one, other = players
    moved = _swapped(tuple(range(SEATS)), one, other)
    bookings = {booking.id: moved[booking.seat] for booking in evening.ledger.bookings}
    swapped = replace(
        evening,
        names=_swapped(evening.names, one, other),
        options=replace(evening.options, carried=_swapped(evening.options.carried, one, other)),
        ledger=evening.ledger.move(bookings),
        leavers=tuple(replace(each, seat=moved[each.seat]) for each in evening.leavers),
    )
    if pact := deal.pact:
        own = tuple(sorted(moved[seat] for seat in pact.players))
        theirs = tuple(sorted(moved[seat] for seat in pact.opponents))
        if deal.referee in own + theirs:
            raise Illegal(_("Someone in the duel or partnership would be the referee."))
        pact = replace(pact, players=own, opponents=theirs)
    return Outcome(
        swapped.with_deal(replace(deal, pact=pact)),
        _("%(names)s swap seats", names=[evening.names[one], evening.names[other]]),
    )


def substitute(evening: Evening, action: Action, player: int, name: str) -> Outcome[Evening]:
    deal = evening.deal_in("dealing")
    check_unused(name, evening.names, "name")
    early = frozenset(each.id for each in evening.ledger.bookings if each.round == deal.number)
    leaver = Leaver(player, evening.names[player], deal.number - 1, early)
    names = (*evening.names[:player], name, *evening.names[player + 1 :])
    return Outcome(
        replace(evening, names=names, leavers=(*evening.leavers, leaver)),
        _("%(new)s takes over from %(old)s", new=name, old=leaver.name),
    )


def time_limits(
    evening: Evening, action: Action, card_seconds: int, deal_minutes: int
) -> Outcome[Evening]:
    evening.deal_in("dealing")
    options = replace(evening.options, card_seconds=card_seconds, deal_minutes=deal_minutes)
    return Outcome(
        replace(evening, options=options),
        _(
            "Time limits: %(seconds)s s a card, %(minutes)s min a deal",
            seconds=card_seconds,
            minutes=deal_minutes,
        ),
    )


def _swapped(by_seat: tuple[T, ...], one: int, other: int) -> tuple[T, ...]:
    swapped = list(by_seat)
    swapped[one], swapped[other] = swapped[other], swapped[one]
    return tuple(swapped)
