"""How the totals came about, in the order in which it happened, and where the evening turned.

A correction counts from the moment that it puts right.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from companion.core.ledger import OVERTIME, Ledger, Progress
from companion.core.text import Text, _
from companion.games.olmen.deal import TRICKS, Deal
from companion.games.olmen.evening import AWARD, Evening
from companion.games.olmen.middle import middle

Totals = dict[int, float]  # by seat, of those who have come
_LAST = 1_000_000  # in a Progress, after all that is booked during a trick


@dataclass(frozen=True)
class Change:
    at: Progress
    points: Totals
    told: Text
    mover: int | None = None  # whom it is told of
    with_next: bool = False  # one tap made both, so no board showed what lay between

    def added_to(self, totals: Totals) -> Totals:
        return totals | {seat: totals.get(seat, 0) + more for seat, more in self.points.items()}


def history(evening: Evening) -> tuple[list[Totals], list[int]]:
    """The totals after each trick, and the index at which each deal starts."""
    rows, starts = [_at_first(evening)], list[int]()
    begun = evening.past.count + (evening.progress[1] > 0)
    for (ended, _tricks), changes in groupby(_changes(evening), lambda change: change.at[:2]):
        while len(starts) < min(ended + 1, begun):
            starts.append(len(rows) - 1)
        rows.append(rows[-1])
        for change in changes:
            rows[-1] = change.added_to(rows[-1])
    return rows, starts


def turning_point(evening: Evening) -> Text | None:
    """What last changed who was losing, if the evening has ended and anything did."""
    if not evening.finished or evening.on_paper:
        return None
    totals = shown = _at_first(evening)
    told = None
    for change in _changes(evening):
        before, totals = totals, change.added_to(totals)
        if _losing(before) != _losing(totals):
            cause = change
        if not change.with_next:
            if _losing(shown) != _losing(totals):
                told = _overtaking(evening, cause, shown, totals)
            shown = totals
    return told


def _at_first(evening: Evening) -> Totals:
    late = evening.seats_of(evening.arrivals)
    return {seat: owed for seat, owed in enumerate(evening.options.carried) if seat not in late}


def _losing(totals: Totals) -> set[int]:
    losing = middle(list(totals.values()))
    return {seat for seat in totals if totals[seat] in losing}


def _overtaking(evening: Evening, change: Change, before: Totals, after: Totals) -> Text:
    mover, yet_to_leave = change.mover, (it for it in evening.leavers[::-1] if change.at <= it.at)
    then = {evening.seat_of(each.person): each.name for each in yet_to_leave}
    passed = [
        then.get(seat, evening.names[seat])
        for seat in sorted(before)
        if mover is not None and (before[mover] - before[seat]) * (after[mover] - after[seat]) < 0
    ]
    if not passed:
        return change.told
    return _("%(deed)s, and passed %(names)s", deed=change.told, names=passed)


def _changes(evening: Evening) -> list[Change]:
    changes = [*_arrivals(evening), *_bookings(evening)]
    for deal in evening.deals:
        changes += _in_deal(evening, deal)
    if best := evening.best_referee:
        seat, name = evening.seat_of(best), evening.name_of(best)
        told = _("%(name)s got 10 points off as the best referee", name=name)
        changes.append(Change((evening.past.count, 0, _LAST), {seat: AWARD}, told, seat))
    return sorted(changes, key=lambda change: change.at)


def _arrivals(evening: Evening) -> Iterator[Change]:
    for person, at in evening.arrivals.items():
        seat, missed = evening.seat_of(person), evening.past.deals[: at[0]]
        points = evening.options.carried[seat] + sum(deal.average for deal in missed)
        name = evening.name_of(person)
        told = _("%(name)s arrived with %(points)s points", name=name, points=points)
        yield Change(at, {seat: points}, told)


def _bookings(evening: Evening) -> Iterator[Change]:
    cards = (trick.plays[:3] for deal in evening.deals for trick in deal.tricks)
    within_tricks = {play.id for plays in cards for play in plays}
    for each in evening.ledger.bookings:
        seat, name = evening.seat_of(each.person), evening.name_of(each.person)
        if points := evening.scores_of({}, {}, Ledger((each,)))[seat].total:
            told = _("%(name)s got %(points)s (%(why)s)", name=name, points=points, why=each.why)
            with_next = each.reason == OVERTIME and each.id not in within_tricks
            yield Change(each.at, {seat: points}, told, seat, with_next)


def _in_deal(evening: Evening, deal: Deal) -> Iterator[Change]:
    seats, names = evening.seats_of(deal.four), evening.names_of(deal.four)
    earlier = deal.number - 1
    rest = [score.total for score in evening.scores_in(deal, Ledger())]
    count = _("The count of deal %(number)s", number=deal.number)
    for trick in deal.tricks:
        if (hand := trick.winner) is not None:
            told = _(
                "%(name)s took %(points)s in trick %(trick)s of deal %(deal)s",
                name=names[hand],
                points=trick.points,
                trick=trick.number,
                deal=deal.number,
            )
            rest[seats[hand]] -= trick.points
            told, mover = (count, None) if deal.has_unknown_cards else (told, seats[hand])
            at = earlier, trick.number - 1, _LAST
            yield Change(at, {seats[hand]: trick.points}, told, mover, trick.number == TRICKS)
    if deal.ended:
        at = earlier, deal.trick.number - 1, _LAST
        late = evening.seats_of(each for each, came in evening.arrivals.items() if came > at)
        for seat in evening.absent_from(deal):
            if seat not in late:
                got = {"name": evening.names[seat], "points": deal.average, "number": deal.number}
                told = _("%(name)s got %(points)s for missing deal %(number)s", **got)
                yield Change(at, {seat: deal.average}, told, seat, with_next=True)
        yield Change(at, {seat: rest[seat] for seat in seats}, count)
