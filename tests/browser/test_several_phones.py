"""What one phone does, as the others that may tap see it."""

import re

from playwright.sync_api import expect

from tests.browser.steps import dialog, expect_seq, notice, press
from tests.support.phones import open_board
from tests.support.records import Script, velg

# The way to the last tap of each report, and that tap.
REPORTS = {
    "unknown_card": ([], "#next"),
    "undo": ([], "#undo"),
    "pause": ([], "#pause"),
    "rule": ([], "#rule-even"),
    "penalty": (["#penalty", "#penalty-dialog label:has([value='2'])"], "[value=grumbling]"),
    "lose": (["#lose"], "[data-tap='type=lose&player=2']"),
}


def everyone_taps():
    options = {"everyone_taps": True, "card_seconds": 600, "penalty_button": True}
    return (
        velg("ABCDE", ending="last-standing", **options).do("rule", rule="red").do("unknown_card")
    )


def test_four_phones_that_report_the_same_thing_enter_it_once(api, phones, clock):
    delays = [0, 100, 500, 1000]
    pages = [phones.held(api.open(Script())) for _phone in delays]
    for kind, (way, last) in REPORTS.items():
        table, points = api.open(everyone_taps()), []
        for page in pages:
            open_board(page, table.path)
            for control in way:
                page.clock.run_for(500)
                page.tap(control)
            page.clock.run_for(500)
            box = page.locator(last).bounding_box()
            points.append((box["x"] + box["width"] / 2, box["y"] + box["height"] / 2))
        pages[0].touchscreen.tap(*points[0])
        for late, page in enumerate(pages[1:], start=1):
            expect_seq(page, 3)
            clock.advance(delays[late] - delays[late - 1])
            page.clock.run_for(delays[late])
            page.touchscreen.tap(*points[late])
            if kind not in ("rule", "lose"):  # Those can be seen to be taken.
                expect(notice(page)).to_contain_text(re.compile("Already entered|was first"))
            expect(page.locator("#table[data-ahead]")).to_have_count(0)
        assert [action["type"] for action in table.actions()[2:]] == [kind]


def test_a_report_that_crosses_another_is_shown_as_entered_and_can_be_insisted_on(api, phones):
    table = api.open(everyone_taps())
    first, second = phones.follower(table), phones.follower(table)
    second.route("**/events*", lambda route: route.abort())
    second.reload()
    first.tap("#next")
    expect_seq(first, 3)
    second.tap("#next")
    expect(notice(second)).to_contain_text("Already entered: Next card")
    second.unroute("**/events*")
    expect_seq(second, 3)
    press(second, "Enter it again")
    expect_seq(first, 4)


def test_an_open_sheet_follows_the_table_or_closes(api, phones):
    table = api.open(Script().do("start_deal").do("penalty", player=2, reason="other"))
    referee = phones.referee(table)
    press(referee, "More", "Log and penalties")
    expect(dialog(referee).locator(".log")).to_be_visible()
    table.do("card", value=9)
    expect(dialog(referee)).to_contain_text("Ben played the 9")
    press(referee, "Change")
    expect(dialog(referee).get_by_role("button", name="Waive")).to_be_visible()
    table.do("waive", target="a2")
    expect(dialog(referee)).to_have_count(0)


def test_a_question_hides_neither_new_overtime_nor_its_waive_nor_the_horn(api, phones, clock):
    table = api.open(
        Script(deal_minutes=1).do("start_deal").cards(7, 7, 7, 7).do("card", value=7, after=19_000)
    )
    referee = phones.referee(table)
    api.call("POST", f"{table.path}/whistle", {"player": 1})
    clock.advance(60_000)
    expect(notice(referee)).to_contain_text("Ben asks to keep the score")
    referee.tap("#next-question")
    expect(notice(referee)).to_contain_text("A fifth 7.")
    for always in ("#fine-1", "#waive", ".horn", "#end-deal"):
        expect(referee.locator(always)).to_be_visible()
    press(referee, "More")
    expect(dialog(referee)).to_have_attribute("data-alarm", "Time is up!")
