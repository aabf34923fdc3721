"""Corrections that change whose each card was.

The referee taps values, and the hands follow from who led. So a card too many or too few, or a
wrong leader, is wrong for every card after it, and the rest of the deal is laid out anew.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from companion.core.refusals import Illegal
from companion.core.state import Action, Outcome
from companion.core.text import Text, _
from companion.games.olmen.corrections import find_card, find_trick, led_by
from companion.games.olmen.counts import doubt_piles
from companion.games.olmen.deal import HANDS, TRICKS, Deal, Play, Trick
from companion.games.olmen.evening import Evening
from companion.games.olmen.ranking import card_name


def reseat(
    evening: Evening, action: Action, deal: int, trick: int, player: int | None = None
) -> Outcome[Evening]:
    """This trick was led by `player`, or else by the winner of the one before."""
    the_deal, old = find_trick(evening, deal, trick)
    if player is None:
        led = replace(old, leader=_doubted_leader(the_deal, old))
    else:
        led = replace(old, leader=evening.hand_of(the_deal, player), leader_named=True)
    laid = _laid_out(evening, the_deal.with_trick(led), trick, the_deal.plays)
    return _put_in_place(evening, the_deal, laid, led_by(evening, the_deal, led))


def keep_seats(evening: Evening, action: Action, deal: int, trick: int) -> Outcome[Evening]:
    the_deal, old = find_trick(evening, deal, trick)
    _doubted_leader(the_deal, old)
    return Outcome(
        evening.with_deal(the_deal.with_trick(replace(old, leader_named=True))),
        led_by(evening, the_deal, old),
    )


def remove_card(evening: Evening, action: Action, target: str) -> Outcome[Evening]:
    deal, trick, card = find_card(evening, target)
    if card.filler and card.value is None:
        raise Illegal(_("This card was never entered, so it cannot be one too many."))
    plays = deal.plays
    index = plays.index(card)
    del plays[index]
    gap = _first_filler(plays, index)
    if gap is None and deal.played_out and deal.ended:  # It ended before its real last card.
        gap = len(plays)
    if gap is not None:
        plays.insert(gap, Play(action.id, card.hand, None, filler=True))
    name = card_name(card.value)
    deed = _("Removed the %(card)s from trick %(number)s", card=name, number=trick.number)
    return _shift(evening, deal, trick.number, plays, deed)


def insert_card(
    evening: Evening, action: Action, target: str, value: int, behind: bool = False
) -> Outcome[Evening]:
    deal, trick, card = find_card(evening, target)
    plays = deal.plays
    index = plays.index(card) + behind
    for late in overtime_of(evening, deal, plays[index : index + 1]):  # That was two cards' time.
        evening = replace(evening, ledger=evening.ledger.strike(late))
    if (gap := _first_filler(plays, index)) is not None:
        del plays[gap]
    if len(plays) == TRICKS * HANDS:
        raise Illegal(_("This deal has all its 48 cards. Remove one first."))
    plays.insert(index, Play(action.id, card.hand, value))
    number = index // HANDS + 1
    deed = _("Inserted the %(card)s in trick %(number)s", card=card_name(value), number=number)
    return _shift(evening, deal, trick.number, plays, deed)


def overtime_of(evening: Evening, deal: Deal, cards: list[Play]) -> list[str]:
    booked = evening.ledger.overtime(deal.number)
    return [card.id for card in cards if card.id in booked]


def _doubted_leader(deal: Deal, trick: Trick) -> int:
    due = trick.due_leader(deal.tricks[trick.number - 2]) if trick.number > 1 else trick.leader
    if due == trick.leader:
        raise Illegal(_("It is settled who led trick %(number)s.", number=trick.number))
    return due


def _first_filler(plays: list[Play], start: int) -> int | None:
    """A trick that was ended by hand ended in the right place, so a shift stops there."""
    rest = range(start, len(plays))
    return next((i for i in rest if plays[i].filler and plays[i].value is None), None)


def _shift(
    evening: Evening, deal: Deal, first: int, plays: list[Play], deed: Text
) -> Outcome[Evening]:
    returned = deal.trick.returned and len(plays) == len(deal.plays)  # still the same four cards
    shifted = deal.with_trick(replace(deal.trick, returned=returned))
    return _put_in_place(evening, deal, _laid_out(evening, shifted, first, plays), deed)


def _laid_out(evening: Evening, deal: Deal, first: int, plays: list[Play]) -> Deal:
    """The deal with these cards, laid out anew from the trick `first` on."""
    tricks = list(deal.tricks[: first - 1])
    for number in range(first, TRICKS + 1):
        if number <= len(deal.tricks):
            trick = deal.tricks[number - 1]
        else:
            ranking = evening.options.ranking(deal.number, number)
            trick = Trick(number, ranking, leader=tricks[-1].winner or 0)
        if number > first:
            trick = replace(trick, leader=trick.due_leader(tricks[-1]))
        cards = plays[(number - 1) * HANDS : number * HANDS]
        tricks.append(_with_cards(trick, _in_turn(cards, trick.hands)))
        if tricks[-1].winner is None:
            if len(plays) > number * HANDS:
                raise Illegal(_("Say who took the trick first."))
            break
    return replace(deal, tricks=tuple(tricks))


def _with_cards(trick: Trick, plays: tuple[Play, ...]) -> Trick:
    if len(plays) < HANDS:
        return replace(trick, plays=plays, picked=None, ruling=None)
    # If a "?" has moved in, the trick stays with its winner until that card is known.
    return replace(trick, plays=plays, picked=replace(trick, ruling=None).winner)


def _in_turn(cards: Sequence[Play], hands: list[int]) -> tuple[Play, ...]:
    """Cards go to the hands in turn, but one that was played out of turn stays with its owner."""
    owned = {card.hand: card for card in reversed(cards) if card.named}
    free = (hand for hand in hands if hand not in owned)
    return tuple(
        card if owned.get(card.hand) is card else replace(card, hand=next(free), named=False)
        for card in cards
    )


def _put_in_place(evening: Evening, old: Deal, new: Deal, deed: Text) -> Outcome[Evening]:
    if [trick.winner for trick in old.tricks] != [trick.winner for trick in new.tricks]:
        new = doubt_piles(new)
    were, are, seats = dict(_turns(old)), dict(_turns(new)), evening.seats_of(old.four)
    overtime = {
        card: old.four[are[card]]
        for card, person in evening.ledger.overtime(old.number).items()
        # One that the referee has moved stays put.
        if card in are and card in were and seats[were[card]] == evening.seat_of(person)
    }
    corrected = replace(evening, ledger=evening.ledger.move(overtime)).with_deal(new)
    if not new.ended and new.trick.winner is not None:
        corrected = corrected.with_deal(replace(new, ended=True)).with_fresh_deal()
    return Outcome(corrected, deed)


def _turns(deal: Deal) -> Iterator[tuple[str, int]]:
    """Each card, with the hand whose time was running when it fell."""
    for trick in deal.tricks:
        waiting = trick.hands
        for play in trick.plays:
            yield play.id, waiting[0]
            waiting.remove(play.hand)
