"""Olmen's end, by the referee's hand."""

from playwright.sync_api import expect

from tests.browser.steps import press
from tests.browser.test_olmen_evening import vote
from tests.browser.test_seats import seated
from tests.support.records import NAMES, Script


def test_the_referee_starts_again_and_then_reveals_the_result_on_every_screen(api, phones):
    table = api.open(Script(deals=2).deal(1).deal(2))
    referee, guest = phones.referee(table), phones.follower(table)
    emil = seated(phones, table, "Emil")
    expect(guest.locator("#to-vote")).to_be_visible()
    expect(emil.locator("#to-vote")).to_be_hidden()

    def all_choose(best):
        for voter in NAMES[:4]:
            vote(referee, voter, best)
        press(emil, "Cast your secret vote", best, "Confirm my vote")
        expect(guest.locator("#progress")).to_contain_text("The referee reveals the result.")

    all_choose("Ada")
    expect(referee.locator("#seat-4")).to_contain_text("voted on own phone")
    press(referee, "Vote again")
    all_choose("Ben")
    press(referee, "Reveal the best referee")
    for page in (referee, guest, emil):
        expect(page.locator("#best-referee")).to_contain_text("Ben is the best referee")
