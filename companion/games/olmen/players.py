"""A table that changes: who sits where, who stands in, and how much time they get."""

from dataclasses import replace

from companion.core.names import check_unused
from companion.core.refusals import Illegal
from companion.core.state import Action, Outcome
from companion.core.text import Text, _
from companion.games.olmen.deal import Deal
from companion.games.olmen.evening import Evening, Leaver
from companion.games.olmen.options import Options
from companion.games.olmen.past import Renumbering


def swap_seats(
    evening: Evening, action: Action, players: tuple[int, int], fair_turns: bool = False
) -> Outcome[Evening]:
    """What is a person's goes with them. Their turn to deal does so only with `fair_turns`."""
    deal, (one, other) = _before_play(evening), players
    seats = tuple({one: other, other: one}.get(seat, seat) for seat in evening.seats)
    swap = Renumbering(seats)
    coming = evening.fresh_deal(deal.number, seats[deal.dealer]) if fair_turns else deal
    swapped = replace(
        evening,
        names=swap.row(evening.names),
        ids=swap.row(evening.ids),
        options=replace(evening.options, carried=swap.row(evening.options.carried)),
        ledger=evening.ledger.move({each.id: seats[each.seat] for each in evening.ledger.bookings}),
        leavers=tuple(replace(each, seat=seats[each.seat]) for each in evening.leavers),
        past=evening.past.renumbered(swap),
        deal=_check_pact(replace(coming, pact=deal.pact and swap.pact(deal.pact))),
        fair_turns=evening.fair_turns or fair_turns,
    )
    return Outcome(swapped, _("%(names)s swap seats", names=[evening.names[n] for n in players]))


def next_referee(evening: Evening, action: Action, player: int) -> Outcome[Evening]:
    deal = _before_play(evening)
    coming = _check_pact(replace(evening.fresh_deal(deal.number, player), pact=deal.pact))
    deed = _("%(name)s deals next", name=evening.names[player])
    return Outcome(replace(evening, deal=coming, fair_turns=True), deed)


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
    changed = replace(evening, options=options, former_seconds=evening.stopwatch_seconds)
    return Outcome(changed, limits_in_words(options))


def limits_in_words(options: Options) -> Text:
    if not options.card_seconds:
        return _("No stopwatch, %(minutes)s min a deal", minutes=options.deal_minutes)
    return _(
        "Time limits: %(seconds)s s a card, %(minutes)s min a deal",
        seconds=options.card_seconds,
        minutes=options.deal_minutes,
    )


def _before_play(evening: Evening) -> Deal:
    deal = evening.deal_in("dealing", "playing")
    if deal.plays:
        raise Illegal(_("This can be changed between deals."))
    return deal


def _check_pact(deal: Deal) -> Deal:
    if deal.pact and not set(deal.pact.players + deal.pact.opponents) <= set(deal.players):
        raise Illegal(_("Someone in the duel or partnership would hold no cards."))
    return deal
