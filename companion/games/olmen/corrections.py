"""Putting things right after the fact, in any deal, and appeals (O18)."""

from collections.abc import Iterator
from dataclasses import replace

from companion.core.fields import quoted
from companion.core.ledger import ADJUSTMENT, Booking
from companion.core.refusals import Illegal
from companion.core.state import Action, Call, Outcome
from companion.core.text import Text, _
from companion.games.olmen.counts import doubt_piles
from companion.games.olmen.deal import HANDS, Deal, Play, Ruling, Trick
from companion.games.olmen.evening import Evening
from companion.games.olmen.play import restart_card_time, settle
from companion.games.olmen.ranking import card_name


def amend(
    evening: Evening, action: Action, target: str, value: int, keep_piles: bool = False
) -> Outcome[Evening]:
    deal, trick, old = find_card(evening, target)
    plays = tuple(replace(old, value=value) if play is old else play for play in trick.plays)
    name = evening.name_of(deal.four[old.hand])
    deed = _("Card of %(name)s corrected to %(value)s", name=name, value=card_name(value))
    return _rejudge(evening, action, deal, replace(trick, plays=plays), deed, keep_piles)


def set_leader(
    evening: Evening, action: Action, deal: int, trick: int, player: int
) -> Outcome[Evening]:
    """The cards keep their order and pass, with their overtime, to the hands from the leader on."""
    the_deal, old = find_trick(evening, deal, trick)
    led = replace(old, leader=evening.hand_of(the_deal, player), leader_named=True)
    plays = tuple(
        replace(play, hand=hand) for play, hand in zip(old.plays, led.hands, strict=False)
    )
    late = evening.ledger.overtime(deal)
    overtime = {play.id: the_deal.four[play.hand] for play in plays if play.id in late}
    return _rejudge(
        replace(evening, ledger=evening.ledger.move(overtime)),
        action,
        the_deal,
        replace(led, plays=plays),
        led_by(evening, the_deal, led),
        keep_piles=False,
    )


def award_trick(
    evening: Evening, action: Action, deal: int, trick: int, player: int, keep_piles: bool = False
) -> Outcome[Evening]:
    the_deal, old = find_trick(evening, deal, trick)
    hand = evening.hand_of(the_deal, player)
    if old.winner is None and not (old.full and the_deal.ended):
        raise Illegal(_("Nobody has taken this trick."))
    deed = _(
        "Ruling: trick %(number)s to %(name)s",
        number=trick,
        name=evening.name_of(the_deal.four[hand]),
    )
    ruled = replace(old, ruling=Ruling(action.id, hand, old.ruling))
    return _rejudge(evening, action, the_deal, ruled, deed, keep_piles)


def adjust(
    evening: Evening, action: Action, player: int, points: float, note: str = ""
) -> Outcome[Evening]:
    if not points:
        raise Illegal(_("An adjustment of 0 changes nothing."), "points")
    person = evening.persons[player]
    booking = Booking(action.id, evening.round, person, points, ADJUSTMENT, evening.progress, note)
    return Outcome(
        replace(evening, ledger=evening.ledger.add(booking)), booking.told_of(evening.names[player])
    )


def appeal(
    evening: Evening,
    action: Action,
    target: str,
    against: tuple[int, ...],
    keep_piles: bool = False,
) -> Outcome[Evening]:
    votes = len(set(against) & set(evening.seats_of(appealed_deal(evening, target).four)))
    contested = decision(evening, target)
    if votes < HANDS:
        fails = _(
            "Appeal fails: %(votes)s of 4 against %(decision)s", votes=votes, decision=contested
        )
        return Outcome(evening, fails)
    upheld = _("Appeal upheld: %(decision)s no longer counts", decision=contested)
    if ruled := _ruled_trick(evening, target):
        deal, trick, ruling = ruled
        return _rejudge(
            evening, action, deal, replace(trick, ruling=ruling.earlier), upheld, keep_piles
        )
    return Outcome(replace(evening, ledger=evening.ledger.strike(target)), upheld)


def led_by(evening: Evening, deal: Deal, trick: Trick) -> Text:
    name = evening.name_of(deal.four[trick.leader])
    return _("%(name)s led trick %(number)s", name=name, number=trick.number)


def decision(evening: Evening, target: str) -> Text:
    """What an appeal against this ruling or booking is about."""
    if ruled := _ruled_trick(evening, target):
        deal, trick, ruling = ruled
        name = evening.name_of(deal.four[ruling.hand])
        return _(
            "the ruling that gave trick %(number)s to %(name)s", number=trick.number, name=name
        )
    booking = evening.ledger.counting(target)
    name = evening.name_of(booking.person)
    if booking.reason == ADJUSTMENT:
        return _("the adjustment for %(name)s (%(points)s)", name=name, points=booking.points)
    return _("the penalty for %(name)s (%(reason)s)", name=name, reason=booking.why)


def appealed_deal(evening: Evening, target: str) -> Deal:
    """The deal that this ruling or booking belongs to. Its four players can overturn it."""
    if ruled := _ruled_trick(evening, target):
        deal = ruled[0]
    elif (number := evening.ledger.counting(target).round) in range(1, len(evening.deals) + 1):
        deal = evening.deals[number - 1]
    else:
        deal = evening.fresh_deal(number, evening.due_dealer(number))
    if deal.referee is None:
        raise Illegal(_("With four there is no referee, and so no appeal."))
    return deal


def find_trick(evening: Evening, deal: int, trick: int) -> tuple[Deal, Trick]:
    begun = evening.begun_deal(deal)
    if trick > len(begun.tricks):
        raise Illegal(_("Trick %(number)s has not been played.", number=trick))
    return begun, begun.tricks[trick - 1]


def find_card(evening: Evening, target: str) -> tuple[Deal, Trick, Play]:
    for deal, trick in _tricks_with(evening, target):
        for play in trick.plays:
            if play.id == target:
                return deal, trick, play
    raise Illegal(_("Action %(id)s is not a card that counts.", id=quoted(target)))


def _tricks_with(evening: Evening, target: str) -> Iterator[tuple[Deal, Trick]]:
    for deal in reversed(evening.deals):
        if trick := deal.tricks_by_action.get(target):
            yield deal, trick


def _ruled_trick(evening: Evening, target: str) -> tuple[Deal, Trick, Ruling] | None:
    for deal, trick in _tricks_with(evening, target):
        if trick.ruling and trick.ruling.id == target:
            return deal, trick, trick.ruling
    return None


def _rejudge(
    evening: Evening, action: Action, deal: Deal, trick: Trick, deed: Text, keep_piles: bool
) -> Outcome[Evening]:
    """Puts a corrected trick in its place. Later cards stay with the hands that played them."""
    former_winner = deal.tricks[trick.number - 1].winner
    deal = deal.with_trick(trick)
    if trick.winner is None:
        return Outcome(evening.with_deal(deal), deed)
    if former_winner is None and not deal.ended:  # The open trick was waiting for this card.
        evening, taken = settle(restart_card_time(evening, action), deal)
        return Outcome(evening, deed, taken)
    still_in_view = deal.trick.number == trick.number + 1 and not deal.trick.plays
    if former_winner not in (None, trick.winner):
        deal = doubt_piles(deal) if keep_piles else replace(doubt_piles(deal), piles=None)
        if still_in_view:
            deal = deal.with_trick(replace(deal.trick, leader=trick.winner))
    call = Call(
        trick.verdict(evening.names_of(deal.four)), has_place=still_in_view and not deal.ended
    )
    return Outcome(evening.with_deal(deal), deed, (call,))
