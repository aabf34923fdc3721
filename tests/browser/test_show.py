"""The table sees what has just happened, once, and never at the pad's cost."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.steps import expect_seq, press, tap_cards
from tests.support.phones import open_board
from tests.support.records import NAMES, Script, velg

TV = (1280, 720)
LISTEN_IN = Path(__file__).with_name("listen_in.js").read_text()
IN_A_LINE = """(items) => items
    .sort((a, b) => a.getBoundingClientRect().x - b.getBoundingClientRect().x)
    .map((item) => item.innerText.split(/\\s+/).join(" "))"""


def line(page):
    return page.locator("#totals li").evaluate_all(IN_A_LINE)


def with_totals(*totals, **options):
    script = Script("olmen", [*NAMES, "Frida", "Gunnar"][: len(totals)], **options)
    for seat, points in enumerate(totals):
        script.do("adjust", player=seat, points=points)
    return script


def whole_evening():
    script = Script()
    for number in range(1, 6):
        script.deal(number)
    return script


def test_a_taken_trick_stays_until_the_next_lead_with_the_next_trump_up(api, phones):
    table = api.open(Script().do("start_deal"))
    referee, guest = phones.referee(table), phones.follower(table)
    tap_cards(referee, 11, 1, 7, 4)
    for page in (referee, guest):
        expect(page.locator("#taken")).to_have_text("Cem takes 23 with the ace.")
        expect(page.locator(".card b:visible")).to_have_text(["11", "1", "7", "4"])
        expect(page.locator("#tiles [data-marks~=wins]")).to_have_id("tile-2")
        expect(page.locator(".trump b")).to_have_text("A")
    tap_cards(referee, 9)
    expect(guest.locator(".card b:visible")).to_have_text(["9"])
    expect(guest.locator("#taken")).to_be_hidden()


def test_the_trick_and_a_penalty_are_shown_off_the_network_too(api, phones, wifi):
    referee = phones.referee(api.open(Script().do("start_deal")), base_url=wifi.origin)
    expect(referee.locator("#pad")).to_be_visible()
    wifi.cut()
    tap_cards(referee, 12, 3, 12, 4)
    press(referee, "Penalty", "Cem", "Grumbling")
    expect(referee.locator("#taken")).to_have_text("Ben takes 31 with the first queen.")
    expect(referee.locator("#called")).to_have_text("Cem: Grumbling one penalty point")
    assert line(referee)[-2:] == ["Cem 1 30", "Ben 31"]
    expect(referee.locator("#offline")).to_contain_text("Taps kept: 5")


@pytest.mark.parametrize(
    ("totals", "shown", "outlook"),
    [
        (
            (214, 103, 171, 146, 61),
            ["Emil 61 42", "Ben 103 43", "Dora losing 146 25", "Cem 171 43", "Ada 214"],
            "You are in the middle and would lose: 25 below Cem, 43 above Ben.",
        ),
        (
            (300, 100, 100, 200),
            ["Cem losing 100 0", "Ben losing 100 100", "Dora losing 200 100", "Ada 300"],
            "You are in the middle and would lose: 100 below Ada.",
        ),
        (
            (1, 2, 4, 64, 8, 16, 32),
            ["Ada 1", "Ben 2", "Cem 4 4", "Emil losing 8 8", "Frida 16", "Gunnar 32", "Dora 64"],
            "You are out of the middle for now: 56 above Emil.",
        ),
    ],
)
def test_the_line_has_everyone_from_low_to_high_and_tells_each_where_they_stand(
    api, phones, totals, shown, outlook
):
    dora = phones.follower(api.open(with_totals(*totals).do("start_deal")), size=(375, 553))
    press(dora, "I am…", "Dora")
    expect(dora.locator("#outlook")).to_have_text(outlook)
    assert line(dora) == shown


def test_a_screen_without_a_seat_tells_the_losers_two_ways_out(api, phones):
    tv = phones.follower(api.open(with_totals(214, 103, 171, 146, 61).do("start_deal")), size=TV)
    expect(tv.locator("#outlook")).to_have_text("Dora would lose now: 25 below Cem, 43 above Ben.")


def test_a_call_is_made_once_and_not_for_what_is_undone(api, phones, wifi):
    table = api.open(Script().do("start_deal"))
    guest = phones.new(base_url=wifi.origin)
    guest.add_init_script(LISTEN_IN + "localStorage.sound = true;")
    guest.goto(table.path)
    guest.tap("#tiles")
    called, said = guest.locator("#called"), "heard.words"
    table.do("penalty", player=1, reason="grumbling")
    expect_seq(guest, table.do("card", value=5)["seq"])
    expect(called).to_have_text("Ben: Grumbling one penalty point")
    wifi.cut()
    expect(guest.locator("#offline")).to_be_visible()
    wifi.mend()
    expect(guest.locator("#offline")).to_be_hidden()
    assert guest.evaluate(said) == ["Ben: Grumbling, one penalty point."]
    expect(guest.locator("#announcer")).to_contain_text("No connection")

    guest.reload()
    guest.tap("#tiles")
    expect_seq(guest, table.do("undo")["seq"])
    expect(guest.locator("#fine-1")).to_be_visible()
    expect(called).to_be_hidden()
    table.do("penalty", player=2, reason="cheering")
    expect(called).to_contain_text("Cem")
    table.do("undo")
    expect(called).to_be_hidden()
    assert [words for words in guest.evaluate(said) if "Grumbling" in words] == []


def test_a_call_keeps_its_name_through_a_change_of_seats(api, phones):
    table = api.open(Script().deal())
    guest = phones.follower(table)
    table.do("penalty", player=2, reason="other")
    expect(guest.locator("#called b")).to_have_text("Cem: Other")
    expect_seq(guest, table.do("swap_seats", players=[2, 4])["seq"])
    expect(guest.locator("#called b")).to_have_text("Cem: Other")


def test_the_last_trick_and_the_loser_are_announced(api, phones):
    script = Script(deals=1).deal()
    *_earlier, last = script.record["actions"]
    table = api.open({**script.record, "actions": script.record["actions"][:-1]})
    heard = phones.follower(table).locator("#announcer p").last
    table.do("card", value=last["value"])
    expect(heard).to_contain_text(f"{script.news} Dora is third and loses.")
    table.do("vote_result", winner=0)
    expect(heard).to_contain_text("Ada is the best referee")


def test_a_call_ends_after_a_few_seconds(api, phones):
    table = api.open(Script().do("start_deal"))
    referee = phones.held(table)
    table.do("penalty", player=1, reason="grumbling")
    expect(referee.locator("#called")).to_be_visible()
    referee.clock.run_for(6200)
    expect(referee.locator("#called")).to_be_hidden()


def test_after_a_deal_the_standings_come_first_and_the_trumps_are_one_tap_away(api, phones):
    script = Script(deals=2).do("duel", player=1, opponent=2).deal(1)
    guest = phones.follower(api.open(script))
    [third] = script.state["third"]
    expect(guest.locator("#heading h2")).to_have_text(f"{NAMES[third]} would lose now")
    expect(guest.locator("#heading p")).to_contain_text("the duel with Cem")
    expect(guest.locator("#last-trick b")).to_have_count(4)
    expect(guest.locator("#seat-1")).to_contain_text(f"+{script.scores()[1]}")
    expect(guest.locator("#coming")).to_contain_text("Deal 2 of 2: Ben deals")
    tops = [guest.locator(f"#seat-{seat}").bounding_box()["y"] for seat in range(5)]
    assert [total for _top, total in sorted(zip(tops, script.scores(), strict=True))] == sorted(
        script.scores(), reverse=True
    )
    press(guest, "Trumps")
    expect(guest.locator(".trumps li:visible")).to_have_count(12)


@pytest.mark.parametrize(
    ("lead", "words"), [(5, "That decides between Ada and Cem."), (500, "Cem is third and loses.")]
)
def test_the_ballot_says_whether_the_award_can_change_the_loser(api, phones, lead, words):
    script = with_totals(2000 + lead, 3000, 2000, 1000, 1, deals=1)
    script.do("start_deal").do("end_deal", leftovers=[0] * 5)
    expect(phones.follower(api.open(script)).locator("#heading")).to_contain_text(words)


def test_a_big_screen_shows_buttons_only_when_stirred_and_the_code_when_play_rests(api, phones):
    table = api.open(Script().do("start_deal"))
    tv = phones.held(api.open(Script()), size=TV, has_touch=False)
    open_board(tv, table.path)
    more, code = tv.locator("#more"), tv.locator("#welcome img")
    expect(more).to_have_css("opacity", "0")
    expect(code).to_be_hidden()
    tv.mouse.move(300, 300, steps=3)
    expect(more).to_have_css("opacity", "1")
    tv.clock.run_for(4100)
    expect(more).to_have_css("opacity", "0")
    table.do("pause")
    expect(code).to_be_visible()


def test_a_big_screen_adds_the_chart_and_tells_the_story_by_itself(api, phones):
    table = api.open(whole_evening())
    tv = phones.held(api.open(Script()), size=TV)
    open_board(tv, table.path)
    expect(tv.locator("#course polyline:not(.band)")).to_have_count(5)
    expect(tv.locator("#welcome img")).to_be_visible()
    expect_seq(tv, table.do("vote_result", winner=1)["seq"])
    expect(tv.locator(".highlights > div").first).to_be_attached()
    assert tv.locator(".highlights > div:visible").count() == 1  # Even before the next tick.
    tv.clock.run_for(200)
    expect(tv.locator(".highlights > div:visible")).to_contain_text("The turning point")
    tv.clock.run_for(7000)
    expect(tv.locator(".highlights > div:visible")).to_contain_text("Biggest trick")
    expect(phones.follower(table).locator("#turning-point")).to_contain_text("Ben")


def test_sound_is_offered_once(api, phones):
    referee = phones.referee(api.open(Script()))
    press(referee, "Sound on")
    assert referee.evaluate("localStorage.sound") == "true"
    referee.reload()
    expect(referee.locator("#start")).to_be_visible()
    expect(referee.locator("#sound")).to_be_hidden()


def test_the_rules_and_a_leavers_losses_stay_up_after_a_loss(api, phones):
    script = velg().do("lose", player=2).do("sit_out", player=2).do("next_game")
    table = api.open(script.do("rule", rule="black").do("rule", rule="lower").do("lose", player=1))
    guest = phones.follower(table)
    expect(guest.locator("#result")).to_have_text("Ben loses game 2")
    expect(guest.locator(".rule:visible b")).to_have_text(["Black", "Lower"])
    expect(guest.locator("#seat-2 .lost b")).to_have_text("1")
    press(guest, "What would have beaten it?")
    expect(guest.locator("#what-beats")).to_be_visible()
