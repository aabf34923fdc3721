"""Nothing in a sheet is covered, or can be mistaken for something else."""

from playwright.sync_api import expect

from tests.browser.steps import dialog, press
from tests.support.records import Script


def test_a_scrolled_sheet_keeps_its_title_behind_the_close_button(api, phones):
    referee = phones.referee(api.open(Script().do("start_deal")))
    press(referee, "Rules")
    dialog(referee).get_by_text("The rules in full").scroll_into_view_if_needed()
    assert dialog(referee).evaluate("sheet => sheet.scrollTop") > 50
    title = referee.locator("#panel-title").bounding_box()
    close = dialog(referee).locator(".close").bounding_box()
    assert title["y"] <= close["y"] <= title["y"] + title["height"] - close["height"]


def test_a_cards_sheet_shows_one_pad_at_a_time(api, phones):
    referee = phones.referee(api.open(Script().do("start_deal").cards(5)))
    press(referee, "More", "Put something right", "A card, a lead or a winner is wrong")
    referee.tap("#trick-1-card-1")
    pads = dialog(referee).locator(".value-keys:visible")
    expect(pads).to_contain_text("really play?")
    press(referee, "A card is missing here")
    expect(pads).to_contain_text("Later ones move on")
