"""No empty board is ever seen."""

from playwright.sync_api import expect

from tests.support.records import Script


def test_no_board_is_seen_before_its_slots_are_filled(api, phones):
    page = phones.new()
    page.route("**/draw.js", lambda route: route.abort())
    page.goto(api.open(Script().do("start_deal")).path)
    expect(page.locator("#tiles")).to_be_attached()
    expect(page.locator("#tiles")).to_be_hidden()
