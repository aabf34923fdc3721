from companion.core.clock import Clock

STARTED = Clock(card_seconds=15, horn=60_000, running_since=1000)


def readings(clock, t):
    return clock.elapsed(t), clock.card_elapsed(t)


def test_a_card_restarts_its_own_time_but_not_the_deals():
    assert readings(STARTED.next_card(5000), 7000) == (6000, 2000)


def test_time_in_a_pause_does_not_count():
    paused = STARTED.pause(5000)
    assert readings(paused, 50_000) == (4000, 4000)
    assert readings(paused.resume(50_000), 51_000) == (5000, 5000)


def test_both_readings_stop_at_the_horn():
    assert readings(STARTED.next_card(51_000), 500_000) == (60_000, 10_000)


def test_a_clock_without_a_horn_runs_on():
    assert Clock(15, None, 0).overtime(10**7) == 9985


def test_cancelling_goes_back_to_the_last_card_and_keeps_a_pause():
    clock = STARTED.next_card(5000)
    assert readings(clock.cancel_card_time(40_000), 41_000) == (5000, 1000)
    assert readings(clock.pause(9000).cancel_card_time(40_000), 41_000) == (4000, 0)


def test_time_given_back_comes_off_the_deal_only():
    assert readings(STARTED.next_card(41_000).give_back(25, 43_000), 44_000) == (18_000, 3000)
