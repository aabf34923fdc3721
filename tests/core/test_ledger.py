from functools import reduce

import pytest

from companion.core.ledger import ADJUSTMENT, PAGE, Booking, Ledger
from tests.support.refusals import refused

COUNT = 2 * PAGE + 5
BOOKINGS = tuple(Booking(str(number), 1, 0, 1, "other") for number in range(COUNT))
LONG = reduce(Ledger.add, BOOKINGS, Ledger())
on_any_page = pytest.mark.parametrize("target", ["0", str(PAGE - 1), str(PAGE), str(COUNT - 1)])


def test_a_long_ledger_keeps_its_bookings_in_order():
    assert (LONG.bookings, LONG.penalties(0)) == (BOOKINGS, COUNT)


@on_any_page
def test_a_struck_booking_is_kept_but_does_not_count(target):
    struck = LONG.strike(target)
    assert (len(struck.bookings), struck.penalties(0)) == (COUNT, COUNT - 1)
    with refused("struck out already"):
        struck.standing(target)


@on_any_page
def test_a_moved_booking_counts_for_its_new_seat(target):
    moved = LONG.move({target: 3})
    assert (moved.penalties(0), moved.penalties(3)) == (COUNT - 1, 1)


@on_any_page
def test_a_dropped_booking_is_gone_from_the_new_ledger_only(target):
    with refused("booked no points"):
        LONG.without({target}).standing(target)
    assert LONG.standing(target).id == target


def test_adjustments_are_summed_apart_from_penalties():
    ledger = LONG.add(Booking("stake", 2, 0, -6.5, ADJUSTMENT))
    assert (ledger.penalties(0), ledger.adjustments(0)) == (COUNT, -6.5)


def test_a_ledger_splits_by_round():
    rounds = LONG.add(Booking("late", 2, 0, 4, "overtime")).by_round()
    assert [rounds[number].penalties(0) for number in (1, 2, 3)] == [COUNT, 4, 0]
