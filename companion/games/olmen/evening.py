"""The state of an evening of Olmen, and the score that follows from it (O20 to O22).

It is kept by person. Seats are how actions name people, and how everything is shown.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from typing import Any, TypeVar

from companion.core.ballot import Ballot
from companion.core.fields import MAX_POINTS, tidy
from companion.core.ledger import Ledger, Progress
from companion.core.names import caseless
from companion.core.refusals import Illegal
from companion.core.state import Credit, State
from companion.core.text import Text, _
from companion.games.olmen.deal import HANDS, Deal, Trick, in_deal
from companion.games.olmen.middle import losers, loss_shares
from companion.games.olmen.options import Options, by_number
from companion.games.olmen.past import Past
from companion.games.olmen.sharing import even_four

AWARD = -10
N = TypeVar("N", int, float)
_SIGNS = {"add": 1, "subtract": -1}


@dataclass(frozen=True)
class Score:
    """Each part is signed as it counts."""

    tricks: int
    leftovers: int
    penalties: float
    adjustments: float
    missed: int = 0
    award: int = 0
    carried: float = 0
    paper: float = 0

    @property
    def total(self) -> float:
        return tidy(sum(vars(self).values()))


@dataclass(frozen=True)
class Question:
    """Whether the new winner of the trick before led this one: `reseat`, or `keep_seats`."""

    deal: int
    trick: int
    text: Text


@dataclass(frozen=True)
class Leaver:
    """Someone whose seat a substitute has taken over."""

    person: str
    name: str
    heir: str
    at: Progress


@dataclass(frozen=True, kw_only=True)
class Evening(State):
    options: Options
    planned: int
    deal: Deal | None  # being dealt or played; None after the last
    past: Past = field(default_factory=Past)
    numbers: tuple[int, ...]  # by seat, in the order of their coming
    away: frozenset[str] = frozenset()
    arrivals: Mapping[str, Progress] = field(default_factory=dict)  # of the latecomers
    skipped: Mapping[str, int] = field(default_factory=dict)  # turns to deal that passed them by
    deal_each: bool
    rounds: int  # how often each is to deal, or 0 if the number of deals is fixed
    stopped_of: int = 0  # the deals that were planned, if it stopped early
    fair_turns: bool = False  # whoever has dealt least deals next, and not simply the next seat
    fair_hands: bool = False  # hands are shared out, and do not simply go to the next four seats
    former_seconds: int = 0  # the card's limit before the stopwatch was switched off
    light: bool = False
    taps_next: bool = False  # in light scoring
    best_referee: str | None = None
    leavers: tuple[Leaver, ...] = ()
    paper: tuple[float, ...] | None = None  # the totals of an evening that was scored on paper

    @property
    def seats(self) -> range:
        return range(len(self.names))

    @property
    def seated(self) -> tuple[int, ...]:
        return tuple(seat for seat, person in enumerate(self.persons) if person not in self.away)

    @property
    def colours(self) -> tuple[int, ...]:
        return self.numbers

    @property
    def progress(self) -> Progress:
        """The deals that have ended, the tricks taken since, and the people who have come."""
        tricks = self.deal.trick.number - 1 if self.deal else 0
        return self.past.count, tricks, len(self.names) + len(self.leavers)

    @property
    def candidates(self) -> dict[int, str]:
        """Who last refereed from each seat."""
        referees = filter(None, (deal.referee for deal in self.past.deals))
        return {self.seat_of(person): person for person in referees}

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
        return "finished" if self.finished else "voting"

    @property
    def round(self) -> int:
        return self.deal.number if self.deal else self.past.count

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
    def in_doubt(self) -> bool:
        return self.unsettled or bool(self.past.miscounted or self.past.overfull)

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
        name = self.names_of(deal.four)[deal.misled.due_leader(deal.tricks[number - 2])]
        text = _("Did %(name)s lead trick %(number)s?", name=name, number=number)
        return Question(
            deal.number, number, text if deal is self.latest_deal else in_deal(deal, text)
        )

    @cached_property
    def _seats(self) -> dict[str, int]:
        seats = {person: seat for seat, person in enumerate(self.persons)}
        for leaver in reversed(self.leavers):
            seats[leaver.person] = seats[leaver.heir]
        return seats

    def seat_of(self, person: str) -> int:
        """Their own, or that of whoever has their total now."""
        return self._seats[person]

    def seats_of(self, people: Iterable[str]) -> list[int]:
        return [self._seats[person] for person in people]

    def name_of(self, person: str) -> str:
        gone = (each.name for each in self.leavers if each.person == person)
        return next(gone, self.names[self.seat_of(person)])

    def names_of(self, people: Iterable[str]) -> list[str]:
        return list(map(self.name_of, people))

    def names_then(self, people: Iterable[str]) -> tuple[str, ...]:
        """By seat, with these people in theirs. A substitute may have taken one over since."""
        then = {self.seat_of(person): self.name_of(person) for person in people}
        return tuple(then.get(seat, name) for seat, name in enumerate(self.names))

    def by_seat(self, by_person: Mapping[str, N]) -> list[N]:
        sums: list[N] = [0] * len(self.names)
        for person, amount in by_person.items():
            sums[self.seat_of(person)] += amount
        return sums

    def hand_of(self, deal: Deal, seat: int) -> int:
        seats = self.seats_of(deal.four)
        if seat not in seats:
            raise Illegal(_("%(name)s holds no cards in this deal.", name=self.names[seat]))
        return seats.index(seat)

    def absent_from(self, deal: Deal) -> list[int]:
        present = self.seats_of(deal.present)
        return [seat for seat in self.seats if seat not in present]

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
        circle = self.circle(dealer + 1)
        four = circle[:HANDS]
        if self.fair_hands and len(circle) > HANDS:
            turns, first = self.turns, self.options.first_referee
            dealers = [dealer, *(seat for seat in circle[:-1] if turns[seat] <= turns[dealer])]
            rank = [(each - first - 1) % len(self.names) for each in self.numbers]
            left = dealers[: max(1, self.planned - number + 1)]
            four = even_four(circle, left, self.by_seat(self.past.hands), rank)
        return Deal(
            number,
            self.persons[dealer],
            four=tuple(self.persons[seat] for seat in four),
            present=tuple(self.persons[seat] for seat in circle),
            tricks=(Trick(1, self.options.ranking(number, 1), leader=0),),
        )

    def circle(self, first: int) -> list[int]:
        """Those present, in the order of play from this seat on."""
        return sorted(self.seated, key=lambda seat: (seat - first) % len(self.names))

    @property
    def turns(self) -> list[int]:
        """How many turns to deal each seat has had."""
        dealt, skipped = self.by_seat(self.past.dealt), self.by_seat(self.skipped)
        return [dealt[seat] + skipped[seat] for seat in self.seats]

    def due_dealer(self, number: int) -> int:
        """For a deal that is yet to be dealt."""
        if not self.fair_turns or not self.past.count:
            return self.circle(self.options.referee(number))[0]
        after = self.seat_of(self.past.deals[-1].dealer) + 1
        return min(self.circle(after), key=self.turns.__getitem__)

    def scores_of(
        self, tricks: Mapping[str, int], leftovers: Mapping[str, int], ledger: Ledger
    ) -> list[Score]:
        held, fined = _SIGNS[self.options.leftovers], _SIGNS[self.options.penalties]
        booked = self.by_seat(ledger.penalties), self.by_seat(ledger.adjustments)
        rows = zip(self.by_seat(tricks), self.by_seat(leftovers), *booked, strict=True)
        return [Score(won, held * left, fined * fine, tidy(more)) for won, left, fine, more in rows]

    def scores_in(self, deal: Deal, ledger: Ledger) -> list[Score]:
        return self.scores_of(deal.by_person(deal.points), deal.by_person(deal.leftovers), ledger)

    @cached_property
    def scores(self) -> list[Score]:
        past, deal = self.past, self.deal
        current = self.by_seat(deal.by_person(deal.points) if deal else {})
        attended = self.by_seat(past.averages)
        awards = self.by_seat({self.best_referee: AWARD} if self.best_referee else {})
        return [
            replace(
                score,
                tricks=score.tricks + current[seat],
                missed=past.all_averages - attended[seat],
                award=awards[seat],
                carried=0 if self.paper else self.options.carried[seat],
                paper=self.paper[seat] if self.paper else 0,
            )
            for seat, score in enumerate(self.scores_of(past.tricks, past.leftovers, self.ledger))
        ]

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

        def key(person: str) -> str:
            """One name can have come back as a substitute."""
            return caseless(self.name_of(person))

        if self.best_referee:
            feats[key(self.best_referee)]["best_referee"] = 1
        for person, points in self.ledger.penalties.items():
            feats[key(person)]["penalties"] += points
        for deal in self.deals:
            if deal.pact and deal.pact.kind == "duel" and deal.pact_won:
                feats[key(deal.four[deal.pact.players[0]])]["duels_won"] += 1
        losses = dict(zip(self.names, self.losses(), strict=True))
        ran = {*map(key, self.persons)} & {
            *map(key, self.persons if self.paper else self.past.hands)
        }
        people: dict[str, str] = {}
        for person in (*self.persons, *self.past.averages):
            people.setdefault(key(person), self.name_of(person))
        return tuple(
            Credit(name, 1, losses.get(name, Fraction(0)), feats[each], each in ran)
            for each, name in people.items()
        )

    @property
    def on_clock(self) -> int | None:
        return self.turn if self.clock else None

    @property
    def turn(self) -> int | None:
        hand = self.deal.turn if self.deal else None
        return self.seat_of(self.deal.four[hand]) if self.deal and hand is not None else None

    @property
    def timed(self) -> bool:
        """Whether cards have a stopwatch. In light scoring they do while Next is being tapped."""
        return self.options.card_seconds > 0 and (self.taps_next or not self.light)

    def empty_ballot(self) -> Ballot | None:
        if self.phase != "voting" or not self.candidates:
            return None
        return Ballot(self.seated, tuple(sorted(self.candidates)), "vote_result", self.unsettled)

    def open_ballot(self) -> Ballot:
        if ballot := self.empty_ballot():
            return ballot
        raise Illegal(_("No ballot is open."))


def start(names: tuple[str, ...], chosen: Mapping[str, Any]) -> Evening:
    options = Options(**{**by_number(len(names)), **chosen})
    numbers, deal_each = tuple(range(len(names))), options.deals == len(names)
    return Evening(
        names=names,
        persons=tuple(map(str, numbers)),
        numbers=numbers,
        options=options,
        planned=options.deals,
        deal_each=deal_each,
        rounds=int(deal_each),
        deal=None,
    ).with_fresh_deal()


def next_options(evening: Evening) -> dict[str, object]:
    """A deal each is left unsaid, so that it holds for any number who come."""
    deal, options = evening.deal, dict(vars(evening.options))
    if evening.deal_each:
        del options["deals"]
    dealer = evening.seat_of(deal.dealer) if deal else evening.due_dealer(evening.past.count + 1)
    return {
        **options,
        "first_referee": evening.seated.index(dealer),
        "carried": [max(-MAX_POINTS, min(total, 0)) for total in evening.totals],
    }
