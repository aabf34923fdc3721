"""Points booked beside the cards: penalties, overtime and adjustments."""

from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cached_property

from companion.core.fields import quoted
from companion.core.refusals import Illegal
from companion.core.text import Text, _

REASONS = {
    "grumbling": _("Grumbling"),
    "cheering": _("Cheering"),
    "sorting": _("Slow sorting"),
    "whining": _("Whining"),
    "other": _("Other"),
}
OVERTIME = "overtime"
ADJUSTMENT = "adjustment"


@dataclass(frozen=True, slots=True)
class Booking:
    id: str  # of the action that booked it
    round: int
    seat: int
    points: float
    reason: str
    note: str = ""
    struck: bool = False

    @property
    def why(self) -> Text | str:
        if self.reason == ADJUSTMENT:
            return self.note or _("Adjustment")
        return _("Overtime") if self.reason == OVERTIME else REASONS[self.reason]


@dataclass(frozen=True)
class Ledger:
    bookings: tuple[Booking, ...] = ()

    def add(self, booking: Booking) -> "Ledger":
        return Ledger((*self.bookings, booking))

    def standing(self, target: str) -> Booking:
        return self.bookings[self._index(target)]

    def strike(self, target: str) -> "Ledger":
        return self._put(replace(self.standing(target), struck=True))

    def move(self, target: str, seat: int) -> "Ledger":
        return self._put(replace(self.standing(target), seat=seat))

    def penalties(self, seat: int) -> float:
        return self._sums.get((seat, False), 0)

    def adjustments(self, seat: int) -> float:
        return self._sums.get((seat, True), 0)

    @property
    def has_adjustments(self) -> bool:
        return any(adjustment for _seat, adjustment in self._sums)

    def by_round(self) -> defaultdict[int, "Ledger"]:
        rounds: defaultdict[int, list[Booking]] = defaultdict(list)
        for booking in self.bookings:
            rounds[booking.round].append(booking)
        return defaultdict(Ledger, {number: Ledger(tuple(rounds[number])) for number in rounds})

    @cached_property
    def _sums(self) -> dict[tuple[int, bool], float]:
        sums: defaultdict[tuple[int, bool], float] = defaultdict(int)
        for booking in self.bookings:
            if not booking.struck:
                sums[booking.seat, booking.reason == ADJUSTMENT] += booking.points
        return sums

    def _index(self, target: str) -> int:
        for index in reversed(range(len(self.bookings))):
            if self.bookings[index].id == target:
                if self.bookings[index].struck:
                    raise Illegal(_("That is struck out already."))
                return index
        raise Illegal(_("Action %(id)s booked no points that still count.", id=quoted(target)))

    def _put(self, booking: Booking) -> "Ledger":
        index = self._index(booking.id)
        return Ledger((*self.bookings[:index], booking, *self.bookings[index + 1 :]))
