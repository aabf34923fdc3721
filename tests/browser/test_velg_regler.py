import re

import pytest
from playwright.sync_api import expect

from companion.games.velg_regler import GAME
from tests.browser.steps import dialog, double_tap, expect_seq, fill_in_names, notice, press
from tests.browser.test_sheets import FAULTS_OF_SHEETS, NINE_LETTERS
from tests.games.velg_regler import plays
from tests.support.phones import give_key, open_board
from tests.support.records import NAMES, velg
from tests.support.velg_scenes import OWN, after_losses, with_rules

ORDINALS = ["1st", "2nd", "3rd", "4th", "5th", "6th"]


def expect_rules(page, *cards):
    """The cards that lie face up, which must be numbered in this order."""
    shown = page.locator(".deck .rule:visible")
    expect(shown).to_have_text(
        [re.compile(card.replace(" ", r"\s+"), re.IGNORECASE) for card in cards]
    )
    expect(shown.locator("i")).to_have_text(ORDINALS[: len(cards)])


def expect_losses(page, *losses):
    expect(page.locator(".people .lost b:visible")).to_have_text([str(each) for each in losses])


def expect_picked(page, *ids):
    expect(page.locator(".board [aria-pressed=true]")).to_have_count(len(ids))
    for each in ids:
        expect(page.locator(f"#{each}")).to_have_attribute("aria-pressed", "true")


def play(page, card, rule=None):
    if rule:
        page.tap("#revers" if rule == "revers" else f"#rule-{rule}")
    page.tap(f"#suit-{card[-1]}")
    page.tap(f"#rank-{card[:-1]}")


@pytest.mark.everyday
def test_the_authors_example_is_judged_and_revers_reaches_a_second_phone(api, phones):
    table = api.open(velg(judged=True))
    judge, guest = phones.referee(table), phones.follower(table)
    opening = [("5C", None), ("7D", "higher"), ("8S", None), ("5H", "red")]
    for card, rule in [*opening, ("8D", None), ("KH", None)]:
        play(judge, card, rule)
    expect_rules(guest, "Red beats black", "Higher beats lower")
    play(judge, "KS", "revers")
    expect_rules(guest, "Black beats red", "Lower beats higher")
    expect(guest.locator("#revers")).to_have_text("Revers is spent", use_inner_text=True)
    play(judge, "7C")
    expect(notice(guest)).to_have_text("♣7 beats ♠K: both are black, and lower beats higher.")
    play(judge, "9S")
    expect(notice(judge)).to_contain_text("♠9 does not beat ♣7")
    press(judge, "More", "Enter only the rules")
    expect(judge.locator("#rule-even")).to_be_enabled()


@pytest.mark.everyday
def test_a_game_with_the_phone_as_the_deck_of_rule_cards(phones):
    phone = phones.new()
    phone.goto("/new/velg-regler")
    fill_in_names(phone, NAMES[:2])
    press(phone, "Open the table")
    phone.wait_for_url("**/t/*")
    press(phone, "Higher", "Red")
    expect_rules(phone, "Red beats black", "Higher beats lower")
    expect(phone.locator("#rule-black")).to_be_hidden()
    expect(phone.locator("#order")).to_have_text("Compare colour first, then number.")
    double_tap(phone, "#revers")
    expect_rules(phone, "Black beats red", "Lower beats higher")
    expect(notice(phone)).to_contain_text("Revers!")
    press(
        phone,
        "More",
        "Put something right",
        "A wrong rule or Revers was tapped",
        "Lower",
        "Higher, not Lower",
    )
    expect_rules(phone, "Black beats red", "Higher beats lower")
    press(phone, "Can't beat it", "Ben")
    expect_losses(phone, 0, 1)
    press(phone, "Next game")
    expect(phone.locator("#rule-black")).to_be_enabled()


