"""Table time when the laptop's clock is set, when it sleeps, and when the server restarts."""

import time
from contextlib import contextmanager

import pytest

from companion.tables.timekeeper import Timekeeper
from tests.support.clients import Direct
from tests.support.records import Script
from tests.support.servers import FakeTime, site

HOUR = 3_600_000


@pytest.fixture
def clock():
    return FakeTime()


@pytest.fixture
def running(tmp_path, clock):
    """Each use is one run of the server, with the same table: its clock started at 10 s."""
    seat = None

    @contextmanager
    def run():
        nonlocal seat
        with site(tmp_path, clock) as (app, tables):
            if seat is None:
                seat = Direct(app).open(Script())
                clock.advance(10_000)
                seat.do("start_deal")
            seat.api = Direct(app)
            yield seat, tables

    return run


def test_the_real_clocks_give_the_time_of_day():
    assert Timekeeper().now() == pytest.approx(time.time() * 1000, abs=HOUR)


@pytest.mark.parametrize("error", [HOUR, -HOUR])
def test_setting_the_laptops_clock_costs_nobody_points(running, clock, error):
    with running() as (seat, tables):
        clock.wall_error = error
        clock.advance(3000)
        tables.notice_sleep()
        assert not seat.state()["clock"]["interrupted"]
        state = seat.do("card", value=7)
    assert (state["t"], state["scores"][1]["penalties"]) == (13_000, 0)


def test_after_a_restart_time_goes_on_from_the_wall_clock(running, clock):
    with running():
        clock.sleep(40_000)
    with running() as (seat, _tables):
        state = seat.state()
    assert (state["t"], state["seq"], state["clock"]["interrupted"]) == (50_000, 1, True)


def test_after_a_restart_time_is_never_before_the_last_action(running, clock):
    with running():
        clock.wall_error = -HOUR
    with running() as (seat, _tables):
        assert seat.state()["t"] == 10_000
        clock.advance(2000)
        assert seat.do("card", value=7)["t"] == 12_000


def test_taps_made_during_an_outage_keep_their_times(running, clock):
    with running():
        clock.sleep(40_000)
    with running() as (seat, _tables):
        for second in (20, 30, 47):
            state = seat.do("card", value=7, t=second * 1000)
    assert [score["penalties"] for score in state["scores"]] == [0, 0, 0, 2, 0]


@pytest.mark.parametrize(("cancels", "penalties"), [(True, 0), (False, 105)])
def test_the_referee_decides_about_the_time_that_the_laptop_slept(
    running, clock, cancels, penalties
):
    with running() as (seat, tables):
        clock.sleep(120_000)
        tables.notice_sleep()
        assert seat.state()["clock"]["interrupted"]
        if cancels:
            seat.do("cancel_time")
        state = seat.do("card", value=7)
    assert (state["scores"][1]["penalties"], state["clock"]["interrupted"]) == (penalties, False)


def test_a_pause_after_the_gap_does_not_answer_the_question(running, clock):
    with running():
        clock.sleep(40_000)
    with running() as (seat, _tables):
        asked = [
            seat.do(kind)["clock"]["interrupted"] for kind in ("pause", "resume", "cancel_time")
        ]
    assert asked == [True, True, False]


def test_a_paused_clock_raises_no_question(running, clock):
    with running() as (seat, _tables):
        seat.do("pause")
    clock.sleep(HOUR)
    with running() as (seat, _tables):
        assert not seat.state()["clock"]["interrupted"]
        assert not seat.do("resume")["clock"]["interrupted"]
