"""The moves of a deal, from the elevens to the last card (O3 to O14)."""

from dataclasses import replace

from companion.core.clock import Clock
from companion.core.moves import stop_card_time
from companion.core.refusals import Illegal
from companion.core.state import Action, Call, Calls, Outcome
from companion.core.text import _
from companion.games.olmen.deal import HANDS, TRICKS, Deal, Pact, Play, Trick
from companion.games.olmen.evening import Evening
from companion.games.olmen.ranking import card_name


def duel(evening: Evening, action: Action, player: int, opponent: int) -> Outcome[Evening]:
    if player == opponent:
        raise Illegal(_("A duel needs two different players."))
    deal, names = _without_pact(evening), evening.names
    pact = Pact("duel", (evening.hand_of(deal, player),), (evening.hand_of(deal, opponent),))
    return Outcome(
        evening.with_deal(replace(deal, pact=pact)),
        _("Duel: %(name)s against %(opponent)s", name=names[player], opponent=names[opponent]),
    )


def partners(evening: Evening, action: Action, players: tuple[int, ...]) -> Outcome[Evening]:
    deal = _without_pact(evening)
    hands = tuple(sorted(evening.hand_of(deal, seat) for seat in players))
    others = tuple(hand for hand in range(HANDS) if hand not in hands)
    return Outcome(
        evening.with_deal(replace(deal, pact=Pact("partners", hands, others))),
        _("Partners: %(names)s", names=[evening.names[seat] for seat in players]),
    )


def start_deal(evening: Evening, action: Action) -> Outcome[Evening]:
    deal = evening.deal_in("dealing")
    options = evening.options
    clock = Clock(options.card_seconds, horn=options.deal_minutes * 60_000, running_since=action.t)
    started = replace(evening, clock=clock, taps_next=False)
    return Outcome(started, _("Deal %(number)s starts", number=deal.number))


def card(
    evening: Evening, action: Action, value: int | None = None, player: int | None = None
) -> Outcome[Evening]:
    deal = evening.deal_in("playing")
    turn = evening.turn
    if turn is None:
        raise Illegal(_("Say who took the trick first."))
    seat = turn if player is None else player
    hand = evening.hand_of(deal, seat)
    if hand not in deal.waiting:
        raise Illegal(_("%(name)s has played to this trick already.", name=evening.names[seat]))
    evening, overtime = stop_card_time(evening, action, turn)
    play = Play(action.id, hand, value, named=player is not None)
    trick = replace(deal.trick, plays=(*deal.trick.plays, play))
    evening, taken = settle(replace(evening, taps_next=value is None), deal.with_trick(trick))
    deed = _("%(name)s played a card", name=evening.names[seat])
    if value is not None:
        deed = _("%(name)s played the %(card)s", name=evening.names[seat], card=card_name(value))
    return Outcome(evening, deed, taken + overtime)


def trick_winner(evening: Evening, action: Action, player: int) -> Outcome[Evening]:
    """Ends the open trick by hand. Cards not yet entered go in as unknown."""
    deal = evening.deal_in("playing")
    winner, seats = evening.hand_of(deal, player), evening.seats_of(deal.four)
    missed = [Play(f"{action.id}/{seats[hand]}", hand, None, filler=True) for hand in deal.waiting]
    overtime: Calls = ()
    # With more than one card missing, only a stopwatch on the pad says whose time it was.
    if len(missed) == 1 or (missed and action.timed):
        missed[0] = replace(missed[0], id=action.id)
        evening, overtime = stop_card_time(evening, action, seats[missed[0].hand])
    evening = replace(evening, taps_next=evening.taps_next and len(missed) <= 1)
    trick = replace(deal.trick, plays=(*deal.trick.plays, *missed), picked=winner)
    evening, taken = settle(restart_card_time(evening, action), deal.with_trick(trick))
    return Outcome(evening, _("Trick to %(name)s", name=evening.names[player]), taken + overtime)


def light_scoring(evening: Evening, action: Action, on: bool) -> Outcome[Evening]:
    evening.deal_in("dealing", "playing")
    deed = _("Scoring without card values") if on else _("Every card is entered")
    return Outcome(replace(evening, light=on, taps_next=False), deed)


def redeal(evening: Evening, action: Action) -> Outcome[Evening]:
    deal = evening.deal_in("dealing", "playing")
    fresh = evening.fresh_deal(deal.number, evening.seat_of(deal.dealer))
    again = replace(evening, deal=fresh, clock=None)
    ledger = evening.ledger.rewound(deal.number, again.progress)
    return Outcome(replace(again, ledger=ledger), _("Redeal"))


def end_deal(
    evening: Evening, action: Action, leftovers: tuple[int, ...], returned: bool = False
) -> Outcome[Evening]:
    """With `returned`, a trick that waits for its winner is among the leftovers for good."""
    deal = evening.deal_in("playing")
    leftovers = by_hand(evening, deal, leftovers)
    overtime: Calls = ()
    if evening.turn is not None:
        evening, overtime = stop_card_time(evening, action, evening.turn)
    elif returned:
        deal = deal.with_trick(replace(deal.trick, returned=True))
    return Outcome(
        _close(evening, replace(deal, leftovers=leftovers)),
        _("Deal %(number)s ends", number=deal.number),
        overtime,
    )


def settle(evening: Evening, deal: Deal) -> tuple[Evening, Calls]:
    """Once the open trick has a winner, opens the next one or ends the deal."""
    trick = deal.trick
    if trick.winner is None:
        return evening.with_deal(deal), ()
    taken = (Call(trick.verdict(evening.names_of(deal.four)), has_place=True),)
    if trick.number == TRICKS:
        return _close(evening, deal), taken
    number = trick.number + 1
    following = Trick(number, evening.options.ranking(deal.number, number), leader=trick.winner)
    return evening.with_deal(deal.with_trick(following)), taken


def restart_card_time(evening: Evening, action: Action) -> Evening:
    """The next leader does not pay for the time that the referee took to settle a trick."""
    return replace(evening, clock=evening.clock and evening.clock.next_card(action.t))


def by_hand(evening: Evening, deal: Deal, by_seat: tuple[int, ...]) -> tuple[int, ...]:
    """Whoever sits out has neither a hand nor a pile."""
    sums = {evening.hand_of(deal, seat): each for seat, each in enumerate(by_seat) if each}
    return tuple(sums.get(hand, 0) for hand in range(HANDS))


def before_first_card(evening: Evening) -> Deal:
    deal = evening.deal_in("dealing", "playing")
    if deal.plays:
        raise Illegal(_("The deal has started already: a card is down."))
    return deal


def _without_pact(evening: Evening) -> Deal:
    deal = before_first_card(evening)
    if deal.pact:
        raise Illegal(_("This deal has a duel or partnership already."))
    return deal


def _close(evening: Evening, deal: Deal) -> Evening:
    return evening.with_deal(replace(deal, ended=True)).with_fresh_deal()
