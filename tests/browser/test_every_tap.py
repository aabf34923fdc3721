"""A tap is entered once, or the phone says at once why not. A score in doubt says so."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.steps import (
    control,
    dialog,
    expect_latest,
    expect_seq,
    expect_totals,
    notice,
    press,
    tap_cards,
)
from tests.support.records import Script, shuffled_deck, velg
from tests.support.servers import HOST_KEY, serving


def started(**options):
    return Script(**options).do("start_deal")


def misled():
    """Dora has taken trick 1 after all, though Ben led the next."""
    return started().cards(12, 2, 3, 4, 5).do("amend", target="a2", value=11)


def test_cards_wait_behind_a_tap_that_cannot_be_foreseen_and_cost_no_time(api, phones, clock):
    table = api.open(misled())
    referee = phones.referee(table)
    referee.context.set_offline(True)
    press(referee, "Yes")
    clock.advance(40_000)
    referee.evaluate("(later) => void (performance.now = () => later)", 45_000)
    tap_cards(referee, 7, 9)
    referee.tap("#doubt")
    expect(referee.locator("#waits:visible")).to_contain_text(
        "Waiting for the server: Did Dora lead trick 2? Yes · 7 · 9"
    )
    expect(referee.locator(".stopwatch:visible")).to_have_count(0)
    referee.context.set_offline(False)
    expect_latest(referee, "Ben played the 9")
    assert [score["penalties"] for score in table.state()["scores"]] == [0] * 5


def test_offline_a_card_is_corrected_by_its_tile_and_more_leaves_the_pad_free(api, phones):
    table = api.open(started())
    referee = phones.referee(table)
    referee.context.set_offline(True)
    tap_cards(referee, 4, 9, 6)
    referee.tap("#correct-2")
    referee.tap("#instead-12")
    press(referee, "More")
    expect(notice(referee)).to_contain_text("That needs the server, which cannot be reached.")
    expect(dialog(referee)).to_have_count(0)
    tap_cards(referee, 2)
    expect_totals(referee, [0, 0, 24, 0, 0])
    referee.context.set_offline(False)
    expect_seq(referee, 6)
    assert table.state()["scores"][2]["total"] == 24


@pytest.mark.parametrize("reported_elsewhere", [1, 2])
def test_a_late_report_never_lands_in_the_next_game(api, phones, clock, reported_elsewhere):
    table = api.open(velg(everyone_taps=True).do("rule", rule="red"))
    late = phones.follower(table)
    late.context.set_offline(True)
    late.tap("#lose")
    late.tap("#lose-1")
    table.do("lose", player=reported_elsewhere, ready=0)
    clock.advance(9000)
    table.do("next_game", phone="other")
    late.context.set_offline(False)
    expect_seq(late, 3)
    said = "Already entered: Ben cannot" if reported_elsewhere == 1 else "another game or deal"
    expect(late.get_by_text(said).locator("visible=true").first).to_be_visible()
    expect(late.locator("[data-insist]:visible")).to_have_count(0)
    assert sum(table.state()["losses"]) == 1


def test_a_card_that_waited_lands_in_no_later_deal_by_itself(api, phones):
    table = api.open(misled())
    referee = phones.referee(table)
    referee.context.set_offline(True)
    press(referee, "Yes")
    tap_cards(referee, 7)
    table.do("end_deal", leftovers=[0, 70, 71, 74, 72])
    table.do("start_deal")
    referee.context.set_offline(False)
    expect_seq(referee, 9)
    expect(dialog(referee).locator("li")).to_have_count(2)
    expect(control(referee, "Enter all now")).to_have_count(0)
    press(referee, "Skip it")
    expect(dialog(referee).locator("li b")).to_have_text(["7"])
    assert table.state()["seq"] == 9


def test_a_phone_that_no_longer_referees_is_not_offered_to_enter_its_taps(api, phones):
    table = api.open(started())
    referee = phones.referee(table)
    referee.context.set_offline(True)
    tap_cards(referee, 4)
    api.call("POST", f"/host/tables/{table.code}/take", {}, HOST_KEY)
    referee.context.set_offline(False)
    expect(dialog(referee)).to_contain_text("Ben played the 4")
    expect(dialog(referee)).to_contain_text("can change this table")
    expect(referee.locator("[data-enter]:visible")).to_have_count(0)


def test_after_a_restore_the_phone_says_so_and_charges_nobody(tmp_path, phones, clock):
    live, copy = tmp_path / "live", tmp_path / "copy"
    with serving(live, clock) as server:
        table = server.open(started().cards(5))
    shutil.copytree(live, copy)
    with serving(live, clock, server.port):
        referee = phones.referee(
            table, base_url=phones.origin.rpartition(":")[0] + f":{server.port}"
        )
        tap_cards(referee, 6, 7)
        expect_seq(referee, 4)
        clock.advance(40_000)
        expect(referee.locator(".stopwatch:visible")).to_contain_text("+")
    tap_cards(referee, 8)
    with serving(copy, clock, server.port):
        expect(dialog(referee)).to_contain_text("gone back")
        expect_seq(referee, 2)
        press(referee, "Skip it")
        tap_cards(referee, 6)
        expect_seq(referee, 3)
        assert [score["penalties"] for score in table.state()["scores"]] == [0] * 5


def test_uncounted_piles_outrank_a_warning_and_hold_the_ballot(api, phones):
    script = started(deals=2).do("trick_winner", player=1).do("end_deal", leftovers=[0] * 5)
    table = api.open(script.do("start_deal").cards(*[1] * 5, *shuffled_deck(1)[5:]))
    referee = phones.referee(table)
    expect(notice(referee).first).to_contain_text("The points of deal 1 are not known yet.")
    expect(referee.locator("#vote")).to_have_count(0)
    press(referee, "More", "Put something right", "Count the piles of deal 1")
    expect(referee.locator("form#piles")).to_be_visible()
    referee.keyboard.press("Escape")
    press(referee, "Vote with the score unsettled")
    expect(referee.locator("#vote")).to_be_visible()
    table.do("vote_result", winner=None)
    expect(referee.locator("#heading h2")).to_contain_text("Not certain yet")


def test_a_deal_is_not_ended_with_empty_fields_and_a_mended_error_goes(api, phones):
    table = api.open(started())
    referee = phones.referee(table)
    press(referee, "More", "End the deal")
    send, fields = referee.locator("#leftovers button"), referee.locator("#leftovers input:visible")
    send.tap()
    expect(fields.first).to_be_focused()
    assert table.state()["phase"] == "playing"
    for field in fields.all():
        field.fill("999")
    send.tap()
    expect(referee.locator("#leftovers .error")).to_be_visible()
    fields.first.fill("78")
    expect(referee.locator("#leftovers :is(.error, [aria-invalid]):visible")).to_have_count(0)


def test_the_stopwatch_is_switched_off_before_the_first_deal_and_on_after_it(api, phones):
    table = api.open(Script())
    referee = phones.referee(table)
    press(referee, "Play without the stopwatch")
    expect_seq(referee, 1)
    press(referee, "Start the deal")
    expect(referee.locator(".stopwatch:visible")).to_have_count(0)
    tap_cards(referee, *shuffled_deck(1))
    press(referee, "Switch the stopwatch on")
    expect_seq(referee, 51)
    press(referee, "Start the deal")
    expect(referee.locator(".stopwatch:visible")).to_have_count(1)
