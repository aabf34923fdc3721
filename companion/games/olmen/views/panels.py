"""What Olmen's sheets show: More, and the rare things behind it."""

from contextlib import suppress
from dataclasses import dataclass, replace

from companion.core.fields import Omittable, one_of
from companion.core.game import Appeal, Panel, Roster
from companion.core.moves import read_target
from companion.core.refusals import Illegal
from companion.core.text import Text, _
from companion.games.olmen import moves
from companion.games.olmen.corrections import appealed_deal, decision, find_card, find_trick
from companion.games.olmen.counts import with_leftovers, with_piles
from companion.games.olmen.deal import DECK_POINTS, HANDS, Deal, Trick
from companion.games.olmen.evening import Evening, Question
from companion.games.olmen.layout import overtime_of
from companion.games.olmen.play import before_first_card
from companion.games.olmen.ranking import Ranking, card_name
from companion.games.olmen.seating import limits_in_words, no_room_to_join


@dataclass(frozen=True)
class TrickCard:
    id: str
    seat: int
    value: int | None
    wins: bool
    surplus: bool  # the deal has more of this value than the deck

    @property
    def name(self) -> Text | int | str:
        return card_name(self.value)


@dataclass(frozen=True)
class TrickView:
    deal: int
    number: int
    names: tuple[str, ...]  # of those who played that deal
    players: list[int]
    leader: int
    winner: int | None
    ranking: Ranking
    cards: list[TrickCard]
    verdict: Text
    ruling: str | None
    question: Question | None
    piles_counted: bool


@dataclass(frozen=True)
class TrickList:
    deal: int
    deals: int
    tricks: list[TrickView]


@dataclass(frozen=True)
class CardView:
    card: TrickCard
    trick: TrickView
    removal: list[Text]  # what follows from taking it out
    late: bool  # it has overtime, or the next card has
    fold: str | None  # the one to open


@dataclass(frozen=True)
class Count:
    """A form with a sum for each hand. With `so_far`, they should come to `goal`."""

    deal: int
    ended: bool
    names: tuple[str, ...]
    players: list[int]
    entered: list[int] | None  # by seat
    so_far: int | None
    note: Text | None = None
    only_card: TrickCard | None = None  # with 47 known, the other
    goal: int = DECK_POINTS


@dataclass(frozen=True)
class AppealView(Appeal):
    names: tuple[str, ...]  # of those who played that deal


def tricks(evening: Evening, deal: int | None = None) -> TrickList:
    latest = evening.latest_deal
    begun = latest.number if latest else 0
    shown = evening.begun_deal(deal or begun or 1)
    views = [
        _trick_view(evening, shown, each) for each in shown.tricks if each.plays or not shown.ended
    ]
    return TrickList(shown.number, begun, views[::-1])


def trick(evening: Evening, deal: int, trick: int) -> TrickView:
    return _trick_view(evening, *find_trick(evening, deal, trick))


