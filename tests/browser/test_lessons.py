"""Try it: a coached practice on the real board."""

import pytest
from playwright.sync_api import expect

from companion.games import GAMES
from tests.browser.checks import FAULTS_OF_FIT
from tests.browser.steps import expect_seq, expect_totals, press, rest
from tests.support.phones import open_board


def practice(phones, game, language="en"):
    page = phones.new(size=(375, 553), locale=language)
    page.goto("/")
    page.tap(f"[action='/practice/{game}'] button")
    expect(page.locator("#coach p:visible")).to_contain_text("1/")
    return page


def follow_the_coach(page):
    page.tap("[aria-describedby^=coach]")
    rest(page)


@pytest.mark.parametrize("language", ["en", "de", "nb"])
@pytest.mark.parametrize("game", GAMES)
def test_a_lesson_leads_to_a_real_table(phones, game, language):
    page = practice(phones, game, language)
    for _tap in range(30):
        assert page.locator("dialog[open]").count() or page.evaluate(FAULTS_OF_FIT) == []
        if page.locator("#last-word").is_visible():
            break
        follow_the_coach(page)
    expect(page.locator("#problem")).to_be_hidden()
    if game == "olmen":
        expect_totals(page, [0, 38, 0, 32, 0])
    page.tap("#last-word a")
    expect(page).to_have_url(f"/new/{game}")


def test_a_tap_off_the_script_does_nothing_and_the_coach_can_be_left(phones):
    page = practice(phones, "olmen")
    for control in ("#card-9", "#missed", "#pause", "#card-5"):
        page.tap(control)
    expect_seq(page, 2)
    page.reload()
    expect(page.locator("#coach p:visible")).to_contain_text("2/")
    page.tap("#leave")
    expect(page.locator("#coach")).to_be_hidden()
    page.tap("#card-9")
    expect(page.locator("#undo")).to_contain_text("Cem played the 9")
    open_board(page, page.url)
    expect(page.locator("#coach")).to_be_hidden()


def test_the_coach_follows_the_table_by_any_way_back_and_through_undo(phones):
    page = practice(phones, "olmen")
    step = page.locator("#coach p:visible")
    for _tap in range(2):
        follow_the_coach(page)
    press(page, "Rules", "The rules in full", "Back to the table")
    expect(step).to_contain_text("3/")
    page.tap("#undo")
    expect(step).to_contain_text("The ring is the stopwatch")
    table = page.url
    page.goto("/")
    page.tap(f"a[href$='{table[-8:]}']")
    expect(step).to_contain_text("2/")


def test_the_stopwatch_waits_for_the_coach_whose_words_reach_into_a_sheet(phones, clock):
    page = practice(phones, "olmen")
    for _tap in range(9):
        clock.advance(20_000)
        follow_the_coach(page)
    expect_totals(page, [0, 38, 0, 32, 0])
    due = page.locator("dialog[open] [aria-describedby]")
    expect(due).to_have_text("Cem")
    expect(page.locator("dialog[open] #coach-note")).to_contain_text("Cem grumbles")


def test_the_coach_lets_no_undo_go_before_its_lesson_and_keeps_quiet_after_it(phones):
    page = practice(phones, "olmen")
    page.tap("#undo")
    for _tap in range(12):
        follow_the_coach(page)
    expect(page.locator("#last-word")).to_be_visible()
    press(page, "Pause", "Resume")
    expect_seq(page, 13)
    expect(page.locator("#last-word")).to_be_visible()


@pytest.mark.parametrize("game", GAMES)
def test_with_a_large_font_the_next_tap_is_on_screen(phones, game):
    page = practice(phones, game, "de")
    page.context.new_cdp_session(page).send("Page.setFontSizes", {"fontSizes": {"standard": 32}})
    while not page.locator("#last-word").is_visible():
        expect(page.locator("[aria-describedby^=coach]")).to_be_in_viewport(ratio=0.9)
        follow_the_coach(page)
