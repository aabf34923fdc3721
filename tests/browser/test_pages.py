"""The ways in: the home page, set-up, records and languages."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import expect_totals, fill_in_names, notice, press, tap_cards
from tests.support.records import Script


def test_one_tap_opens_a_practice_table_of_olmen_in_play(phones):
    page = phones.new()
    page.goto("/")
    page.get_by_role("button", name="Try it").first.tap()
    tap_cards(page, 7)
    expect(page.locator("#undo")).to_contain_text("7 from")


def test_one_tap_opens_a_practice_table_of_velg_regler_in_play(phones):
    page = phones.new()
    page.goto("/")
    page.get_by_role("button", name="Try it").last.tap()
    page.tap("#revers")
    expect(notice(page)).to_contain_text("Revers!")


def test_a_code_is_typed_in_any_case_and_the_table_is_remembered(api, phones):
    table, page = api.open(Script()), phones.new()
    page.goto("/")
    page.fill("#code", f" {table.code.lower()} ")
    press(page, "Follow")
    expect_totals(page, [0] * 5)
    page.goto("/")
    expect(page.locator(".listing")).to_contain_text(table.code)


def test_equal_names_get_a_message_beside_the_field_and_the_form_is_kept(phones):
    page = phones.new()
    page.goto("/new/olmen")
    fill_in_names(page, ["Zoë 🎲", "<b>Ben</b>", "Cem", "cem ", "Emil"])
    press(page, "House rules", "Is subtracted: 40 becomes 39", "Open the table")
    field = page.locator("#player-3")
    expect(field).to_have_accessible_description("Two players are called cem. Add an initial.")
    expect(page.locator("[name='options.penalties'][value=subtract]")).to_be_checked()
    field.fill("Dora")
    field.press("Enter")
    names = page.locator(".standings .name")
    expect(names).to_have_text(["Zoë 🎲", "<b>Ben</b>", "Cem", "Dora", "Emil"])


def test_a_downloaded_record_is_opened_on_another_phone_to_carry_on(api, phones):
    first = phones.follower(api.open(Script().do("start_deal").cards(12, 2, 3)))
    press(first, "More", "Score sheet and downloads")
    with first.expect_download() as download:
        press(first, "Download the record")
    second = phones.new()
    second.goto("/")
    press(second, "Open a saved record")
    second.set_input_files("#record", download.value.path())
    press(second, "Open and carry on")
    tap_cards(second, 4)
    expect_totals(second, [0, 21, 0, 0, 0])


def test_one_table_shows_three_languages_at_once_and_a_phone_can_switch(api, phones):
    table = api.open(Script().do("start_deal"))
    pages = [phones.follower(table, locale=tag) for tag in ("en-GB", "de-AT", "nn-NO")]
    table.do("penalty", player=1, reason="grumbling")
    expect(notice(pages[0])).to_contain_text("Grumbling")
    expect(notice(pages[1])).to_contain_text("Meckern")
    expect(pages[2].locator("html")).to_have_attribute("lang", "nb")
    expect(pages[2].locator(".trump")).to_contain_text("Trumf")
    pages[2].tap("#more")
    press(pages[2], "Deutsch")
    expect(notice(pages[2])).to_contain_text("Meckern")


@pytest.mark.parametrize("path", ["/", "/new/olmen", "/rules/olmen", "/rules/velg-regler"])
def test_no_page_scrolls_sideways_on_a_small_phone(phones, path):
    page = phones.new(locale="de")
    page.goto(path)
    page.evaluate("document.querySelectorAll('details').forEach((fold) => (fold.open = true))")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