def test_a_follower_asks_what_beats_a_card_and_then_why_one_does_not(api, phones):
    table = api.open(plays.in_force("lower", "odd", "black"))
    guest = phones.follower(table, size=(375, 553))
    press(guest, "What beats it?")
    place = guest.locator("#top-rank-7").bounding_box()
    guest.tap("#top-suit-C")
    guest.tap("#top-rank-7")
    expect(guest.locator("#count")).to_have_text("4 cards beat ♣7")
    assert guest.locator("#top-rank-7").bounding_box() == place
    expect(guest.get_by_role("radio", name="♠3: beats it")).to_have_count(1)
    expect(guest.locator("#ask-7C")).to_have_count(0)
    guest.get_by_role("radio", name="♥K: with a new rule or Revers").tap()
    expect(guest.locator("#verdict")).to_have_text(
        "♥K? No: black beats red. Any of these would make it win: Revers."
    )
    expect(guest.locator("#ask-KH")).to_be_focused()
    table.do("revers")
    expect(guest.locator("#verdict")).to_have_text("♥K? Yes: red beats black.")


def test_what_beats_it_opens_with_the_answer_and_follows_a_new_top_card(api, phones):
    table = api.open(plays.play(velg(judged=True), "5C 7D+higher"))
    guest = phones.follower(table, size=(667, 331))
    press(guest, "What beats it?")
    count = guest.locator("#count")
    expect(count).to_have_text("28 cards beat ♦7")
    guest.tap("#top-rank-K")
    expect(count).to_have_text("4 cards beat ♦K")
    expect_seq(guest, table.do("penalty", player=0, reason="other")["seq"])
    guest.tap("#ask-9S")
    expect(guest.locator("#verdict b")).to_have_text("♠9? No: higher beats lower.")
    expect(guest.locator("#verdict")).to_be_in_viewport(ratio=1)
    table.do("play", card="JD")
    expect(count).to_have_text("12 cards beat ♦J")
    expect(guest.locator("#top-rank-J")).to_be_checked()
    table.do("revers")
    expect(count).to_have_text("Pick its suit and number.")


def test_judged_play_says_what_to_tap_and_takes_the_parts_in_any_order(api, phones):
    table = api.open(velg(judged=True))
    judge = phones.referee(table)
    prompt = judge.locator("#prompt")
    judge.tap("#rank-5")
    expect(prompt).to_have_text("Now its suit.")
    judge.tap("#suit-C")
    expect_seq(judge, 1)
    judge.tap("#rule-red")
    judge.tap("#suit-D")
    expect_seq(judge, table.do("penalty", player=0, reason="other")["seq"])
    expect(prompt).to_have_text("Now its number.")
    expect_picked(judge, "rule-red", "suit-D")
    judge.tap("#rule-red")
    expect_picked(judge, "suit-D")
    judge.tap("#rule-higher")
    judge.tap("#rank-7")
    expect_seq(judge, 3)
    judge.keyboard.press("r")
    play(judge, "6S")
    expect_rules(judge, "Lower beats higher")
    expect_seq(judge, 4)
    assert (table.state()["top"], table.state()["revers_used"]) == ("6S", True)


def test_a_refused_card_is_forgotten_with_its_rule(api, phones):
    table = api.open(plays.play(velg(judged=True), "5C KH+red"))
    judge = phones.referee(table)
    play(judge, "AS")
    expect(notice(judge)).to_contain_text("♠A does not beat ♥K")
    expect_picked(judge)
    play(judge, "KS", "revers")
    expect_seq(judge, 3)
    play(judge, "3C", "clubs")
    expect_seq(judge, 4)
    play(judge, "4H", "odd")
    expect(notice(judge)).to_contain_text("♥4 does not beat ♣3")
    play(judge, "4C", "higher")
    expect_seq(judge, 5)
    play(judge, "8C", "even")
    expect(notice(judge)).to_contain_text("No rule is needed")
    play(judge, "8C")
    expect_seq(judge, 6)
    assert [each["card"] for each in table.actions()[2:]] == ["KS", "3C", "4C", "8C"]


def test_revers_turns_the_cards_one_after_another_but_not_on_loading_or_if_unwanted(api, phones):
    table = api.open(plays.in_force("higher", "red", "odd"))
    guest, calm = phones.follower(table, reduced_motion="no-preference"), phones.follower(table)
    listen = """window.turns = []; addEventListener("transitionend", ({ target, propertyName }) =>
        propertyName === "transform" && target.matches("[data-marks~=up]")
        && turns.push(target.id))"""
    for page in (guest, calm):
        page.evaluate(listen)
    table.do("revers")
    guest.wait_for_function("() => turns.length === 3")
    assert guest.evaluate("turns") == ["in-force-black", "in-force-even", "in-force-lower"]
    expect_rules(calm, "Black", "Even", "Lower")
    assert calm.evaluate("turns") == []
    open_board(guest, table.path)
    assert guest.evaluate("document.getAnimations().length") == 0


