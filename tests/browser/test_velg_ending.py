"""The last screen of an evening of Velg regler."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import expect_seq, press
from tests.support.records import NAMES, velg
from tests.support.velg_scenes import after_losses


@pytest.mark.parametrize("names", [NAMES[:4], [*NAMES, "Finn", "Gro"]], ids=len)
def test_every_screen_names_the_loser_and_follows_to_the_next_table(api, phones, names):
    table = api.open(after_losses(velg(names), 2, 1).do("lose", player=2))
    referee, guest = phones.referee(table), phones.follower(table)
    tv = phones.follower(table, size=(1280, 720))
    press(referee, "End the evening")
    for page in (referee, guest, tv):
        expect(page.locator("#result")).to_have_text("Cem loses the evening")
        expect(page.locator("#how-long")).to_have_text("Games lost, out of 3")
        expect(page.locator(".people .name")).to_have_text(["Cem", "Ben", "Ada", *names[3:]])
        expect(page.locator(".people [data-marks~=out]")).to_have_id("seat-2")
    expect(guest.get_by_role("log")).to_contain_text("Cem loses the evening")
    expect(tv.locator("#course polyline")).to_have_count(len(names))
    press(referee, "Play again", "Open the table")
    expect(guest.locator("#standing h2:visible")).to_have_text("Game 1")
    expect(tv.get_by_text("Scan, and tap your name")).to_be_visible()


def test_it_ends_and_comes_back_off_the_network(api, phones, wifi):
    table = api.open(after_losses(velg(), 0).do("lose", player=1))
    referee = phones.referee(table, base_url=wifi.origin)
    wifi.cut()
    press(referee, "End the evening")
    expect(referee.locator("#result")).to_have_text("Ada and Ben lose the evening")
    wifi.mend()
    expect_seq(referee, 4)
    wifi.cut()
    press(referee, "Undo", "Undo")
    expect(referee.locator("#result")).to_have_text("Ben loses game 2")
    press(referee, "Next game")
    wifi.mend()
    expect_seq(referee, 6)
    assert (table.state()["phase"], table.state()["game_number"]) == ("playing", 3)


def test_a_games_last_verdict_goes_with_it(api, phones):
    table = api.open(velg(judged=True).do("play", card="5C"))
    referee, guest = phones.referee(table), phones.follower(table)
    table.do("play", card="7D", rule="higher")
    for page in (referee, guest):
        expect(page.locator("#calls")).to_contain_text("igher beats lower")
    table.do("lose", player=2)
    press(referee, "Next game")
    for page in (referee, guest):
        expect_seq(page, 4)
        assert "beat" not in page.locator("#calls").inner_text()
