"""What a phone is told of Olmen in advance, so that static/js/games/olmen/ can play on."""

from dataclasses import dataclass, replace

from companion.core.clock import Limits
from companion.core.text import _
from companion.games.olmen.deal import VERDICTS, Trick
from companion.games.olmen.evening import Evening
from companion.games.olmen.ranking import FACES, Ranking


@dataclass(frozen=True)
class CardDown:
    id: str
    seat: int
    value: int | None


@dataclass(frozen=True)
class Taken:
    """A trick that has gone to its winner. `how` is a key of WORDS."""

    seat: int
    points: int
    how: str
    value: int | None
    cards: list[CardDown]


@dataclass(frozen=True)
class Facts:
    phase: str
    round: int
    dealer: int | None
    players: list[int]  # the four who hold cards, in the order of play from the dealer's right
    trick: int
    leader: int | None
    cards: list[CardDown]
    last: Taken | None
    totals: list[float]
    unsure: bool  # whatever the open trick holds
    light: bool
    turn: int | None
    timed: bool
    limits: Limits | None
    rankings: list[Ranking]
    limits_at_start: Limits
    penalty_sign: float


WORDS = {
    **VERDICTS,
    "card": _("%(name)s played the %(card)s"),
    "missed": _("%(name)s played a card"),
    "trick": _("Trick %(number)s"),
    "tapCard": _("Tap the card that %(name)s plays."),
    "deals": _("%(name)s deals"),
    "turn": _("%(name)s to play."),
    "whoTook": _("Who took it?"),
    "firstWins": _("Trump %(value)s, first wins"),
    "lastWins": _("Trump %(value)s, last wins"),
    "level": _("Everyone is level so far."),
    "early": _("It is too early to say who loses."),
    "alone": _("%(name)s would lose now"),
    "share": _("%(names)s would share the loss now"),
    "loses": _("%(names)s would lose now: %(gaps)s."),
    "youLose": _("You are in the middle and would lose: %(gaps)s."),
    "safe": _("You are out of the middle for now: %(gap)s."),
    "above": _("%(points)s above %(name)s"),
    "below": _("%(points)s below %(name)s"),
    "1": _("A"),
    "11": _("J"),
    "12": _("Q"),
    **{f"name{value}": name for value, name in FACES.items()},
}


def facts_of(evening: Evening) -> Facts:
    deal, options = evening.deal, evening.options
    before = deal.tricks[-2] if deal and deal.trick.number > 1 else None
    missed = deal and replace(deal, tricks=deal.tricks[:-1]).provisional
    limits = Limits(options.card_seconds, options.deal_minutes * 60_000)
    seats = evening.seats_of(deal.four) if deal else []
    return Facts(
        phase=evening.phase,
        round=evening.round,
        dealer=evening.seat_of(deal.dealer) if deal else None,
        players=seats,
        trick=deal.trick.number if deal else 1,
        leader=seats[deal.trick.leader] if deal else None,
        cards=_cards(deal.trick, seats) if deal else [],
        last=_taken(before, seats) if before else None,
        totals=evening.totals,
        unsure=bool(evening.past.provisional or evening.question or missed),
        light=evening.light,
        turn=evening.on_clock,
        timed=evening.timed,
        limits=limits if evening.clock else None,
        rankings=options.rankings(evening.round or 1),
        limits_at_start=limits,
        penalty_sign=1 if options.penalties == "add" else -1,
    )


def _cards(trick: Trick, seats: list[int]) -> list[CardDown]:
    return [CardDown(play.id, seats[play.hand], play.value) for play in trick.plays]


def _taken(trick: Trick, seats: list[int]) -> Taken | None:
    if trick.winner is None:
        return None
    return Taken(seats[trick.winner], trick.points, trick.how, trick.best, _cards(trick, seats))
