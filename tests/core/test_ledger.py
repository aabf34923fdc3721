from functools import reduce

from companion.core.ledger import ADJUSTMENT, Booking, Ledger
from tests.support.refusals import refused

COUNT = 5
BOOKINGS = tuple(Booking(str(number), 1, "Ada", 1, "other", (0, 4)) for number in range(COUNT))
LEDGER = reduce(Ledger.add, BOOKINGS, Ledger())


def test_a_struck_booking_is_kept_but_does_not_count():
    struck = LEDGER.strike("2")
    assert (len(struck.bookings), struck.penalties["Ada"]) == (COUNT, COUNT - 1)
    with refused("struck out already"):
        struck.counting("2")


def test_a_moved_booking_counts_for_its_new_person():
    moved = LEDGER.move({"2": "Ben"})
    assert moved.penalties == {"Ada": COUNT - 1, "Ben": 1}


def test_a_round_that_begins_again_loses_its_overtime_and_keeps_its_penalties():
    rewound = LEDGER.add(Booking("late", 1, "Ada", 4, "overtime", (0, 5))).rewound(1, (0, 0))
    assert [(each.reason, each.at) for each in rewound.bookings] == [("other", (0, 0))] * COUNT


def test_adjustments_are_summed_apart_from_penalties():
    ledger = LEDGER.add(Booking("stake", 2, "Ada", -6.5, ADJUSTMENT, ()))
    assert (ledger.penalties, ledger.adjustments) == ({"Ada": COUNT}, {"Ada": -6.5})


def test_a_ledger_splits_by_round():
    rounds = LEDGER.add(Booking("late", 2, "Ada", 4, "overtime", ())).by_round()
    assert [rounds[number].penalties.get("Ada", 0) for number in (1, 2, 3)] == [COUNT, 4, 0]
