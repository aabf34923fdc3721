"""How the totals came about, step by step, and where the evening turned."""

from collections.abc import Iterator
from dataclasses import dataclass

from companion.core.ledger import Booking, Ledger
from companion.core.text import Text, _
from companion.games.olmen.evening import AWARD, Evening
from companion.games.olmen.middle import losers


@dataclass(frozen=True)
class Change:
    points: dict[int, float]  # by seat
    told: Text
    mover: int | None = None  # whom it is told of

    def added_to(self, totals: list[float]) -> list[float]:
        return [total + self.points.get(seat, 0) for seat, total in enumerate(totals)]


def history(evening: Evening) -> tuple[list[list[float]], list[int]]:
    """The totals after each step, and the index at which each deal starts."""
    rows, starts = [list(evening.options.carried)], list[int]()
    for deal, changes in _steps(evening):
        if deal > len(starts):
            starts.append(len(rows) - 1)
        totals = rows[-1]
        for change in changes:
            totals = change.added_to(totals)
        if changes:
            rows.append(totals)
    return rows, starts


def turning_point(evening: Evening) -> Text | None:
    """The change after which no loser left the middle, if the evening has ended and had one."""
    if not evening.finished or evening.on_paper:
        return None
    totals, final, told = list(evening.options.carried), set(evening.third), None
    for _deal, changes in _steps(evening):
        for change in changes:
            before, totals = totals, change.added_to(totals)
            if not final <= set(losers(before)):
                told = _overtaking(evening, change, before, totals)
    return told


def _overtaking(evening: Evening, change: Change, before: list[float], after: list[float]) -> Text:
    mover = change.mover
    passed = [
        evening.names[seat]
        for seat in evening.seats
        if mover is not None and (before[mover] - before[seat]) * (after[mover] - after[seat]) < 0
    ]
    if not passed:
        return change.told
    return _("%(deed)s, and passed %(names)s", deed=change.told, names=passed)


def _steps(evening: Evening) -> Iterator[tuple[int, list[Change]]]:
    """Overtime counts with its trick, and all else at the end of its deal."""
    ledgers = evening.ledger.by_round()
    for deal in evening.deals:
        if not deal.ended and deal.tricks[0].winner is None:
            break
        booked = {each.id: each for each in ledgers.pop(deal.number, Ledger()).bookings}
        names, rest = evening.names_in(deal.number), list(deal.points)
        count = _("The count of deal %(number)s", number=deal.number)
        for trick in deal.tricks:
            if (seat := trick.winner) is not None:
                late = [booked.pop(play.id) for play in trick.plays if play.id in booked]
                told = _(
                    "%(name)s took %(points)s in trick %(trick)s of deal %(deal)s",
                    name=names[seat],
                    points=trick.points,
                    trick=trick.number,
                    deal=deal.number,
                )
                rest[seat] -= trick.points
                telling = (count, None) if deal.has_unknown_cards else (told, seat)
                taken = Change({seat: trick.points}, *telling)
                yield deal.number, [*_booked(evening, late), taken]
        counted = {
            seat: evening.score(seat, rest[seat], deal.leftovers[seat], Ledger()).total
            for seat in evening.seats
        }
        closing = [Change(counted, count)] if any(counted.values()) else []
        yield deal.number, [*_booked(evening, list(booked.values())), *closing]
    last = _booked(evening, [each for ledger in ledgers.values() for each in ledger.bookings])
    if (best := evening.best_referee) is not None:
        told = _("%(name)s got the referee's award", name=evening.names[best])
        last.append(Change({best: AWARD}, told, best))
    yield 0, last


def _booked(evening: Evening, bookings: list[Booking]) -> list[Change]:
    changes = []
    for each in bookings:
        if points := evening.score(each.seat, 0, 0, Ledger((each,))).total:
            name = evening.name_behind(each)
            told = _("%(name)s got %(points)s (%(why)s)", name=name, points=points, why=each.why)
            changes.append(Change({each.seat: points}, told, each.seat))
    return changes
