"""Points booked beside the cards: penalties, overtime and adjustments."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Set
from dataclasses import dataclass, replace
from functools import cached_property

from companion.core.fields import quoted
from companion.core.refusals import Illegal
from companion.core.text import Text, _

REASONS = {
    "grumbling": _("Grumbling"),
    "cheering": _("Too much cheering"),
    "sorting": _("Slow sorting"),
    "whining": _("Whining about a broken alliance"),
    "other": _("Other"),
}
OVERTIME = "overtime"
ADJUSTMENT = "adjustment"
Progress = tuple[int, ...]  # how far an evening had got; later is greater
_SHARED_FROM = 1000  # If each state copied all bookings, a full table could take 300 MB.


@dataclass(frozen=True, slots=True)
class Booking:
    id: str  # of the action that booked it
    round: int
    person: str
    points: float
    reason: str
    at: Progress
    note: str = ""
    struck: bool = False

    @property
    def why(self) -> Text | str:
        if self.reason == ADJUSTMENT:
            return self.note or _("Adjustment")
        return _("Overtime") if self.reason == OVERTIME else REASONS[self.reason]

    def told_of(self, name: str) -> Text:
        return _(
            "%(points)s for %(name)s: %(reason)s", points=self.points, name=name, reason=self.why
        )


@dataclass(frozen=True)
class Ledger:
    latest: tuple[Booking, ...] = ()
    earlier: tuple[Booking, ...] = ()  # one tuple, shared by many states

    @property
    def bookings(self) -> tuple[Booking, ...]:
        return self.earlier + self.latest

    def add(self, booking: Booking) -> "Ledger":
        if len(self.latest) >= _SHARED_FROM:
            return Ledger((booking,), self.bookings)
        return Ledger((*self.latest, booking), self.earlier)

    def counting(self, target: str) -> Booking:
        """What this action booked, if it still counts."""
        for booking in reversed(self.bookings):
            if booking.id == target:
                if booking.struck:
                    raise Illegal(_("That is struck out already."))
                return booking
        raise Illegal(_("Action %(id)s booked no points that still count.", id=quoted(target)))

    def strike(self, target: str) -> "Ledger":
        return self._revised({target}, lambda booking: replace(booking, struck=True))

    def move(self, people: Mapping[str, str]) -> "Ledger":
        """Gives whatever each of these actions booked to the person named for it."""
        return self._revised(people.keys(), lambda each: replace(each, person=people[each.id]))

    def rewound(self, round: int, to: Progress) -> "Ledger":
        """A round begins again. Its overtime goes, and its penalties date from its start."""
        late = self.overtime(round)
        kept = (each for each in self.bookings if each.id not in late)
        return Ledger(tuple(replace(each, at=to) if each.at > to else each for each in kept))

    def overtime(self, round: int) -> dict[str, str]:
        """Whose each overtime in this round is, by the action that booked it."""
        return {
            booking.id: booking.person
            for booking in self.bookings
            if booking.reason == OVERTIME and booking.round == round
        }

    @cached_property
    def penalties(self) -> Mapping[str, float]:
        return self._sums(adjustments=False)

    @cached_property
    def adjustments(self) -> Mapping[str, float]:
        return self._sums(adjustments=True)

    def by_round(self) -> defaultdict[int, "Ledger"]:
        rounds: defaultdict[int, list[Booking]] = defaultdict(list)
        for booking in self.bookings:
            rounds[booking.round].append(booking)
        return defaultdict(Ledger, {number: Ledger(tuple(rounds[number])) for number in rounds})

    def _sums(self, adjustments: bool) -> dict[str, float]:
        sums: dict[str, float] = {}
        for each in self.bookings:
            if not each.struck and (each.reason == ADJUSTMENT) == adjustments:
                sums[each.person] = sums.get(each.person, 0) + each.points
        return sums

    def _revised(self, targets: Set[str], change: Callable[[Booking], Booking]) -> "Ledger":
        return Ledger(tuple(change(each) if each.id in targets else each for each in self.bookings))
