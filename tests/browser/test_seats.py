"""Players' own phones: a seat, a turn, an objection and a vote."""

from playwright.sync_api import expect

from tests.browser.steps import dialog, expect_seq, expect_totals, notice, press, tap_cards
from tests.support.phones import HOST
from tests.support.records import NAMES, Script, shuffled_deck
from tests.support.servers import Process

NOTE_BUZZES = "navigator.vibrate = (pattern) => (window.buzzes ??= []).push(pattern)"


def seated(phones, table, name, **options):
    page = phones.follower(table, size=(375, 553), **options)
    press(page, "I am…", name)
    expect(page.locator("#me")).to_have_text(name)
    return page


def test_my_row_is_marked_and_my_turn_buzzes_once(api, phones):
    table = api.open(Script().do("start_deal"))
    cem = seated(phones, table, "Cem")
    cem.reload()
    cem.evaluate(f"void ({NOTE_BUZZES})")
    expect(cem.locator("#totals li:has([aria-current=true])")).to_have_id("seat-2")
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
    expect(referee.locator("#totals li:has([aria-current=true])")).to_have_id("seat-0")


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
        expect(notice(emil)).to_contain_text("3 of 4 against the penalty for Cem")
        press(ada, "Count objections")
        expect(dialog(ada).locator(":checked")).to_have_count(3)
        press(ada, "Emil", "Enter the vote")
        expect(emil.locator("#said")).to_contain_text("Appeal upheld")

        press(ada, "Penalty", "Dora", "Other")
        press(dora, "I object")
        press(ada, "Count objections", "Enter the vote")
        expect(emil.locator("#said")).to_contain_text("Appeal fails: 1 of 4")
        tap_cards(ada, *shuffled_deck(1))
        expect(emil.locator("#coming")).to_contain_text("Deal 2 of 2")

        server.kill()
        server.start()
        expect(cem.locator("#offer")).to_be_hidden()
        expect(ben.locator("#table:not([data-offline])")).to_be_attached()
        press(ben, "I am Ben: referee on this phone")
        press(ada, "Hand it over")
        press(ben, "Start the deal")
        press(ada, "Ada")
        tap_cards(ben, *shuffled_deck(2))

        paper = "Cast your secret vote"
        press(cem, paper, "Ada")
        press(dora, paper, "Ben", "Confirm my vote")
        expect(cem.locator("#awaited")).to_have_text("Waiting for Ada, Ben, Cem and Emil.")
        expect(dialog(cem).get_by_label("Ada")).to_be_checked()
        cem.reload()
        dora.reload()
        expect(dora.locator("#voted")).to_be_visible()
        press(cem, paper, "Ben", "Confirm my vote")
        press(ada, paper, "Ben", "Confirm my vote")
        press(ben, paper, "Abstain", "Confirm my vote")
        expect(emil.locator("#awaited")).to_have_text("Waiting for Emil.")
        press(ben, "Emil, take this phone and vote", "Ada", "Confirm my vote")
        expect(emil.locator("#seat-1")).to_contain_text("best referee")
        assert table.state()["scores"] == on_paper.do("vote_result", winner=1).state["scores"]


def test_the_referee_lets_a_decision_stand_and_everyone_hears_of_it(api, phones):
    table = api.open(Script().do("start_deal"))
    referee, cem = phones.referee(table), seated(phones, table, "Cem")
    table.do("penalty", player=2, reason="other")
    press(cem, "I object")
    press(referee, "It stands")
    for page in (referee, cem):
        expect(notice(page)).to_have_text(
            "Appeal fails: 1 of 4 against the penalty for Cem (Other)"
        )


def test_at_four_objections_one_tap_overturns_the_penalty(api, phones):
    table = api.open(Script().do("start_deal"))
    keys = [api.call("POST", f"{table.path}/seats", {"player": n})[1]["key"] for n in range(1, 5)]
    referee = phones.referee(table)
    table.post({"id": "fine", "type": "penalty", "player": 2, "reason": "other"})
    expect_totals(referee, [0, 0, 1, 0, 0])
    expect(referee.locator("[id^=dispute]")).to_be_hidden()
    for key in keys:
        api.call("POST", f"{table.path}/objection", {"target": "fine", "objects": True}, key)
    press(referee, "Overturn it")
    expect_totals(referee, [0] * 5)
    assert table.actions()[-1]["against"] == [1, 2, 3, 4]