def test_a_loss_of_an_earlier_game_is_moved_and_another_struck_out(api, phones):
    table = api.open(after_losses(velg(), 1, 2).do("rule", rule="red"))
    referee = phones.referee(table)
    way = ("More", "Put something right", "The wrong person got a loss")
    press(referee, *way)
    referee.tap("#loss-1-1")
    referee.tap("#loser-0")
    expect(referee.locator(".people .name:visible")).to_have_text(["Ada", "Cem"])
    press(referee, *way)
    referee.tap("#loss-2-2")
    press(referee, "Nobody: strike it out")
    expect_seq(referee, 7)
    assert [table.state()[name] for name in ("losses", "rules")] == [[1, 0, 0], ["red"]]


@pytest.mark.everyday
def test_a_game_its_loss_and_the_start_of_the_next_are_played_off_the_network(api, phones):
    table = api.open(velg(ending="last-standing"))
    referee = phones.referee(table)
    referee.context.set_offline(True)
    press(referee, "Higher", "Red", "Revers")
    expect_rules(referee, "Black beats red", "Lower beats higher")
    press(referee, "Can't beat it", "Ben", "Can't beat it")
    expect(dialog(referee).locator(".choices button:visible")).to_have_text(NAMES[:3])
    expect(dialog(referee).get_by_role("button", name="Ben")).to_be_disabled()
    press(referee, "Cem")
    expect(referee.locator("#result")).to_have_text("Ben and Cem lose game 1")
    expect_losses(referee, 0, 1, 1)
    press(referee, "Next game")
    expect(referee.locator("#order")).to_contain_text("Ben opens")
    press(referee, "Odd")
    expect_rules(referee, "Odd beats even")
    assert table.state()["seq"] == 0
    referee.context.set_offline(False)
    expect_seq(referee, 7)
    assert [table.state()[name] for name in ("rules", "losses")] == [["odd"], [0, 1, 1]]


def test_with_the_clock_a_card_and_its_rule_are_one_turn_which_can_be_set(api, phones):
    table = api.open(velg(card_seconds=60, penalty_button=True).do("unknown_card"))
    referee, guest = phones.referee(table), phones.follower(table)
    press(referee, "Next card", "Red")
    expect_rules(guest, "Red beats black")
    expect(guest.locator("#turn")).to_have_text("Cem to play")
    press(referee, "More", "Put something right", "It is someone else's turn", "Ada")
    expect(guest.locator("#turn")).to_have_text("Ada to play")
    press(referee, "Penalty", "Ben", "Grumbling")
    expect(guest.locator("#seat-1 .red-card")).to_be_visible()


def test_after_the_last_card_of_all_the_clock_stops_and_nobody_loses(api, phones):
    script = velg(NAMES[:2], card_seconds=10)
    for _card in range(19):
        script.do("unknown_card")
    table = api.open(script.do("pause"))
    referee = phones.referee(table)
    press(referee, "Next card")
    expect_seq(referee, 21)
    assert table.state()["clock"] is None
    expect(referee.locator(".stopwatch")).to_be_hidden()
    press(referee, "End the game", "Nobody: every card is played")
    expect(referee.locator("#result")).to_have_text("Nobody loses game 1")


def test_a_wrong_pair_is_replaced_after_revers_and_a_misdeal_asks_first(api, phones):
    script = plays.in_force("hearts", "higher", "revers", ending="last-standing")
    table = api.open(script.do("lose", player=1))
    referee = phones.referee(table)
    press(
        referee,
        "More",
        "Put something right",
        "A wrong rule or Revers was tapped",
        "Diamonds",
        "Spades",
    )
    expect_rules(referee, "Clubs beat spades", "Lower beats higher")
    press(referee, "More", "Put something right", "The cards were dealt wrongly")
    expect(dialog(referee)).to_contain_text("The loss is taken back for Ben.")
    press(referee, "Deal again")
    expect_seq(referee, 6)
    assert table.state()["losses"] == [0, 0, 0]
    press(referee, "Red", "More", "Put something right", "The cards were dealt wrongly")
    expect(dialog(referee)).to_contain_text("Deal game 1 again?")
    table.do("next_game")
    expect(dialog(referee)).to_have_count(0)


