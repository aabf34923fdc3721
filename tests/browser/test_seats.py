"""Players' own phones: a seat, a turn, an objection and a vote."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import dialog, expect_seq, expect_totals, press, tap_cards
from tests.support.phones import HOST
from tests.support.records import NAMES, Script, shuffled_deck
from tests.support.servers import Process

NOTE_BUZZES = "navigator.vibrate = (pattern) => (window.buzzes ??= []).push(pattern)"


def seated(phones, table, name, **options):
    page = phones.follower(table, size=(375, 553), **options)
    press(page, "I am…", name)
    expect(page.locator("#me")).to_have_text(name)
    return page


@pytest.mark.everyday
def test_my_row_is_marked_and_my_turn_buzzes_once(api, phones):
    table = api.open(Script().do("start_deal"))
    cem = seated(phones, table, "Cem")
    cem.reload()
    cem.evaluate(f"void ({NOTE_BUZZES})")
    expect(cem.locator(".tiles [aria-current=true]")).to_have_id("seat-2")
    expect(cem.get_by_text("Your turn")).to_be_hidden()
    table.do("card", value=5)
    expect(cem.get_by_text("Your turn")).to_be_visible()
    expect_seq(cem, table.do("penalty", player=0, reason="other")["seq"])
    assert cem.evaluate("buzzes.length") == 1


def test_the_referee_frees_a_seat_and_takes_one(api, phones):
    table = api.open(Script())
    cem, referee = seated(phones, table, "Cem"), phones.referee(table)
    press(referee, "More", "Players", "Players' own phones: 1", "Free the seat")
    expect(cem.locator("#me")).to_have_text("I am…")
    press(referee, "This is me")
    expect(referee.locator(".tiles [aria-current=true]")).to_have_id("seat-0")


def test_five_browsers_finish_an_evening(tmp_path, phones):
    with Process(tmp_path / "own") as server:
        # This server keeps real time, and a slow machine takes over 15 seconds for two appeals.
        table = server.open(Script(deals=2, card_seconds=600))
        at = {"base_url": f"http://{HOST}:{server.port}"}
        ada, emil = phones.referee(table, **at), phones.follower(table, **at)
        ben, cem, dora = (seated(phones, table, name, **at) for name in NAMES[1:4])
        on_paper = Script(deals=2).deal(1).do("penalty", player=3, reason="other").deal(2)

        press(ada, "Start the deal", "Penalty", "Cem", "Grumbling")
        for page in (ben, cem, dora):
            press(page, "I object")
        expect(emil.locator("#dispute")).to_contain_text("3 of 4 against the penalty for Cem")
        press(ada, "Who else?")
        expect(dialog(ada).locator(":checked")).to_have_count(3)
        press(ada, "Emil", "Enter the vote")
        expect(emil.locator("#news")).to_contain_text("Appeal upheld")

        press(ada, "Penalty", "Dora", "Other")
        press(dora, "I object")
        press(ada, "Who else?", "Enter the vote")
        expect(emil.locator("#news")).to_contain_text("Appeal fails: 1 of 4")
        tap_cards(ada, *shuffled_deck(1))
        expect(emil.locator("#heading")).to_contain_text("Deal 2 of 2")

        server.kill()
        server.start()
        expect(cem.locator("#take-over")).to_be_hidden()
        expect(ben.locator("#table:not([data-offline])")).to_be_attached()
        press(ben, "I am Ben: referee on this phone")
        press(ada, "Answer", "Hand it over")
        press(ben, "Start the deal")
        tap_cards(ben, *shuffled_deck(2))

        press(cem, "Ada")
        press(dora, "Ben", "Confirm my vote")
        expect(cem.locator("#awaited")).to_have_text("Waiting for Ada, Ben, Cem and Emil.")
        expect(cem.get_by_label("Ada")).to_be_checked()
        cem.reload()
        dora.reload()
        expect(dora.locator("#own-vote")).to_be_hidden()
        press(cem, "Ben", "Confirm my vote")
        for choice in ("Ben", "Ada"):
            ben.tap("#vote")
            press(ben, choice, "Confirm my vote")
            expect(dialog(ben)).to_have_count(0)
            expect(emil.locator("#awaited")).not_to_contain_text("Ada")
        expect(emil.locator("#awaited")).to_have_text("Waiting for Ben.")
        press(ben, "Vote on this phone", "Ben", "Abstain", "Confirm my vote")
        expect(emil.locator(".best")).to_contain_text("Ben")
        assert table.state()["scores"] == on_paper.do("vote_result", winner=1).state["scores"]


def test_an_objection_hides_neither_a_lost_connection_nor_a_new_objection(api, phones, clock):
    table = api.open(Script().do("start_deal"))
    referee, cem = phones.referee(table), seated(phones, table, "Cem")
    table.do("penalty", player=2, reason="other")
    press(cem, "I object")
    referee.tap("#dispute [data-dismiss]")
    expect(referee.locator("#dispute")).to_be_hidden()
    clock.advance(1000)
    press(cem, "Withdraw", "I object")
    expect(referee.locator("#dispute")).to_be_visible()
    referee.context.set_offline(True)
    tap_cards(referee, 5)
    expect(referee.locator("#offline")).to_be_visible()


def test_at_four_objections_one_tap_overturns_the_penalty(api, phones):
    table = api.open(Script().do("start_deal"))
    keys = [api.call("POST", f"{table.path}/seats", {"player": n})[1]["key"] for n in range(1, 5)]
    referee = phones.referee(table)
    table.post({"id": "fine", "type": "penalty", "player": 2, "reason": "other"})
    expect_totals(referee, [0, 0, 1, 0, 0])
    expect(referee.locator("#dispute")).to_be_hidden()
    for key in keys:
        api.call("POST", f"{table.path}/objection", {"target": "fine", "objects": True}, key)
    press(referee, "Overturn it")
    expect_totals(referee, [0] * 5)
    assert table.actions()[-1]["against"] == [1, 2, 3, 4]
