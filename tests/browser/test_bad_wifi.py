"""No tap is lost, doubled or given to the wrong player, whatever the network or the laptop do."""

from playwright.sync_api import expect

from tests.browser.steps import (
    dialog,
    expect_latest,
    expect_seq,
    expect_totals,
    let_pass,
    notice,
    press,
    tap_cards,
)
from tests.support.phones import HOST
from tests.support.proxy import bad_wifi
from tests.support.records import Script, shuffled_deck, velg
from tests.support.servers import Process, wait_until


def started(**options):
    return Script(**options).do("start_deal")


def cards_of(table):
    return [action["value"] for action in table.actions() if action["type"] == "card"]


def test_twenty_taps_made_offline_land_once_with_the_overtime_that_they_had(api, phones, clock):
    table, cards = api.open(started().do("pause")), shuffled_deck(1)[:20]
    referee, online = phones.held(table), started()
    referee.context.set_offline(True)
    let_pass(5000, clock, referee)  # For so long, guests are still shown the pause.
    for number, value in enumerate(cards):
        thinking = 20_400 if number == 6 else 500
        let_pass(thinking, clock, referee)
        tap_cards(referee, value)
        online.do("card", value=value, after=thinking)
    expect(referee.locator("#offline")).to_contain_text("Taps kept: 20")
    assert cards_of(table) == []

    referee.clock.resume()
    referee.context.set_offline(False)
    expect_seq(referee, 22)
    assert cards_of(table) == cards
    assert table.state()["scores"] == online.state["scores"]
    assert sum(online.scores("penalties")) == 5


def test_taps_are_still_there_when_the_page_next_loads(api, phones):
    table = api.open(started())
    referee = phones.referee(table)
    referee.context.set_offline(True)
    tap_cards(referee, 12, 2, 3)
    press(referee, "Penalty", "Cem", "Grumbling")
    referee.close()
    referee.context.set_offline(False)
    again = referee.context.new_page()
    again.goto(table.path)
    expect_latest(again, "Penalty for Cem: Grumbling")
    assert cards_of(table) == [12, 2, 3]


def test_silence_shows_within_six_seconds_and_mends_itself(api, phones):
    table = api.open(started())
    with bad_wifi(api.port) as wifi:
        referee = phones.held(table, base_url=f"http://{HOST}:{wifi.port}")
        expect_seq(referee, table.do("card", value=5)["seq"])
        wifi.loses_requests = wifi.loses_answers = True
        table.do("card", value=6)
        referee.clock.run_for(6000)
        expect(referee.locator("#offline")).to_be_visible()
        expect(referee.locator("#table")).to_have_attribute("data-offline", "")

        wifi.loses_requests = wifi.loses_answers = False
        referee.clock.resume()
        expect_latest(referee, "Cem played the 6")


def test_a_trick_with_a_missed_card_is_settled_offline(api, phones):
    table = api.open(started().cards(5))
    referee = phones.referee(table)
    referee.context.set_offline(True)
    referee.tap("#missed")
    tap_cards(referee, 7, 4)
    expect(referee.locator("#pad")).to_be_hidden()
    referee.tap("#took-3")
    tap_cards(referee, 2)
    referee.context.set_offline(False)
    expect_latest(referee, "Dora played the 2")
    assert table.state()["scores"][3]["tricks"] == 16


def test_light_scoring_goes_on_offline_from_a_full_trick(api, phones):
    table = api.open(started().do("light_scoring", on=True).cards(*[None] * 4))
    referee = phones.referee(table)
    referee.context.set_offline(True)
    referee.tap("#took-3")
    referee.tap("#next")
    referee.context.set_offline(False)
    expect_latest(referee, "Dora played a card")


def test_an_undo_that_is_entered_late_takes_back_nothing_else(api, phones):
    table = api.open(started().cards(5))
    referee = phones.referee(table)
    referee.route("**/actions", lambda route: route.abort())
    referee.tap("#undo")
    table.do("penalty", player=2, reason="other")
    referee.unroute("**/actions")
    press(referee, "Enter it now")
    expect(referee.locator("#misfits")).to_contain_text("no longer the latest action")
    assert table.state()["scores"][2]["penalties"] == 1


def test_taps_that_do_not_get_through_show_though_the_stream_is_alive(api, phones):
    table = api.open(started())
    referee = phones.referee(table)
    referee.route("**/actions", lambda route: route.abort())
    tap_cards(referee, 5)
    expect(referee.locator("#offline")).to_contain_text("Taps kept: 1")

    referee.unroute("**/actions")
    expect_latest(referee, "Ben played the 5")


def test_a_tap_whose_answer_is_lost_counts_once(api, phones):
    table = api.open(started())
    with bad_wifi(api.port) as wifi:
        referee = phones.referee(table, base_url=f"http://{HOST}:{wifi.port}")
        wifi.loses_answers = True
        tap_cards(referee, 5, 5)
        wait_until(lambda: cards_of(table))
        wifi.loses_answers = False
        expect_latest(referee, "Cem played the 5")
    assert cards_of(table) == [5, 5]


