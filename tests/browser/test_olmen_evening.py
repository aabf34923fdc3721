import io

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from companion.drawing.language import ENGLISH
from tests.browser.steps import (
    dialog,
    expect_latest,
    expect_seq,
    expect_totals,
    fill_in_names,
    notice,
    press,
    tap_cards,
)
from tests.support.records import NAMES, Script, shuffled_deck


def scan(page):
    expect(page.locator(".invitation img")).to_have_js_property("complete", True)
    (code,) = zxingcpp.read_barcodes(Image.open(io.BytesIO(page.screenshot())))
    return code.text


def vote(page, voter, choice):
    expect(page.locator("#vote")).to_contain_text(f"{voter}, take this phone")
    page.tap("#vote")
    expect(dialog(page).locator(":checked")).to_have_count(0)
    press(page, choice, "Confirm my vote")


@pytest.mark.parametrize("deals", [pytest.param(1, marks=pytest.mark.everyday), 5])
def test_a_whole_evening_from_the_names_to_the_loser(phones, deals):
    referee, guest, on_paper = phones.new(), phones.new(), Script(deals=deals)
    referee.goto("/")
    assert referee.evaluate("isSecureContext") is False
    press(referee, "New table")
    fill_in_names(referee, NAMES)
    press(referee, "House rules")
    referee.fill("#deals", str(deals))
    press(referee, "Open the table")
    press(referee, "QR")
    guest.goto(scan(referee))
    referee.keyboard.press("Escape")
    assert guest.url == referee.url
    guest.evaluate("window.neverReloaded = true")

    for deal in range(deals):
        press(referee, "Start the deal")
        expect(guest.locator(".trump b")).to_have_text("Q")
        expect(guest.locator("[data-tap]")).to_have_count(0)
        tap_cards(referee, *shuffled_deck(deal))
        expect_totals(guest, on_paper.deal(deal).scores())
    press(referee, "Penalty", "Dora", "Too much cheering")
    expect(guest.locator("#called b")).to_have_text("Dora: Too much cheering")

    last = NAMES[deals - 1]
    for voter, choice in zip(NAMES, ["Ada", "Ada", "Abstain", last, "Ada"], strict=True):
        expect(guest.locator("#progress")).to_contain_text(f"Waiting for {voter}")
        vote(referee, voter, choice)
    on_paper.do("penalty", player=3, reason="cheering").do("vote_result", winner=0)
    (loser,) = on_paper.state["third"]
    expect(guest.locator("#seat-0")).to_contain_text("best referee, −10")
    expect(guest.locator("#heading h2")).to_have_text(f"{NAMES[loser]} is third and loses.")
    assert guest.evaluate("window.neverReloaded")

    press(referee, "The story")
    totals = [
        f"{name}{ENGLISH.say(total)}" for name, total in zip(NAMES, on_paper.scores(), strict=True)
    ]
    expect(referee.locator(".sum .cell")).to_have_text(totals)


def test_play_again_offers_minus_points_and_brings_followers_along(api, phones):
    evening = Script(deals=1).deal().do("vote_result", winner=0)
    table = api.open(evening)
    referee, guest = phones.referee(table), phones.follower(table)
    press(referee, "Play again")
    expect(referee.locator("#minus-0")).to_have_value("−10")
    press(referee, "Open the table")
    expect_totals(guest, ["−10", 0, 0, 0, 0])
    assert table.code not in guest.url


def test_a_tab_that_is_restored_after_the_others_have_moved_on_follows_them(api, phones):
    table = api.open(Script(deals=1).deal().do("vote_result", winner=0))
    guest = phones.follower(table)
    guest.goto("/")
    again = {"game": "olmen", "players": NAMES}
    code = api.call("POST", f"{table.path}/again", again, table.key)[1]["code"]
    guest.evaluate("history.back()")
    expect(guest).to_have_url(f"/t/{code}")
    expect(guest.locator("#trumps")).to_be_visible()
    guest.goto(table.path)
    expect(notice(guest)).to_contain_text("The players have moved on.")


def test_no_vote_stays_on_the_phone(api, phones):
    referee = phones.referee(api.open(Script(deals=2).deal(1).deal(2)))
    referee.tap("#vote")
    press(referee, "Ben")
    dialog(referee).get_by_label("Close").tap()
    vote(referee, "Ada", "Ben")
    expect(referee.locator("#progress")).to_contain_text("Waiting for Ben, Cem")
    referee.goto("/")
    referee.go_back()
    expect(referee.locator("#vote")).to_contain_text("Ben, take this phone")
    expect(referee.locator(":checked")).to_have_count(0)
    assert referee.evaluate("Object.keys({ ...localStorage, ...sessionStorage })") == []


