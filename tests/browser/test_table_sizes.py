"""Evenings of four, six and seven, from the names to the story."""

import pytest
from playwright.sync_api import expect

from companion.drawing.language import ENGLISH
from companion.games.olmen import GAME
from tests.browser.steps import expect_seq, fill_in_names, press, seat_of, tap_cards
from tests.games.olmen.openings import SEVEN, table_of
from tests.support.records import shuffled_deck


def vote_for_ada(page, voters):
    for voter in voters:
        expect(page.locator("#vote")).to_contain_text(voter)
        page.tap("#vote")
        press(page, "Ada", "Confirm my vote")


@pytest.mark.parametrize("size", [4, 6, 7])
def test_an_evening_is_played_to_its_story(api, phones, size):
    page, on_paper = phones.new(), table_of(size)
    page.goto("/new/olmen")
    fill_in_names(page, SEVEN[:size])
    press(page, "House rules")
    page.fill("#card_seconds", "0")
    press(page, "Open the table")
    table = seat_of(api, page)
    for deal in range(size):
        # Before the last deal, a script finishes what the phone has begun.
        deck, by_phone = shuffled_deck(deal), 48 if deal == size - 1 else 2
        page.tap("#start")
        tap_cards(page, *deck[:by_phone])
        expect_seq(page, on_paper.log.position.seq + 1 + by_phone)
        for value in deck[by_phone:]:
            table.do("card", value=value)
        expect_seq(page, on_paper.deal(deal).log.position.seq)
    if size == 4:
        page.tap("#show-result")
    else:
        vote_for_ada(page, SEVEN[:size])
    on_paper.do("vote_result", winner=None if size == 4 else 0)
    expect_seq(page, on_paper.log.position.seq)

    page.goto(f"{page.url}/story")
    story = GAME.story(on_paper.log.position.state)
    expect(page.locator("main")).to_contain_text(ENGLISH.say(story.verdict))
    for total in on_paper.scores():
        expect(page.locator("main")).to_contain_text(ENGLISH.say(total))
