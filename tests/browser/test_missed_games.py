"""A phone that was cut off while others played on: each tap is entered, or a person decides."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import dialog, expect_seq, let_pass, notice, press, tap_cards
from tests.support.records import Script, velg

NAMES = ["Ada", "Dora", "Frida"]


def lose(page, name):
    press(page, "Can't beat it", name)


@pytest.fixture
def apart(api, phones, wifi):
    """A table at which everyone taps, a phone, and one that is cut off."""
    table = api.open(velg(NAMES, everyone_taps=True))
    here, away = phones.follower(table), phones.held(table, base_url=wifi.origin)
    away.clock.resume()
    wifi.cut()
    return table, here, away


@pytest.mark.parametrize(
    ("choice", "name", "losses"),
    [("Enter it now", "Dora", [0, 2, 0]), ("Add it to game 1", "Frida", [0, 1, 1])],
)
def test_a_loss_from_a_game_that_is_over_is_put_to_a_person(
    apart, wifi, clock, choice, name, losses
):
    table, here, away = apart
    lose(here, "Dora")
    press(here, "Next game")
    expect_seq(here, 2)
    let_pass(60_000, clock, away)
    lose(away, name)
    wifi.mend()
    expect(dialog(away)).to_contain_text("The log has: Dora cannot beat it · Game 2 starts")
    expect_seq(away, 2)
    press(away, choice)
    expect_seq(here, 3)
    assert table.state()["losses"] == losses


def test_of_six_taps_four_are_in_already_one_is_entered_and_one_is_asked_about(apart, wifi):
    table, here, away = apart
    away.tap("#rule-red")
    for page in (away, here):
        page.tap("#rule-higher")
        lose(page, "Dora")
        press(page, "Next game")
        page.tap("#rule-odd")
    lose(away, "Frida")
    expect_seq(here, 4)
    wifi.mend()
    expect_seq(here, 5)
    assert table.state()["losses"] == [0, 1, 1]
    expect(dialog(away).locator("li b")).to_have_count(1)
    expect(dialog(away).locator("li b")).to_contain_text("Red")


def test_a_loss_can_be_added_to_the_evenings_last_game_but_to_none_beyond(apart, wifi):
    _table, here, away = apart
    lose(away, "Frida")
    press(away, "Next game")
    lose(away, "Ada")
    lose(here, "Dora")
    press(here, "End the evening")
    expect_seq(here, 2)
    wifi.mend()
    expect(dialog(away).locator("li")).to_have_count(3)
    expect(dialog(away).locator("[data-enter=late]:visible")).to_have_text(["Add it to game 1"])
    press(away, "Add it to game 1")
    expect(here.locator("#result")).to_have_text("Dora and Frida lose the evening")


def test_many_taps_are_discarded_without_scrolling_past_them(api, phones, wifi):
    table = api.open(Script().do("start_deal"))
    referee = phones.referee(table, base_url=wifi.origin)
    wifi.cut()
    tap_cards(referee, *range(1, 13))
    table.do("card", value=5)
    wifi.mend()
    expect(dialog(referee).locator("li")).to_have_count(12)
    expect(dialog(referee).locator("summary")).to_be_in_viewport()
    press(referee, "They are not needed", "Discard them")
    expect(dialog(referee)).to_have_count(0)


def test_the_question_who_lost_closes_with_its_game(apart, wifi):
    table, _here, away = apart
    press(away, "Can't beat it")
    table.do("lose", player=1)
    table.do("next_game")
    wifi.mend()
    expect_seq(away, 2)
    expect(dialog(away)).to_have_count(0)


def test_a_loss_is_added_to_a_game_that_is_over(api, phones):
    table = api.open(velg(NAMES).do("unknown_card").do("all_played").do("next_game"))
    referee = phones.referee(table)
    press(referee, "More", "Put something right", "A loss is missing", "Game 1", "Dora")
    expect_seq(referee, 4)
    assert table.state()["losses"] == [0, 1, 0]


@pytest.mark.parametrize("elsewhere", ["board", "home"])
def test_any_page_offers_the_taps_that_a_closed_tab_left(api, phones, elsewhere):
    table, following = api.open(Script().do("start_deal")), api.open(Script())
    referee = phones.referee(table)
    referee.route("**/actions", lambda route: route.abort())
    tap_cards(referee, 12, 2, 3, 4)
    referee.close()
    page = referee.context.new_page()
    page.goto(following.path if elsewhere == "board" else "/")
    shown = notice(page) if elsewhere == "board" else page.locator("#unsent")
    expect(shown).to_contain_text("never entered")
    press(page, "Show")
    expect_seq(page, 5)
    page.goto("/")
    expect(page.locator("#unsent")).to_be_hidden()