def test_a_duel_is_declared_before_the_deal_and_a_slip_in_the_form_is_explained(api, phones):
    table = api.open(Script())
    referee = phones.referee(table)
    press(referee, "duel or partners", "Duel", "Ben")
    referee.check("[name=opponent][value='1']")
    dialog(referee).get_by_role("button", name="Duel").tap()
    expect(dialog(referee)).to_contain_text("A duel needs two different players.")
    referee.check("[name=opponent][value='3']")
    dialog(referee).get_by_role("button", name="Duel").tap()
    expect(dialog(referee)).to_have_count(0)
    expect(referee.locator("#heading")).to_contain_text("Duel: Ben 0, Dora 0")


def test_four_equal_taps_in_one_instant_are_four_cards_and_show_at_once(api, phones):
    table = api.open(Script().do("start_deal"))
    referee = phones.referee(table)
    pending = referee.evaluate("""() => {
        for (let tap = 0; tap < 4; tap++) document.getElementById("card-7").click();
        return [...document.querySelectorAll(".total")].map((total) => total.textContent);
    }""")
    assert pending == ["0", "28", "0", "0", "0"]
    expect_seq(referee, 5)
    expect_totals(referee, [0, 28, 0, 0, 0])
    expect(referee.locator("[data-ahead]")).to_have_count(0)


def test_an_update_swallows_neither_a_touch_nor_a_half_filled_form(api, phones):
    table = api.open(Script().do("start_deal"))
    referee = phones.referee(table)
    referee.hover("#card-9")
    referee.mouse.down()
    expect_seq(referee, table.do("card", value=2)["seq"])
    referee.mouse.up()
    expect_latest(referee, "Cem played the 9")

    press(referee, "Penalty", "Emil")
    expect_seq(referee, table.do("card", value=3)["seq"])
    press(referee, "Whining about a broken alliance")
    expect_latest(referee, "Penalty for Emil: Whining about a broken alliance")

    press(referee, "More", "Players", "Rename a player", "Ben")
    referee.fill("#new-name", "Benedi")
    expect_seq(referee, table.do("card", value=4)["seq"])
    referee.keyboard.type("kt\n")
    expect_latest(referee, "Ben is now Benedikt")


def test_a_penalty_is_two_taps_and_a_red_card_on_every_screen_until_the_next_card(api, phones):
    table = api.open(Script().do("start_deal"))
    referee, guest = phones.referee(table), phones.follower(table)
    referee.get_by_label("Penalty for Dora").tap()
    press(referee, "Grumbling")
    expect(guest.locator("#tile-3 .red-card")).to_be_visible()
    expect_totals(guest, [0, 0, 0, 1, 0])
    tap_cards(referee, 5)
    expect(guest.locator(".red-card:visible")).to_have_count(0)


def test_a_card_on_the_board_is_corrected_in_two_taps_and_the_best_is_marked(api, phones):
    table = api.open(Script().do("start_deal").cards(5, 2))
    referee, guest = phones.referee(table), phones.follower(table)
    expect(guest.locator("#tile-1 .wins")).to_be_visible()
    referee.get_by_label("Correct the card of Cem").tap()
    dialog(referee).get_by_role("button", name="10").tap()
    expect(guest.locator("#tile-2 .card")).to_have_text("10")
    expect(guest.locator("#tile-2 .wins")).to_be_visible()


def test_a_penalty_after_the_last_card_belongs_to_that_deal_whose_duel_is_told(api, phones):
    table = api.open(Script(deals=2).do("duel", player=1, opponent=2).deal())
    referee = phones.referee(table)
    press(referee, "Penalty", "Cem", "Too much cheering")
    expect_seq(referee, 51)
    assert table.actions()[-1]["round"] == 1
    press(referee, "Penalty", "Cem", "Slow sorting")
    expect_seq(referee, 52)
    assert "round" not in table.actions()[-1]  # Nobody sorts for a deal that has ended.
    last = phones.follower(api.open(Script(deals=1).do("duel", player=1, opponent=2).deal()))
    expect(last.locator("#last-pact")).to_contain_text("the duel with Cem")
