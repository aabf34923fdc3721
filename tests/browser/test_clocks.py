"""The server rules on time, and phones draw it."""

import time

import pytest
from playwright.sync_api import expect

from tests.browser.steps import dialog, expect_latest, expect_totals, notice, press, tap_cards
from tests.support.phones import give_key, open_board
from tests.support.records import Script
from tests.support.servers import wait_until


def stopwatch(page):
    return page.locator(".stopwatch:visible")


def agrees_with_the_server(page, table):
    left = 600 - table.state()["clock"]["card_ms"] // 1000
    return abs(int(stopwatch(page).inner_text()) - left) <= 1


@pytest.mark.parametrize("error", [-300, 300])
def test_a_phone_whose_clock_is_five_minutes_out_shows_the_right_time(api, phones, error):
    table, referee = api.open(Script(card_seconds=600).do("start_deal")), phones.new(real_time=True)
    referee.clock.install(time=time.time() + error)
    give_key(referee, table)
    open_board(referee, table.path)
    wait_until(lambda: agrees_with_the_server(referee, table))
    tap_cards(referee, 5)
    expect_latest(referee, "Ben played the 5")
    assert abs(table.state()["t"] - table.actions()[-1]["t"]) < 60_000


def test_a_page_that_was_frozen_for_twenty_seconds_shows_the_right_time(api, phones, clock):
    table = api.open(Script(card_seconds=600).do("start_deal"))
    guest = phones.follower(table)
    devtools = guest.context.new_cdp_session(guest)
    devtools.send("Page.setWebLifecycleState", {"state": "frozen"})
    clock.advance(20_000)
    devtools.send("Page.setWebLifecycleState", {"state": "active"})
    wait_until(lambda: agrees_with_the_server(guest, table))
    assert int(stopwatch(guest).inner_text()) <= 580


def test_overtime_shows_books_itself_and_is_waived_with_one_tap(api, phones, clock):
    referee = phones.referee(api.open(Script().do("start_deal")))
    clock.advance(20_000)
    expect(stopwatch(referee)).to_contain_text("+")
    tap_cards(referee, 5)
    expect(referee.locator("#called")).to_have_text("Ben: Overtime 5 penalty points")
    press(referee, "Waive overtime")
    expect_totals(referee, [0, 0, 0, 0, 0])


def test_after_the_doorbell_one_tap_cancels_the_time(api, phones, clock):
    table = api.open(Script().do("start_deal"))
    referee = phones.referee(table)
    clock.advance(200_000)
    expect(notice(referee)).to_contain_text("Was it a break?")
    press(referee, "Cancel the time")
    expect_latest(referee, "Time since the last card cancelled")
    assert table.state()["clock"]["deal_ms"] < 100_000


def test_booked_overtime_of_over_a_minute_stays_a_question_until_it_is_answered(api, phones):
    script = Script().do("start_deal").do("card", value=5, after=100_000).cards(6)
    referee = phones.referee(api.open(script))
    expect(notice(referee)).to_contain_text("+85 for Ben. Was it a break?")
    referee.get_by_label("The time counts").locator("visible=true").tap()
    referee.reload()
    expect_latest(referee, "Cem played the 6")
    expect(notice(referee)).to_have_count(0)
    expect_totals(referee, [0, 85, 0, 0, 0])


def test_the_horn_ends_the_deal_and_leftovers_are_added_up_against_312(api, phones, clock):
    script = Script(deal_minutes=1, card_seconds=600).do("start_deal").cards(12, 2, 3, 4)
    table = api.open(script)
    referee, guest = phones.referee(table), phones.follower(table)
    clock.advance(60_000)
    expect(guest.locator(".horn")).to_be_visible()
    press(referee, "End the deal")
    for name, held in {"Ben": "70", "Cem": "71", "Dora": "75", "Emil": "75"}.items():
        dialog(referee).get_by_label(name).fill(held)
    expect(dialog(referee).locator(".met")).to_have_text("312")
    press(referee, "End the deal")
    expect_totals(guest, [0, "−49", "−71", "−75", "−75"])


def test_a_long_overtime_does_not_hide_the_horn(api, phones, clock):
    referee = phones.referee(api.open(Script(deal_minutes=2).do("start_deal")))
    clock.advance(120_000)
    expect(notice(referee)).to_contain_text("Was it a break?")
    expect(referee.locator(".horn")).to_be_visible()
    expect(referee.locator("#end-deal")).to_be_visible()
