"""Sums that the table has counted by hand after a deal: its piles and its leftovers."""

from dataclasses import replace

from companion.core.refusals import Illegal
from companion.core.state import Action, Outcome
from companion.core.text import _
from companion.games.olmen.deal import Deal
from companion.games.olmen.evening import Evening
from companion.games.olmen.play import by_hand


def count_piles(
    evening: Evening, action: Action, deal: int, piles: tuple[int, ...]
) -> Outcome[Evening]:
    counted = with_piles(evening, deal)
    piles = by_hand(evening, counted, piles)
    return Outcome(
        evening.with_deal(replace(counted, piles=piles, recount=None)),
        _("Piles of deal %(number)s counted", number=deal),
    )


def count_leftovers(
    evening: Evening, action: Action, deal: int, leftovers: tuple[int, ...]
) -> Outcome[Evening]:
    counted = with_leftovers(evening, deal)
    leftovers = by_hand(evening, counted, leftovers)
    return Outcome(
        evening.with_deal(replace(counted, leftovers=leftovers)),
        _("Leftovers of deal %(number)s corrected", number=deal),
    )


def with_piles(evening: Evening, number: int) -> Deal:
    """This deal, if its piles can be counted."""
    deal = evening.begun_deal(number)
    if not deal.ended:
        raise Illegal(_("Count the piles when the deal is over."))
    if not deal.has_unknown_cards:
        raise Illegal(_("Every card of this deal is known. Correct a card instead."))
    return deal


def with_leftovers(evening: Evening, number: int) -> Deal:
    """This deal, if its leftovers can be corrected."""
    deal = evening.begun_deal(number)
    if not deal.ended:
        raise Illegal(_("This deal is still being played."))
    if deal.played_out and not any(deal.leftovers):
        raise Illegal(_("Every card of this deal was played, so nothing is left over."))
    return deal


def doubt_piles(deal: Deal) -> Deal:
    """A trick has changed hands, and only the table knows in which pile it lay at the count."""
    return replace(deal, recount=deal.piles or deal.recount)
