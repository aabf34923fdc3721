"""The deals that have ended, under the seat numbers that their players have now."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeVar

from companion.games.olmen.deal import Deal, Pact, Play, Ruling, Trick

T = TypeVar("T")


@dataclass(frozen=True)
class Renumbering:
    """Gives people new seat numbers in all that they have played."""

    seats: tuple[int, ...]  # the new number for each old one

    def row(self, by_seat: tuple[T, ...]) -> tuple[T, ...]:
        return tuple(by_seat[self.seats.index(seat)] for seat in range(len(by_seat)))

    def pact(self, pact: Pact) -> Pact:
        sides = (pact.players, pact.opponents)
        return Pact(pact.kind, *(tuple(sorted(self.seats[n] for n in side)) for side in sides))

    def deal(self, deal: Deal) -> Deal:
        return replace(
            deal,
            dealer=self.seats[deal.dealer],
            tricks=tuple(map(self._trick, deal.tricks)),
            pact=deal.pact and self.pact(deal.pact),
            leftovers=self.row(deal.leftovers),
            piles=deal.piles and self.row(deal.piles),
            recount=deal.recount and self.row(deal.recount),
            places=self.row(deal.places),
        )

    def _trick(self, trick: Trick) -> Trick:
        return replace(
            trick,
            leader=self.seats[trick.leader],
            plays=tuple(map(self._play, trick.plays)),
            picked=None if trick.picked is None else self.seats[trick.picked],
            ruling=self._ruling(trick.ruling),
        )

    def _play(self, play: Play) -> Play:
        seat = self.seats[play.seat]
        return play if seat == play.seat else replace(play, seat=seat)

    def _ruling(self, ruling: Ruling | None) -> Ruling | None:
        return ruling and Ruling(ruling.id, self.seats[ruling.seat], self._ruling(ruling.earlier))


@dataclass(frozen=True)
class Past:
    """Summed once, and renumbered only when read, so a long evening's taps stay cheap."""

    played: tuple[Deal, ...] = ()
    pending: Renumbering | None = None

    @property
    def count(self) -> int:
        return len(self.played)

    @cached_property
    def deals(self) -> tuple[Deal, ...]:
        return tuple(map(self.pending.deal, self.played)) if self.pending else self.played

    def renumbered(self, change: Renumbering) -> "Past":
        if self.pending:
            change = Renumbering(tuple(change.seats[seat] for seat in self.pending.seats))
        return Past(self.played, change)

    @cached_property
    def tricks(self) -> Counter[int]:
        return _by_seat(deal.points for deal in self.deals)

    @cached_property
    def leftovers(self) -> Counter[int]:
        return _by_seat(deal.leftovers for deal in self.deals)

    @property
    def referees(self) -> tuple[int, ...]:
        return tuple(sorted({deal.referee for deal in self.deals if deal.referee is not None}))

    @cached_property
    def provisional(self) -> list[Deal]:
        return [deal for deal in self.deals if deal.provisional]

    @cached_property
    def miscounted(self) -> list[Deal]:
        return [deal for deal in self.deals if deal.miscounted]

    @cached_property
    def misled(self) -> Deal | None:
        return next((deal for deal in reversed(self.deals) if deal.misled), None)


def _by_seat(rows: Iterable[tuple[int, ...]]) -> Counter[int]:
    return Counter(dict(enumerate(map(sum, zip(*rows, strict=True)))))
