"""A call is on the screen only for as long as it is true."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import expect_seq
from tests.support.records import Script


@pytest.mark.parametrize(
    "change",
    [
        {"kind": "move_penalty", "target": "late", "player": 3},
        {"kind": "waive", "target": "late"},
        {"kind": "reseat", "deal": 1, "trick": 1, "player": 3},
        {"kind": "redeal"},
    ],
)
def test_a_call_that_is_moved_or_taken_back_leaves_the_screen(api, phones, clock, change):
    table = api.open(Script().do("start_deal"))
    guest = phones.held(table)
    clock.advance(20_000)
    table.do("card", id="late", value=5)
    expect(guest.locator("#called")).to_contain_text("Ben: Overtime")
    expect_seq(guest, table.do(**change)["seq"])
    assert guest.locator("#called").is_hidden()