def test_a_latecomer_joins_while_another_sits_out(api, phones):
    table = api.open(velg().do("lose", player=1))
    referee = phones.referee(table)
    referee.tap("#players")
    referee.fill("#joiner", "ben")
    press(referee, "Join")
    expect(referee.locator("#join .error")).to_contain_text("Two players are called")
    referee.fill("#joiner", "Dora")
    press(referee, "Join")
    referee.tap("#earlier-3")
    expect(referee.locator(".places .name")).to_have_text(["Ada", "Ben", "Dora", "Cem"])
    referee.tap("#presence-0")
    expect(referee.locator("#place-0")).to_contain_text("away")
    press(referee, "No card clock")
    referee.fill("#card-seconds", "15")
    press(referee, "Set the clock")
    expect(dialog(referee)).to_have_count(0)
    press(referee, "Next game")
    expect(referee.locator("#turn")).to_have_text("Ben to play")
    press(referee, "Can't beat it")
    expect(dialog(referee).locator(".choices button")).to_have_text(["Ben", "Dora", "Cem"])


@pytest.mark.parametrize(
    ("size", "font"),
    [
        ((360, 640), 16),
        ((640, 360), 16),
        ((360, 640), 32),
    ],
)
def test_every_sheet_fits(api, phones, size, font):
    page, seen = phones.new(size=size, locale="de"), set()
    devtools = page.context.new_cdp_session(page)
    devtools.send("Page.setFontSizes", {"fontSizes": {"standard": font}})
    playing = with_rules(velg(NINE_LETTERS, card_seconds=20, own_pairs=OWN), "odd", "c1")
    for script in (
        playing.do("revers"),
        velg(NINE_LETTERS),
        velg(NINE_LETTERS).do("lose", player=0).do("sit_out", player=2),
    ):
        table = api.open(script)
        give_key(page, table)
        open_board(page, table.path)
        found = page.evaluate(
            FAULTS_OF_SHEETS, [f"{table.path}/panels/{n}" for n in ("more", "judge", "how")]
        )
        assert not found["faults"], "\n".join(found["faults"])
        seen.update(found["seen"])
    assert seen >= set(GAME.panels)


def test_every_phone_can_show_how_to_play_before_the_first_card(api, phones):
    for judged in (False, True):
        table = api.open(velg(judged=judged))
        for page in (phones.referee(table), phones.follower(table)):
            expect(page.locator(".side:visible")).to_have_count(12)
            press(page, "Rules")
            expect(dialog(page)).to_contain_text("Use all 52 cards")


def test_a_table_with_its_own_cards_lets_everyone_tap(phones):
    host, guest = phones.new(), phones.new()
    host.goto("/new/velg-regler")
    fill_in_names(host, NAMES[:3])
    press(host, "House rules", "Everyone who scans the code may tap")
    host.get_by_text("C · Spades / Clubs").tap()
    host.fill("#own-C1", "Sevens win")
    host.fill("#own-C2", "Sevens lose")
    press(host, "Open the table")
    expect(host.locator("#board")).to_be_visible()
    guest.goto(host.url)
    press(guest, "Sevens win")
    host.tap("#revers")
    expect_rules(guest, "Sevens lose")


def test_the_rule_cards_print_at_playing_card_size_on_two_sheets(phones):
    page = phones.new(size=(740, 1000))
    page.goto("/rules/velg-regler/cards")
    page.emulate_media(media="print")
    boxes = [card.bounding_box() for card in page.locator(".rule").all()]
    in_mm = [(round(box["width"] * 25.4 / 96), round(box["height"] * 25.4 / 96)) for box in boxes]
    assert in_mm == [(63, 88)] * 13
    for paper in ("A4", "Letter"):
        assert page.pdf(format=paper).count(b"/Type /Page\n") == 2
