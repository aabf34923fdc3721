"""One deal: its tricks, who took them, and any duel or partnership.

Within a deal, a player is known by their hand: 0 to 3, from the dealer's right.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from companion.core.text import Text, _
from companion.games.olmen.ranking import VALUES, Ranking, card_name

HANDS = COPIES = 4
TRICKS = 12
DECK_POINTS = COPIES * sum(VALUES)
VERDICTS = {
    "unknown": _("%(name)s takes the trick."),
    "ruling": _("%(name)s takes %(points)s by a ruling."),
    "first": _("%(name)s takes %(points)s with the first %(value)s."),
    "last": _("%(name)s takes %(points)s with the last %(value)s."),
    "trump": _("%(name)s takes %(points)s with the trump %(value)s."),
    "best": _("%(name)s takes %(points)s with the %(value)s."),
}


@dataclass(frozen=True, slots=True)
class Play:
    id: str
    hand: int
    value: int | None  # None for a card that the referee did not enter
    named: bool = False  # the referee said whose it is, so it never passes to another hand
    filler: bool = False  # nobody tapped it: it is there to make up the four


@dataclass(frozen=True, slots=True)
class Ruling:
    id: str
    hand: int
    earlier: "Ruling | None"  # which stands again if this one is overturned


@dataclass(frozen=True)
class Trick:
    number: int
    ranking: Ranking
    leader: int
    plays: tuple[Play, ...] = ()
    picked: int | None = None  # the winner, for as long as a card is unknown
    ruling: Ruling | None = None
    leader_named: bool = False  # the referee said who led, whoever took the trick before
    returned: bool = False  # nobody had taken it when play stopped, so it is among the leftovers

    @property
    def values(self) -> list[int]:
        return [play.value for play in self.plays if play.value is not None]

    @property
    def hands(self) -> list[int]:
        """In the order of their turns."""
        return [(self.leader + step) % HANDS for step in range(HANDS)]

    @property
    def full(self) -> bool:
        return len(self.plays) == HANDS

    @cached_property
    def known(self) -> bool:
        return len(self.values) == HANDS

    @cached_property
    def points(self) -> int:
        return sum(self.values)

    @property
    def at_most(self) -> int:
        """What it is worth if every unknown card is a queen."""
        return self.points + VALUES[-1] * (HANDS - len(self.values))

    @cached_property
    def winner(self) -> int | None:
        if self.ruling:
            return self.ruling.hand
        if self.returned:
            return None
        if self.known:
            return self.plays[self.ranking.winning_position(self.values)].hand
        return self.picked

    def due_leader(self, before: "Trick") -> int:
        """Whoever took the trick before. A ruling does not change who has led since."""
        if self.leader_named or before.ruling or before.winner is None:
            return self.leader
        return before.winner

    @property
    def best(self) -> int | None:
        if self.ruling or not self.known:
            return None
        return self.values[self.ranking.winning_position(self.values)]

    @property
    def how(self) -> str:
        """Its key in VERDICTS."""
        if self.best is None:
            return "ruling" if self.known else "unknown"
        if self.values.count(self.best) > 1:
            return "first" if self.ranking.first_wins else "last"
        return "trump" if self.best == self.ranking.trump else "best"

    def verdict(self, names: list[str]) -> Text:
        if self.winner is None:
            return _("Nobody has taken this trick.")
        taken = {"name": names[self.winner], "points": self.points}
        return Text(VERDICTS[self.how].message, {**taken, "value": card_name(self.best)})


@dataclass(frozen=True)
class Pact:
    kind: str  # "duel" or "partners"
    players: tuple[int, ...]
    opponents: tuple[int, ...]


@dataclass(frozen=True)
class Deal:
    number: int
    dealer: str
    four: tuple[str, ...]  # the person who holds each hand
    present: tuple[str, ...]
    tricks: tuple[Trick, ...]
    leftovers: tuple[int, ...] = (0,) * HANDS
    pact: Pact | None = None
    ended: bool = False
    piles: tuple[int, ...] | None = None
    recount: tuple[int, ...] | None = None  # the piles as counted before a trick changed hands

    @property
    def trick(self) -> Trick:
        return self.tricks[-1]

    @property
    def referee(self) -> str | None:
        return None if self.dealer in self.four else self.dealer

    @property
    def average(self) -> int:
        """What it gives to whoever misses it."""
        return round(DECK_POINTS / len(self.present))

    def by_person(self, by_hand: tuple[int, ...]) -> dict[str, int]:
        return dict(zip(self.four, by_hand, strict=True))

    @property
    def waiting(self) -> list[int]:
        """Who has yet to play to the open trick, in turn."""
        played = [play.hand for play in self.trick.plays]
        return [hand for hand in self.trick.hands if hand not in played]

    @property
    def turn(self) -> int | None:
        return next(iter(self.waiting), None)

    @property
    def plays(self) -> list[Play]:
        return [play for trick in self.tricks for play in trick.plays]

    @property
    def played_out(self) -> bool:
        return self.trick.number == TRICKS and self.trick.full and not self.trick.returned

    @cached_property
    def misled(self) -> Trick | None:
        """The first trick that a correction has left with the wrong leader, by the look of it."""
        pairs = pairwise(self.tricks)
        return next(
            (each for before, each in pairs if each.due_leader(before) != each.leader), None
        )

    def with_trick(self, trick: Trick) -> "Deal":
        index = trick.number - 1
        return replace(self, tricks=(*self.tricks[:index], trick, *self.tricks[index + 1 :]))

    @cached_property
    def tricks_by_action(self) -> dict[str, Trick]:
        """Where each card, and each ruling in force, is to be found."""
        return {
            entry.id: trick
            for trick in self.tricks
            for entry in (*trick.plays, trick.ruling)
            if entry
        }

    @cached_property
    def has_unknown_cards(self) -> bool:
        return any(
            trick.full and not trick.known and (trick.ruling or not trick.returned)
            for trick in self.tricks
        )

    @property
    def provisional(self) -> bool:
        return self.has_unknown_cards and (self.piles is None or self.recount is not None)

    @cached_property
    def points(self) -> tuple[int, ...]:
        """Trick points by hand. Counted piles stand in until every card is known."""
        if self.piles is not None and self.has_unknown_cards:
            return self.piles
        points = [0] * HANDS
        for trick in self.tricks:
            if trick.winner is not None:
                points[trick.winner] += trick.points
        return tuple(points)

    @property
    def accounted(self) -> int:
        return sum(self.points) + sum(self.leftovers)

    @property
    def miscounted(self) -> bool:
        return self.ended and not self.provisional and self.accounted != DECK_POINTS

    def last_unknown(self) -> tuple[Play, int] | None:
        """With 47 cards known, the other one and the only value that it can have."""
        unknown = [play for play in self.plays if play.value is None]
        if not self.played_out or len(unknown) != 1 or self.surplus:
            return None
        return unknown[0], DECK_POINTS - sum(trick.points for trick in self.tricks)

    def sides(self, pact: Pact) -> tuple[int, int]:
        return (
            sum(self.points[hand] for hand in pact.players),
            sum(self.points[hand] for hand in pact.opponents),
        )

    @cached_property
    def pact_won(self) -> bool | None:
        """A tie loses a duel (O8) and wins a partnership (O9)."""
        if self.pact is None or not self.ended or self.provisional:
            return None
        own, theirs = self.sides(self.pact)
        return own > theirs if self.pact.kind == "duel" else own <= theirs

    @cached_property
    def surplus(self) -> dict[int, list[int]]:
        """Each value entered more often than the deck has it, with the trick of each copy."""
        seen: dict[int, list[int]] = {}
        for trick in self.tricks:
            for value in trick.values:
                seen.setdefault(value, []).append(trick.number)
        return {value: tricks for value, tricks in seen.items() if len(tricks) > COPIES}


def in_deal(deal: Deal, text: Text) -> Text:
    return _("Deal %(number)s: %(question)s", number=deal.number, question=text)
