"""What changes between deals: who plays, in which order, and with how much time (O4)."""

from collections.abc import Sequence
from dataclasses import replace

from companion.core.names import caseless, check_unused
from companion.core.refusals import Illegal
from companion.core.state import Action, Outcome
from companion.core.text import Text, _
from companion.games.olmen.deal import HANDS, Deal, Pact
from companion.games.olmen.evening import Evening, Leaver
from companion.games.olmen.options import MAX_DEALS, SEATS, Options


def join(
    evening: Evening, action: Action, name: str, seat: int | None = None, carried: float = 0
) -> Outcome[Evening]:
    evening.deal_in("dealing")
    if reason := no_room_to_join(evening):
        raise Illegal(reason)
    check_unused(name, evening.names, "name")
    last, seats = len(evening.names), list(evening.seats)
    if seat is not None and seat > last:
        raise Illegal(_("The last seat is number %(number)s.", number=last), "seat")
    seats.insert(last if seat is None else seat, last)
    person = f"{last}+{caseless(name)}"  # After an Undo somebody else can get this number.
    grown = replace(
        evening,
        names=(*evening.names, name),
        persons=(*evening.persons, person),
        numbers=(*evening.numbers, last),
        options=replace(evening.options, carried=(*evening.options.carried, carried)),
        away=evening.away | {person},
    )
    grown = replace(grown, arrivals={**evening.arrivals, person: grown.progress})
    return Outcome(_let_in(_reordered(grown, seats), person), _("%(name)s arrives", name=name))


def sit_out(evening: Evening, action: Action, player: int) -> Outcome[Evening]:
    evening.deal_in("dealing")
    _check_present(evening, player)
    if len(evening.seated) == HANDS:
        raise Illegal(_("Olmen needs four people."))
    planned = max(evening.past.count, evening.planned - _turns_left(evening, player))
    smaller = replace(evening, away=evening.away | {evening.persons[player]}, planned=planned)
    return Outcome(_shared_anew(smaller), _("%(name)s leaves", name=evening.names[player]))


def come_back(evening: Evening, action: Action, player: int) -> Outcome[Evening]:
    evening.deal_in("dealing")
    name = evening.names[player]
    if player in evening.seated:
        raise Illegal(_("%(name)s is playing already.", name=name))
    return Outcome(_let_in(evening, evening.persons[player]), _("%(name)s is back", name=name))


def swap_seats(
    evening: Evening,
    action: Action,
    players: tuple[int, int],
    fair_turns: bool = False,
    fair_hands: bool = False,
) -> Outcome[Evening]:
    """Without `fair_turns`, the turn to deal stays with the seat."""
    deal, (one, other) = _before_play(evening), players
    swapped = replace(
        _reordered(evening, [{one: other, other: one}.get(seat, seat) for seat in evening.seats]),
        fair_turns=evening.fair_turns or fair_turns,
        fair_hands=evening.fair_hands or (fair_turns and fair_hands),
    )
    dealer = (swapped if fair_turns else evening).seat_of(deal.dealer)
    deed = _("%(names)s swap seats", names=[evening.names[seat] for seat in players])
    return Outcome(_dealt_by(swapped, dealer), deed)


def next_referee(
    evening: Evening, action: Action, player: int, fair_hands: bool = False
) -> Outcome[Evening]:
    _before_play(evening)
    _check_present(evening, player)
    name = evening.names[player]
    if fair_hands and evening.turns[player] > _fewest_turns(evening):
        raise Illegal(_("%(name)s has dealt already, and others have not.", name=name))
    fair = replace(evening, fair_turns=True, fair_hands=evening.fair_hands or fair_hands)
    return Outcome(_dealt_by(fair, player), _("%(name)s deals next", name=name))


def substitute(evening: Evening, action: Action, player: int, name: str) -> Outcome[Evening]:
    deal = evening.deal_in("dealing")
    _check_present(evening, player)
    check_unused(name, evening.names, "name")
    leaver = Leaver(
        evening.persons[player], evening.names[player], f"+{action.id}", evening.progress
    )
    changed = replace(
        evening,
        names=(*evening.names[:player], name, *evening.names[player + 1 :]),
        persons=(*evening.persons[:player], leaver.heir, *evening.persons[player + 1 :]),
        leavers=(*evening.leavers, leaver),
    )
    deed = _("%(new)s takes over from %(old)s", new=name, old=leaver.name)
    return Outcome(_dealt_by(changed, changed.seat_of(deal.dealer)), deed)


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


def no_room_to_join(evening: Evening) -> Text | None:
    full = len(evening.names) == SEATS[-1]
    return _("A table holds at most %(most)s people.", most=SEATS[-1]) if full else None


def _before_play(evening: Evening) -> Deal:
    deal = evening.deal_in("dealing", "playing")
    if deal.plays:
        raise Illegal(_("This can be changed between deals."))
    return deal


def _check_present(evening: Evening, seat: int) -> None:
    if seat not in evening.seated:
        raise Illegal(_("%(name)s is away.", name=evening.names[seat]))


def _fewest_turns(evening: Evening) -> int:
    return min(map(evening.turns.__getitem__, evening.seated))


def _turns_left(evening: Evening, seat: int) -> int:
    return max(0, evening.rounds - evening.turns[seat])


def _reordered(evening: Evening, seats: Sequence[int]) -> Evening:
    rows = evening.names, evening.persons, evening.numbers, evening.options.carried
    by_seat = list(zip(*rows, strict=True))
    names, persons, numbers, carried = zip(*(by_seat[seat] for seat in seats), strict=True)
    options = replace(evening.options, carried=carried)
    return replace(evening, names=names, persons=persons, numbers=numbers, options=options)


def _let_in(evening: Evening, person: str) -> Evening:
    """They deal in the round that is under way, and make up no earlier one."""
    seat = evening.seat_of(person)
    behind = max(0, _fewest_turns(evening) - evening.turns[seat])
    skipped = {**evening.skipped, person: evening.skipped.get(person, 0) + behind}
    larger = replace(evening, away=evening.away - {person}, skipped=skipped)
    planned = min(MAX_DEALS, evening.planned + _turns_left(larger, seat))
    return _shared_anew(replace(larger, planned=planned))


def _shared_anew(evening: Evening) -> Evening:
    fair = replace(evening, fair_turns=True, fair_hands=True)
    if fair.planned == fair.past.count:
        return fair.with_fresh_deal()
    return _dealt_by(fair, fair.seat_of(_before_play(fair).dealer))


def _dealt_by(evening: Evening, dealer: int) -> Evening:
    """The coming deal, for those who are here now. A duel or partnership stays with its people."""
    old = _before_play(evening)
    if dealer not in evening.seated:
        dealer = min(evening.circle(dealer), key=evening.turns.__getitem__)
    new = evening.fresh_deal(old.number, dealer)
    if old.pact:
        were, are = evening.seats_of(old.four), evening.seats_of(new.four)
        sides = [[were[hand] for hand in side] for side in (old.pact.players, old.pact.opponents)]
        if not {*sides[0], *sides[1]} <= set(are):
            raise Illegal(_("Someone in the duel or partnership would hold no cards."))
        new = replace(new, pact=Pact(old.pact.kind, *(tuple(map(are.index, s)) for s in sides)))
    return replace(evening, deal=new)