def card(evening: Evening, target: str, fold: str | None = None) -> CardView:
    deal, its_trick, play = find_card(evening, target)
    shown = _trick_view(evening, deal, its_trick)
    removal = [_("Every later card moves up one place, and so passes to another player.")]
    last = deal.tricks[(len(deal.plays) - 1) // HANDS]
    if deal.ended and deal.played_out:
        removal.append(_("The last card of the deal will then have to be filled in."))
    elif last.ruling or (last.picked is not None and not last.known):
        removal.append(
            _("Trick %(number)s may be open again, and lose its winner.", number=last.number)
        )
    late = overtime_of(evening, deal, deal.plays[deal.plays.index(play) :][:2])
    return CardView(shown.cards[its_trick.plays.index(play)], shown, removal, bool(late), fold)


def leftovers(evening: Evening, deal: int | None = None) -> Count:
    """Ends the deal in play, or with `deal` corrects one that has ended."""
    note = None
    counted = evening.deal_in("playing") if deal is None else with_leftovers(evening, deal)
    if deal is None and counted.turn is None:
        note = _(
            "Nobody has taken trick %(number)s, so its four cards go back too. "
            "If someone took it, close this and say who first.",
            number=counted.trick.number,
        )
        counted = counted.with_trick(replace(counted.trick, returned=True))
    entered = counted.leftovers if counted.ended else None
    so_far = None if counted.provisional else sum(counted.points)
    return _count(evening, counted, entered, so_far, note)


def piles(evening: Evening, deal: int) -> Count:
    counted, note = with_piles(evening, deal), None
    if counted.recount:
        note = _(
            "A trick has changed hands since this count. If it lay in the wrong pile, move it."
        )
    count = _count(evening, counted, counted.piles or counted.recount, sum(counted.leftovers), note)
    if unknown := counted.last_unknown():
        play, value = unknown
        card = TrickCard(play.id, count.players[play.hand], value, False, False)
        return replace(count, only_card=card)
    return count


def appeal(evening: Evening, target: str) -> AppealView:
    deal = appealed_deal(evening, target)
    voters = sorted(evening.seats_of(deal.four))
    return AppealView(target, decision(evening, target), voters, evening.names_then(deal.four))


def contestable(evening: Evening, target: str) -> Appeal | None:
    """Not once one of the four has left, as their seat's phone is now somebody else's."""
    with suppress(Illegal):
        view = appeal(evening, target)
        if not evening.finished and all(view.names[n] == evening.names[n] for n in view.voters):
            return Appeal(target, view.decision, view.voters)
    return None


def out_of_turn(evening: Evening) -> list[int]:
    """The seats that have played to the open trick."""
    deal = evening.deal_in("playing")
    if not deal.waiting:
        raise Illegal(_("Say who took the trick first."))
    return evening.seats_of(deal.four[play.hand] for play in deal.trick.plays)


def players(evening: Evening) -> Roster:
    dealer = evening.seat_of(evening.deal.dealer) if evening.deal else None
    return Roster(
        order=tuple(evening.seats),
        present=evening.seated,
        notes={} if dealer is None else {dealer: _("deals") if evening.clock else _("deals next")},
        may_change=evening.phase == "dealing",
        no_room=_("The cards are dealt, so a latecomer joins after this deal.")
        if evening.deal and evening.deal.pact
        else no_room_to_join(evening),
        limits=limits_in_words(evening.options),
        options=evening.options,
    )


def _trick_view(evening: Evening, deal: Deal, trick: Trick) -> TrickView:
    seats, surplus = evening.seats_of(deal.four), deal.surplus
    return TrickView(
        deal=deal.number,
        number=trick.number,
        names=evening.names_then(deal.four),
        players=seats,
        leader=seats[trick.leader],
        winner=None if trick.winner is None else seats[trick.winner],
        ranking=trick.ranking,
        cards=[
            TrickCard(
                play.id,
                seats[play.hand],
                play.value,
                play.hand == trick.winner,
                play.value in surplus,
            )
            for play in trick.plays
        ],
        verdict=trick.verdict(evening.names_of(deal.four)),
        ruling=trick.ruling.id if trick.ruling else None,
        question=evening.question_in(deal) if trick is deal.misled else None,
        piles_counted=deal.piles is not None and deal.has_unknown_cards,
    )


def _count(
    evening: Evening,
    deal: Deal,
    entered: tuple[int, ...] | None,
    so_far: int | None,
    note: Text | None,
) -> Count:
    names, seats = evening.names_then(deal.four), evening.seats_of(deal.four)
    sums = evening.by_seat(deal.by_person(entered)) if entered else None
    return Count(deal.number, deal.ended, names, seats, sums, so_far, note)


PANELS: dict[str, Panel[Evening]] = {
    "more": Panel(),
    "mend": Panel(),
    "how": Panel(),
    "tricks": Panel(tricks, deal=Omittable(moves.deal)),
    "trick": Panel(trick, deal=moves.deal, trick=moves.trick),
    "card": Panel(card, target=read_target, fold=Omittable(one_of("removing", "inserting"))),
    "leftovers": Panel(leftovers, deal=Omittable(moves.deal)),
    "piles": Panel(piles, deal=moves.deal),
    "appeal": Panel(appeal, target=read_target),
    "elevens": Panel(before_first_card),
    "out-of-turn": Panel(out_of_turn),
    "adjust": Panel(),
    "paper-ballot": Panel(Evening.open_ballot),
    "players": Panel(players),
}