def test_taps_that_no_longer_fit_are_put_to_the_referee(api, phones):
    table = api.open(started())
    with bad_wifi(api.port) as wifi:
        referee = phones.referee(table, base_url=f"http://{HOST}:{wifi.port}")
        wifi.loses_requests = wifi.loses_answers = True
        tap_cards(referee, 8, 9)
        table.do("card", value=1)
        wifi.loses_requests = wifi.loses_answers = False
        expect(dialog(referee).locator("li b")).to_have_text(
            ["Ben played the 8", "Cem played the 9"]
        )
        referee.reload()
        expect(dialog(referee)).to_contain_text("Cem to play")
        assert cards_of(table) == [1]

        press(referee, "Enter it now")
        expect(dialog(referee).locator("li b")).to_have_text(["Cem played the 9"])
        press(referee, "Skip it")
        expect_latest(referee, "Cem played the 8")
    assert cards_of(table) == [1, 8]


def test_phones_outlast_a_killed_server(tmp_path, phones):
    with Process(tmp_path / "own") as server:
        table, address = server.open(started(card_seconds=600)), f"http://{HOST}:{server.port}"
        referee = phones.referee(table, base_url=address)
        guest = phones.follower(table, base_url=address)
        tap_cards(referee, 12, 2)
        expect_seq(guest, 3)
        server.kill()
        expect(guest.locator("#offline")).to_be_visible()
        tap_cards(referee, 3, 4)

        server.start()
        expect_totals(guest, [0, 21, 0, 0, 0])
        for page in (referee, guest):
            expect(page.locator(".stopwatch")).to_contain_text("5")


def test_a_restart_starts_the_ballot_again_and_says_so(tmp_path, phones):
    with Process(tmp_path / "own") as server:
        table = server.open(Script(deals=1).deal())
        referee = phones.referee(table, base_url=f"http://{HOST}:{server.port}")
        referee.tap("#vote")
        press(referee, "Ada", "Confirm my vote")
        expect(referee.locator("#vote")).to_contain_text("Ben, take this phone")
        server.kill()
        server.start()
        expect(referee.locator("#progress")).to_contain_text("the ballot starts again")
        expect(referee.locator("#vote")).to_contain_text("Ada, take this phone")


def test_a_whole_deal_is_played_off_the_network_and_then_the_phone_says_that_it_waits(api, phones):
    table, deck, on_paper = api.open(Script()), shuffled_deck(3), started()
    referee = phones.referee(table)
    referee.context.set_offline(True)
    press(referee, "Start the deal")
    tap_cards(referee, 9)
    referee.tap("#undo")
    press(referee, "Resume", "Pause", "Resume")
    tap_cards(referee, *deck[:8])
    expect(referee.locator(".trump b")).to_have_text("10")
    expect_totals(referee, on_paper.cards(*deck[:8]).scores())
    expect(referee.locator("#table")).to_have_attribute("data-ahead", "")

    tap_cards(referee, *deck[8:])
    expect_totals(referee, on_paper.cards(*deck[8:]).scores())
    expect(referee.locator("#waits:visible")).to_contain_text("Waiting for the server")
    expect(referee.locator(".card b:visible")).to_have_count(4)
    expect(referee.locator(".trump span:visible")).to_have_text("Trump")  # No trick is next.
    expect(referee.locator("#doubt")).to_be_hidden()
    referee.keyboard.press("7")
    referee.context.set_offline(False)
    expect(referee.locator("#coming b")).to_contain_text("Deal 2 of 5")
    assert cards_of(table) == [9, *deck]
    expect(dialog(referee)).to_have_count(0)


def test_a_tap_that_is_refused_blocks_none_behind_it_and_can_be_skipped(api, phones):
    table = api.open(started())
    referee = phones.referee(table)
    referee.route("**/actions", lambda route: route.abort())
    press(referee, "Pause")
    tap_cards(referee, 8, 9)
    table.do("pause")
    referee.unroute("**/actions")
    expect(dialog(referee).locator("li")).to_have_count(3)
    press(referee, "Enter all now")
    expect(dialog(referee).locator("li b")).to_have_text(["Pause"])
    wait_until(lambda: cards_of(table) == [8, 9])
    press(referee, "Skip it")
    expect_latest(referee, "Cem played the 9")


def test_a_reload_without_a_connection_is_asked_about_first(api, phones):
    referee = phones.referee(api.open(started()))
    referee.context.set_offline(True)
    tap_cards(referee, 5)
    with referee.expect_event("dialog") as asked:
        referee.evaluate("setTimeout(() => location.reload())")
    assert asked.value.type == "beforeunload"
    asked.value.dismiss()
    expect(referee.locator("#pad")).to_be_visible()


def test_seven_tabs_in_one_browser_stall_no_tap(api, phones):
    table = api.open(started())
    tabs = [phones.referee(table)]
    for _more in range(6):
        tabs.append(tabs[0].context.new_page())
        tabs[-1].goto(table.path)
    tap_cards(tabs[-1], 5)
    for tab in tabs:
        expect_seq(tab, 2)


def test_a_refused_tap_that_was_undone_holds_up_nothing(api, phones):
    table = api.open(velg(judged=True).do("play", card="5C"))
    referee = phones.referee(table)
    referee.context.set_offline(True)
    for control in ("#suit-H", "#rank-9", "#undo", "#rule-higher", "#suit-S", "#rank-9"):
        referee.tap(control)
    referee.context.set_offline(False)
    expect(notice(referee)).to_contain_text("♠9 beats ♣5")
    expect(dialog(referee)).to_have_count(0)
