"""One tap is one entry, one person is one voice, and no screen claims what it does not know."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import dialog, expect_seq, press, tap_cards
from tests.support.phones import give_key, open_board
from tests.support.records import Script, shuffled_deck, velg
from tests.support.servers import wait_until

VOTING = Script(deals=2).deal(1).deal(2)


def cut_off(wifi, page):
    wifi.cut()
    expect(page.locator("#offline")).to_be_visible()


def seated(phones, table, name, **options):
    return sit(phones.follower(table, **options), name)


def sit(page, name):
    page.tap("#me")
    press(page, name)
    expect(page.locator("#me")).to_have_text(name)
    return page


def vote(page, choice):
    press(page, "Cast your secret vote", choice, "Confirm my vote")
    expect(page.locator("#voted")).to_contain_text("vote is in.")


def test_a_loss_that_only_a_cut_off_phone_has_is_entered_in_its_own_game(api, phones, wifi):
    table = api.open(velg(everyone_taps=True))
    online, away = phones.follower(table), phones.follower(table, base_url=wifi.origin)
    cut_off(wifi, away)
    for page in (online, away):
        press(page, "Can't beat it", "Ben", "Next game")
    press(away, "Can't beat it", "Ben")
    wifi.mend()
    expect(online.locator("#result")).to_have_text("Ben loses game 2")
    assert [action["type"] for action in table.actions()] == ["lose", "next_game", "lose"]


def test_taps_that_no_longer_fit_are_listed_beside_the_servers_word(api, phones, wifi):
    table = api.open(velg().do("rule", rule="red"))
    referee = phones.referee(table, base_url=wifi.origin)
    cut_off(wifi, referee)
    press(referee, "Can't beat it", "Ben")
    table.do("rule", rule="higher")
    api.call(
        "POST", f"{table.path}/again", {"game": "velg-regler", "players": ["A", "B"]}, table.key
    )
    wifi.mend()
    expect(dialog(referee).locator("li b")).to_have_text(["Ben cannot beat it"])
    expect(dialog(referee).locator("[data-now]")).to_have_text("Game 1")
    expect_seq(referee, 2)
    assert referee.url.endswith(
        table.path
    )  # It follows to the next table only once they are settled.
    press(referee, "Skip it")
    expect(referee).not_to_have_url(wifi.origin + table.path)


def test_half_a_card_goes_with_its_turn_and_offline_cards_are_called_unchecked(api, phones, wifi):
    table = api.open(velg(judged=True).do("play", card="5C"))
    referee = phones.referee(table, base_url=wifi.origin)
    for key in ("#rule-red", "#suit-H"):
        referee.tap(key)
    expect_seq(referee, table.do("play", card="7D", rule="higher")["seq"])
    expect(referee.locator("[aria-pressed=true]")).to_have_count(0)
    cut_off(wifi, referee)
    expect(referee.locator("#unchecked")).to_be_visible()


def test_what_beats_it_answers_only_for_the_card_shown_and_leaves_out_played_ones(
    api, phones, wifi
):
    table = api.open(velg(judged=True).do("play", card="AC").do("play", card="7D", rule="lower"))
    page = phones.follower(table, base_url=wifi.origin)
    press(page, "What beats it?")
    expect(page.locator("#count")).to_contain_text("♦7")
    expect(page.locator("#ask-AC")).to_have_count(0)
    expect(page.locator("#ask-AD")).to_have_count(1)
    wifi.cut()
    page.tap("#top-rank-K")
    expect(dialog(page)).to_have_attribute(
        "data-alarm", "That needs the server, which cannot be reached."
    )
    expect(page.locator("#top-rank-7")).to_be_checked()


def test_a_phone_votes_once_whichever_seat_it_takes_until_the_ballot_starts_again(api, phones):
    table = api.open(VOTING)
    referee, guest = phones.referee(table), seated(phones, table, "Dora")
    vote(guest, "Ben")
    sit(guest, "Emil")
    expect(guest.locator("#progress")).to_contain_text("This one has voted already, as: Dora")
    expect(guest.get_by_text("Cast your secret vote").locator("visible=true")).to_have_count(0)
    dora = seated(phones, table, "Dora")
    expect(dora.get_by_text("Your vote was cast on another phone.")).to_be_visible()

    press(referee, "Other ways to vote", "Drop all votes and start again")
    for page in (referee, guest, dora):
        expect(page.locator("#restarted")).to_have_text("The referee has started the ballot again.")
    for page in (guest, dora):
        vote(page, "Ada")
    press(referee, "More", "Add 5 deals")
    expect(dora.locator("#coming")).to_be_visible()
    referee.tap("#undo")
    expect(dora.locator("#voted")).to_be_visible()
    assert table.state()["ballot"]["voted"] == 2


def test_the_passed_phone_names_whose_vote_is_in(api, phones):
    referee = phones.referee(api.open(VOTING))
    press(referee, "Ada, take this phone and vote", "Ben", "Confirm my vote")
    expect(referee.locator("#voted")).to_have_text("Ada's vote is in.")


def test_an_objection_that_is_answered_meanwhile_is_not_said_to_have_lapsed(api, phones, wifi):
    table = api.open(Script().do("start_deal"))
    guest = seated(phones, table, "Cem", base_url=wifi.origin)
    table.do("penalty", id="fine", player=2, reason="other")
    press(guest, "I object")
    expect(guest.locator("#dispute-fine")).to_contain_text("1 of 4")
    cut_off(wifi, guest)
    table.do("undo")
    table.do("card", value=5)
    wifi.mend()
    expect_seq(guest, 4)
    expect(guest.locator("#questions")).to_be_hidden()
    expect(guest.locator("#called")).to_be_hidden()


def test_enter_on_a_ballot_paper_votes_for_its_own_voter(api, phones):
    table = api.open(VOTING)
    dora = seated(phones, table, "Dora")
    press(dora, "Cast your secret vote", "Ben")
    dora.keyboard.press("Enter")
    expect(dora.locator("#awaited")).to_have_text("Waiting for Ada, Ben, Cem and Emil.")


def test_an_objection_outlasts_another_penalty_and_leaves_with_the_seat(api, phones):
    table = api.open(Script().do("start_deal"))
    referee, guest = phones.referee(table), seated(phones, table, "Cem")
    table.do("penalty", id="first", player=2, reason="other")
    press(guest, "I object")
    table.do("penalty", player=3, reason="other")
    expect(guest.locator("#next-question")).to_have_text("2 of 2")
    expect(referee.locator("#dispute-first")).to_contain_text("1 of 4 against the penalty for Cem")
    sit(guest, "Dora")
    expect(referee.locator("#dispute-first")).to_be_hidden()


def test_objections_that_a_restart_loses_are_said_to_have_lapsed(api, phones):
    table = api.open(Script().do("start_deal"))
    guest = seated(phones, table, "Cem")
    table.do("penalty", player=2, reason="other")
    press(guest, "I object")
    expect(guest.locator(".question:visible")).to_contain_text("1 of 4 against")
    live = api.tables.find(table.code)
    live.note(
        voices=type(live.snapshot.voices)(live.snapshot.voices.phones)
    )  # Only the seats are stored.
    expect(guest.locator("#problem")).to_contain_text("The objections have lapsed.")


def test_both_phones_have_their_seats_after_a_hand_over_and_the_referee_has_a_paper(api, phones):
    table = api.open(Script(deals=2).deal(1))
    ada, ben = phones.referee(table), phones.follower(table)
    press(ben, "I am Ben: referee on this phone")
    press(ada, "Hand it over", "Ada")
    expect(ada.locator("#me")).to_have_text("Ada")
    press(ben, "Start the deal")
    tap_cards(ben, *shuffled_deck(2))
    vote(ben, "Ada")
    expect(ada.locator("#awaited")).to_have_text("Waiting for Ada, Cem, Dora and Emil.")


def test_a_phone_does_not_pass_to_whoever_joins_after_an_undo(api, phones):
    table = api.open(velg().do("join", name="Frida"))
    frida = seated(phones, table, "Frida")
    table.do("undo")
    expect_seq(frida, table.do("join", name="Gunnar")["seq"])
    expect(frida.locator("#me")).to_have_text("I am…")


@pytest.mark.parametrize(("script", "promises"), [(Script(), True), (velg(), False)])
def test_the_seats_sheet_promises_only_what_it_can_and_tells_of_a_taken_name(
    api, phones, script, promises
):
    table = api.open(script)
    api.call("POST", f"{table.path}/seats", {"player": 1})
    guest = phones.follower(table)
    press(guest, "I am…")
    guest.get_by_label("Keep the screen on").tap()
    assert ("your turn" in dialog(guest).inner_text()) == promises
    expect(guest.locator("#name-taken")).to_contain_text("Whoever keeps the score can free it")
    assert guest.evaluate("localStorage.awake") == "true"


@pytest.mark.parametrize("paused", [False, True])
def test_a_guests_stopwatch_says_that_it_does_not_know_while_the_referee_is_cut_off(
    api, phones, wifi, clock, paused
):
    table = api.open(Script().do("start_deal"))
    referee, guest = phones.referee(table, base_url=wifi.origin), phones.follower(table)
    referee.tap("#pause" if paused else "#card-5")
    expect_seq(guest, 2)
    cut_off(wifi, referee)
    clock.advance(30_000)
    expect(guest.locator(".stopwatch")).to_have_attribute("data-marks", "unknown")
    expect(guest.locator("#unheard")).to_be_visible()
    expect(guest.get_by_text("waits for the scoring phone")).to_be_hidden()
    wifi.mend()
    expect(guest.locator("#unheard")).to_be_hidden()


@pytest.mark.parametrize("before", [Script(), Script().deal()], ids=["lobby", "between deals"])
def test_guests_say_that_they_are_out_of_touch_while_a_deal_begins_offline(
    api, phones, wifi, clock, before
):
    table = api.open(before)
    referee, guest = phones.referee(table, base_url=wifi.origin), phones.follower(table)
    wait_until(lambda: api.tables.find(table.code).pad)
    expect(guest.locator("#unheard")).to_be_hidden()
    cut_off(wifi, referee)
    clock.advance(6000)
    expect(guest.locator("#unheard")).to_be_visible()
    wifi.mend()
    expect(guest.locator("#unheard")).to_be_hidden()


def test_a_guest_who_is_out_of_touch_claims_no_horn(api, phones, wifi, clock):
    table = api.open(Script(deal_minutes=1).do("start_deal"))
    referee, guest = phones.referee(table, base_url=wifi.origin), phones.follower(table)
    wait_until(lambda: api.tables.find(table.code).pad)
    cut_off(wifi, referee)
    clock.advance(61_000)
    expect(guest.locator("#unheard")).to_be_visible()
    expect(guest.locator(".horn")).to_be_hidden()


def test_time_that_guests_were_shown_as_stopped_is_not_charged(api, phones, wifi, clock):
    table = api.open(Script().do("start_deal", after=0))
    referee = phones.new(base_url=wifi.origin, real_time=True)
    referee.clock.install(time=0)
    referee.clock.pause_at(60)
    give_key(referee, table)
    open_board(referee, table.path)
    with referee.expect_response(
        lambda response: "usable=false" in (response.request.post_data or "")
    ):
        referee.keyboard.press("P")
        referee.clock.run_for(100)
    expect(phones.follower(table).get_by_text("waits for the scoring phone")).to_be_visible()
    wifi.cut()
    referee.evaluate("dispatchEvent(new Event('offline'))")
    referee.keyboard.press("Escape")
    referee.clock.run_for(25_000)
    clock.advance(25_100)
    referee.keyboard.press("5")
    wifi.mend()
    referee.clock.run_for(2000)
    expect_seq(phones.follower(table), 2)
    assert table.state()["scores"][1]["penalties"] == 25 - 5 - 15


def test_a_card_whose_time_the_server_slept_through_costs_what_was_shown(api, phones, clock):
    table = api.open(Script().do("start_deal"))
    referee = phones.referee(table)
    clock.sleep(60_000)
    expect(referee.locator(".stopwatch")).to_have_text("+45")
    tap_cards(referee, 5)
    expect_seq(referee, 2)
    assert table.state()["scores"][1]["penalties"] == 45


def test_the_stopwatch_comes_back_with_the_tables_own_seconds(api, phones):
    referee = phones.referee(api.open(Script(card_seconds=30)))
    press(referee, "Play without the stopwatch", "Switch the stopwatch on", "Start the deal")
    expect(referee.locator(".stopwatch")).to_have_text("30")
