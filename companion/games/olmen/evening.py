"""The state of an evening of Olmen, and the score that follows from it (O20 to O22)."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from itertools import chain
from typing import Any

from companion.core.ballot import Ballot
from companion.core.fields import MAX_POINTS, tidy
from companion.core.ledger import ADJUSTMENT, Booking, Ledger
from companion.core.names import caseless
from companion.core.refusals import Illegal
from companion.core.state import Credit, State
from companion.core.text import Text, _
from companion.games.olmen.deal import HANDS, Deal, Trick
from companion.games.olmen.middle import losers, loss_shares
from companion.games.olmen.options import Options, by_number
from companion.games.olmen.past import Past

AWARD = -10
_SIGNS = {"add": 1, "subtract": -1}


@dataclass(frozen=True)
class Score:
    """Each part is signed as it counts."""

    tricks: int
    leftovers: int
    penalties: float
    adjustments: float
    award: int = 0
    carried: float = 0
    paper: float = 0

    @property
    def total(self) -> float:
        booked = self.penalties + self.adjustments
        return tidy(self.tricks + self.leftovers + booked + self.award + self.carried + self.paper)


@dataclass(frozen=True)
class Question:
    """Whether the new winner of the trick before led this one: `reseat`, or `keep_seats`."""

    deal: int
    trick: int
    text: Text


@dataclass(frozen=True)
class Leaver:
    """Someone whose seat a substitute has taken over."""

    seat: int
    name: str
    last_deal: int
    bookings: frozenset[str]  # all that were made before they left


@dataclass(frozen=True, kw_only=True)
class Evening(State):
    options: Options
    planned: int
    deal: Deal | None  # being dealt or played; None after the last
    past: Past = field(default_factory=Past)
    ids: tuple[str, ...]
    fair_turns: bool = False  # whoever has dealt least deals next, and not simply the next seat
    former_seconds: int = 0  # the card's limit before the stopwatch was switched off
    light: bool = False
    taps_next: bool = False  # in light scoring
    voted: bool = False
    best_referee: int | None = None
    leavers: tuple[Leaver, ...] = ()
    paper: tuple[float, ...] | None = None  # the totals of an evening that was scored on paper

    @property
    def seats(self) -> range:
        return range(len(self.names))

    @property
    def refereed(self) -> bool:
        """With four, everyone holds cards."""
        return len(self.names) > HANDS

    @property
    def on_paper(self) -> bool:
        return self.paper is not None

    @property
    def stopwatch_seconds(self) -> int:
        """The limit for a card, or what switching the stopwatch on would make it."""
        return self.options.card_seconds or self.former_seconds or Options.card_seconds

    @property
    def phase(self) -> str:
        if self.deal:
            return "playing" if self.clock else "dealing"
        return "finished" if self.voted else "voting"

    @property
    def round(self) -> int:
        return self.deal.number if self.deal else self.past.count

    @property
    def finished(self) -> bool:
        return self.voted

    @property
    def deals(self) -> tuple[Deal, ...]:
        return (*self.past.deals, self.deal) if self.deal else self.past.deals

    @property
    def latest_deal(self) -> Deal | None:
        """The deal in play, or else the one that has just ended."""
        return self.deal if self.clock else next(reversed(self.past.deals), None)

    @property
    def provisional(self) -> bool:
        return bool(self.past.provisional or (self.deal and self.deal.provisional))

    @property
    def unsettled(self) -> bool:
        """Whether something that the referee has yet to say could change the totals."""
        return self.provisional or self.question is not None

    @property
    def miscounted(self) -> list[Deal]:
        """Every deal that has ended and does not come to 312."""
        return self.past.miscounted

    @property
    def in_doubt(self) -> bool:
        return self.unsettled or bool(self.miscounted)

    @property
    def persons(self) -> tuple[str, ...]:
        return self.ids

    @property
    def departed(self) -> tuple[str, ...]:
        return tuple(each.name for each in self.leavers)

    @property
    def untouched(self) -> bool:
        """Whether the evening's first card has yet to fall."""
        return self.deal is not None and self.deal.number == 1 and not self.deal.plays

    @property
    def question(self) -> Question | None:
        """While one is open, the totals are not sure."""
        deal = self.deal if self.deal and self.deal.misled else self.past.misled
        return self.question_in(deal) if deal else None

    def question_in(self, deal: Deal) -> Question | None:
        if deal.misled is None:
            return None
        number = deal.misled.number
        name = self.names_in(deal.number)[deal.misled.due_leader(deal.tricks[number - 2])]
        text = _("Did %(name)s lead trick %(number)s?", name=name, number=number)
        if deal is not self.latest_deal:
            text = _("Deal %(number)s: %(question)s", number=deal.number, question=text)
        return Question(deal.number, number, text)

    def names_in(self, deal: int) -> tuple[str, ...]:
        """Who sat in each seat in this deal."""
        then = {each.seat: each.name for each in reversed(self.leavers) if each.last_deal >= deal}
        return tuple(then.get(seat, name) for seat, name in enumerate(self.names))

    def name_behind(self, booking: Booking) -> str:
        for leaver in self.leavers:
            if leaver.seat == booking.seat and booking.id in leaver.bookings:
                return leaver.name
        return self.names[booking.seat]

    def referee_name(self, seat: int) -> str:
        """Who last refereed from this seat, and so stands in the ballot."""
        refereed = [deal.number for deal in self.past.deals if deal.referee == seat]
        return self.names_in(refereed[-1])[seat] if refereed else self.names[seat]

    def deal_in(self, *phases: str) -> Deal:
        """The current deal, for a move that is allowed only in these phases."""
        if self.deal is None:
            raise Illegal(_("The last deal is over."))
        if self.phase not in phases:
            started = _("The deal has started already.")
            raise Illegal(started if self.clock else _("The deal has not started yet."))
        return self.deal

    def begun_deal(self, number: int) -> Deal:
        if number > self.past.count + (self.clock is not None):
            raise Illegal(_("Deal %(number)s has not started.", number=number))
        return self.deals[number - 1]

    def with_deal(self, deal: Deal) -> "Evening":
        if not deal.ended:
            return replace(self, deal=deal)
        deals = self.past.deals
        return replace(self, past=Past((*deals[: deal.number - 1], deal, *deals[deal.number :])))

    def with_fresh_deal(self) -> "Evening":
        number = self.past.count + 1
        if number > self.planned:
            return replace(self, deal=None, clock=None)
        return replace(self, deal=self.fresh_deal(number, self.due_dealer(number)), clock=None)

    def fresh_deal(self, number: int, dealer: int) -> Deal:
        seats = len(self.names)
        first = Trick(1, self.options.ranking(number, 1), leader=(dealer + 1) % seats)
        return Deal(number, dealer, (first,), places=tuple(self.seats), leftovers=(0,) * seats)

    def due_dealer(self, number: int) -> int:
        """For a deal that is yet to be dealt."""
        if not self.fair_turns or not self.past.count:
            return self.options.referee(number)
        dealt = Counter(deal.dealer for deal in self.past.deals)
        after = self.past.deals[-1].dealer + 1
        return min(self.seats, key=lambda seat: (dealt[seat], (seat - after) % len(self.names)))

    def score(self, seat: int, tricks: int, leftovers: int, ledger: Ledger) -> Score:
        return Score(
            tricks,
            _SIGNS[self.options.leftovers] * leftovers,
            _SIGNS[self.options.penalties] * ledger.penalties(seat),
            tidy(ledger.adjustments(seat)),
        )

    @cached_property
    def scores(self) -> tuple[Score, ...]:
        current = self.deal.points if self.deal else (0,) * len(self.names)
        past = self.past
        return tuple(
            replace(
                self.score(seat, past.tricks[seat] + points, past.leftovers[seat], self.ledger),
                award=AWARD if seat == self.best_referee else 0,
                carried=0 if self.paper else self.options.carried[seat],
                paper=self.paper[seat] if self.paper else 0,
            )
            for seat, points in enumerate(current)
        )

    @cached_property
    def totals(self) -> list[float]:
        return [score.total for score in self.scores]

    @cached_property
    def third(self) -> list[int]:
        """Every seat that has a share of the loss, as things stand."""
        return losers(self.totals)

    def losses(self) -> tuple[Fraction, ...]:
        return loss_shares(self.totals) if self.finished else (Fraction(0),) * len(self.names)

    def credits(self) -> tuple[Credit, ...]:
        """A loss is the finisher's. Everything else is theirs who sat there at the time."""
        if not self.finished:
            return ()
        feats: defaultdict[str, dict[str, float]] = defaultdict(
            lambda: {"best_referee": 0, "penalties": 0, "duels_won": 0}
        )
        if self.best_referee is not None:
            feats[caseless(self.referee_name(self.best_referee))]["best_referee"] = 1
        for booking in self.ledger.bookings:
            if not booking.struck and booking.reason != ADJUSTMENT:
                feats[caseless(self.name_behind(booking))]["penalties"] += booking.points
        for deal in self.deals:
            if deal.pact and deal.pact.kind == "duel" and deal.pact_won:
                winner = self.names_in(deal.number)[deal.pact.players[0]]
                feats[caseless(winner)]["duels_won"] += 1
        losses = dict(zip(self.names, self.losses(), strict=True))
        people: dict[str, str] = {}
        for name in chain(self.names, *(self.names_in(deal.number) for deal in self.deals)):
            people.setdefault(caseless(name), name)
        return tuple(
            Credit(name, 1, losses.get(name, Fraction(0)), feats[key])
            for key, name in people.items()
        )

    @property
    def on_clock(self) -> int | None:
        return self.deal.turn if self.deal and self.clock else None

    @property
    def timed(self) -> bool:
        """Whether cards have a stopwatch. In light scoring they do while Next is being tapped."""
        return self.options.card_seconds > 0 and (self.taps_next or not self.light)

    def empty_ballot(self) -> Ballot | None:
        if self.phase != "voting" or not self.refereed:
            return None
        return Ballot(len(self.names), self.past.referees, "vote_result", self.unsettled)

    def open_ballot(self) -> Ballot:
        if ballot := self.empty_ballot():
            return ballot
        raise Illegal(_("No ballot is open."))


def start(names: tuple[str, ...], chosen: Mapping[str, Any]) -> Evening:
    options = Options(**{**by_number(len(names)), **chosen})
    ids = tuple(map(str, range(len(names))))
    evening = Evening(names=names, ids=ids, options=options, planned=options.deals, deal=None)
    return evening.with_fresh_deal()


def next_options(evening: Evening) -> dict[str, object]:
    """A deal each is left unsaid, so that it holds for any number who come."""
    deal, options = evening.deal, dict(vars(evening.options))
    if options["deals"] == len(evening.names):
        del options["deals"]
    return {
        **options,
        "first_referee": deal.dealer if deal else evening.due_dealer(evening.past.count + 1),
        "carried": [max(-MAX_POINTS, min(total, 0)) for total in evening.totals],
    }
