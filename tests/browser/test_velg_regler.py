import pytest
from playwright.sync_api import expect

from companion.games.velg_regler import GAME
from companion.games.velg_regler.views.guide import AUTHORS_EXAMPLE
from tests.browser.steps import dialog, expect_seq, fill_in_names, notice, press
from tests.browser.test_sheets import FAULTS_OF_SHEETS, NINE_LETTERS
from tests.games.velg_regler import plays
from tests.support.phones import give_key
from tests.support.records import NAMES, velg
from tests.support.velg_scenes import OWN, with_rules


def expect_rules(page, *sentences):
    expect(page.locator(".asked .sentence b:visible")).to_have_text(list(sentences))


def expect_losses(page, *losses):
    expect(page.locator(".tiles .lost b:visible")).to_have_text([str(each) for each in losses])


def expect_picked(page, *ids):
    expect(page.locator(".pad [aria-pressed=true]")).to_have_count(len(ids))
    for each in ids:
        expect(page.locator(f"#{each}")).to_have_attribute("aria-pressed", "true")


def play(page, card, rule=None):
    if rule:
        page.tap("#revers" if rule == "revers" else f"#rule-{rule}")
    page.tap(f"#suit-{card[-1]}")
    page.tap(f"#rank-{card[:-1]}")


def pick(page, which, suit, rank):
    page.check(f"[name='{which}.suit'][value={suit}]")
    page.check(f"[name='{which}.rank'][value='{rank}']")


@pytest.mark.exhaustive
def test_the_authors_example_is_judged_and_revers_reaches_a_second_phone(api, phones):
    table = api.open(velg(judged=True))
    judge, guest = phones.referee(table), phones.follower(table)
    for card, rule in AUTHORS_EXAMPLE[:6]:
        play(judge, card, rule)
    expect_rules(guest, "Red beats black", "Higher beats lower")
    play(judge, "KS", "revers")
    expect_rules(guest, "Black beats red", "Lower beats higher")
    expect(guest.locator("#revers")).to_have_text("Revers is spent", use_inner_text=True)
    play(judge, "7C")
    expect(notice(guest)).to_have_text("♣7 beats ♠K: both are black, and lower beats higher.")
    play(judge, "9S")
    expect(notice(judge)).to_contain_text("♠9 does not beat ♣7")
    press(judge, "More", "Rule cards only")
    expect(judge.locator("#rule-even")).to_be_enabled()


def test_a_game_with_the_phone_as_the_deck_of_rule_cards(phones):
    phone = phones.new()
    phone.goto("/new/velg-regler")
    fill_in_names(phone, NAMES[:2])
    press(phone, "Open the table")
    phone.wait_for_url("**/t/*")
    press(phone, "Higher", "Red")
    expect_rules(phone, "Red beats black", "Higher beats lower")
    expect(phone.locator("#rule-black")).to_be_disabled()
    phone.locator("#revers").dblclick()
    expect_rules(phone, "Black beats red", "Lower beats higher")
    expect(notice(phone)).to_contain_text("Revers!")
    press(
        phone,
        "More",
        "Put something right",
        "Correct a rule",
        "Lower beats higher",
        "Higher, not Lower",
    )
    expect_rules(phone, "Black beats red", "Higher beats lower")
    press(phone, "Can't beat it", "Ben")
    expect_losses(phone, 0, 1)
    press(phone, "Next game")
    expect(phone.locator("#rule-black")).to_be_enabled()


@pytest.mark.exhaustive
def test_a_follower_asks_whether_it_beats_and_only_then_what_would(api, phones):
    table = api.open(velg().do("rule", rule="black"))
    guest = phones.follower(table)
    press(guest, "Does it beat?")
    pick(guest, "top", "S", "7")
    pick(guest, "card", "H", "K")
    expect(guest.locator("#verdict p")).to_have_text(["No: black beats red."])
    press(guest, "What would make it win?")
    expect(dialog(guest)).to_contain_text("would make it win: Revers.")
    assert table.state()["seq"] == 1


def test_does_it_beat_follows_revers_and_a_new_top_card(api, phones):
    table = api.open(plays.play(velg(judged=True), "5C 7D+higher"))
    guest = phones.follower(table, size=(640, 360))
    press(guest, "Does it beat?")
    pick(guest, "card", "S", "9")
    verdict = guest.locator("#verdict b")
    expect(verdict).to_have_text("Yes: higher beats lower.")
    table.do("play", card="JD")
    expect(verdict).to_have_text("No: higher beats lower.")
    expect(guest.locator("#top-rank-J")).to_be_checked()
    pick(guest, "top", "D", "2")
    expect(verdict).to_have_text("Yes: higher beats lower.")
    table.do("correct_rule", rule="lower")
    expect(verdict).to_have_text("No: lower beats higher.")
    for control in dialog(guest).locator("label, button").all():
        expect(control).to_be_in_viewport(ratio=1)
    table.do("revers")
    expect(guest.locator("#verdict")).to_contain_text("Pick a suit and a number")


@pytest.mark.exhaustive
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


def test_a_refused_card_is_kept_for_another_try_with_a_rule_or_without(api, phones):
    table = api.open(plays.play(velg(judged=True), "5C 7C+higher"))
    judge = phones.referee(table)
    play(judge, "3H")
    expect(notice(judge)).to_contain_text("♥3 does not beat ♣7")
    expect(judge.locator("#prompt")).to_contain_text("Tap a rule to try it again")
    expect_picked(judge, "suit-H", "rank-3")
    judge.tap("#rule-red")
    expect(notice(judge)).to_have_text("♥3 beats ♣7: red beats black.")
    play(judge, "8H", "even")
    expect(notice(judge)).to_contain_text("No rule is needed")
    judge.tap("#rule-even")
    expect_seq(judge, 4)
    assert (table.state()["top"], table.state()["rules"]) == ("8H", ["red", "higher"])
    expect_picked(judge)


@pytest.mark.exhaustive
def test_revers_fills_the_board_for_a_moment_but_not_again_after_a_reload(api, phones):
    table = api.open(velg().do("rule", rule="red"))
    guest = phones.follower(table)
    guest.evaluate("addEventListener('transitionend', ({ target }) => (window[target.id] = 1))")
    table.do("revers")
    guest.wait_for_function("() => window.moment === 1")
    expect(guest.locator("#moment p")).to_be_hidden()
    guest.reload()
    assert not guest.locator("#moment p").is_visible()


def test_a_game_its_loss_and_the_start_of_the_next_are_played_off_the_network(api, phones):
    table = api.open(velg(ending="last-standing"))
    referee = phones.referee(table)
    referee.context.set_offline(True)
    press(referee, "Higher", "Red", "Revers: turn every rule over")
    expect_rules(referee, "Black beats red", "Lower beats higher")
    press(referee, "Can't beat it", "Ben", "Can't beat it")
    expect(dialog(referee).locator(".choices button:visible")).to_have_text(NAMES[:3])
    expect(dialog(referee).get_by_role("button", name="Ben")).to_be_disabled()
    press(referee, "Cem")
    expect(referee.locator("#heading h2")).to_have_text("Ben and Cem lose this game.")
    expect_losses(referee, 0, 1, 1)
    press(referee, "Next game")
    expect(referee.locator("#heading h2")).to_contain_text("Ben opens")
    press(referee, "Odd")
    expect_rules(referee, "Odd beats even")
    assert table.state()["seq"] == 0
    referee.context.set_offline(False)
    expect_seq(referee, 7)
    assert [table.state()[name] for name in ("rules", "losses")] == [["odd"], [0, 1, 1]]


@pytest.mark.exhaustive
def test_with_the_clock_a_card_and_its_rule_are_one_turn_which_can_be_set(api, phones):
    table = api.open(velg(card_seconds=60, penalty_button=True).do("unknown_card"))
    referee, guest = phones.referee(table), phones.follower(table)
    press(referee, "Next card", "Red")
    expect_rules(guest, "Red beats black")
    expect(guest.locator(".turn:visible")).to_have_text("Cem to play")
    press(referee, "More", "Put something right", "Set the turn", "Ada")
    expect(guest.locator(".turn:visible")).to_have_text("Ada to play")
    referee.tap("#fine-button-1")
    press(referee, "Grumbling")
    expect(guest.locator("#seat-1 .red-card")).to_be_visible()


@pytest.mark.exhaustive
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
    expect(referee.locator("#heading h2")).to_have_text("Every card is played. Nobody loses.")


@pytest.mark.exhaustive
def test_a_wrong_pair_is_replaced_after_revers_and_a_misdeal_asks_first(api, phones):
    script = plays.in_force("hearts", "higher", "revers", ending="last-standing")
    table = api.open(script.do("lose", player=1))
    referee = phones.referee(table)
    press(
        referee, "More", "Put something right", "Correct a rule", "Diamonds beat hearts", "Spades"
    )
    expect_rules(referee, "Clubs beat spades", "Lower beats higher")
    press(referee, "More", "Put something right", "Misdeal")
    expect(dialog(referee)).to_contain_text("The loss is taken back for Ben.")
    press(referee, "Deal again")
    expect_seq(referee, 6)
    assert table.state()["losses"] == [0, 0, 0]
    press(referee, "Red", "More", "Put something right", "Misdeal")
    expect(dialog(referee)).to_contain_text("Deal game 1 again?")
    table.do("next_game")
    expect(dialog(referee)).to_have_count(0)


@pytest.mark.exhaustive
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
    expect(referee.locator("#place-0")).to_contain_text("sits out")
    press(referee, "No card clock")
    referee.fill("#card-seconds", "15")
    press(referee, "Set the clock")
    expect(dialog(referee)).to_have_count(0)
    press(referee, "Next game")
    expect(referee.locator(".tiles .name:visible")).to_have_text(["Ben", "Dora", "Cem"])
    expect(referee.locator("#seat-1")).to_have_attribute("data-marks", "turn losing")


@pytest.mark.parametrize(
    ("size", "font"),
    [
        ((360, 640), 16),
        pytest.param((640, 360), 16, marks=pytest.mark.exhaustive),
        pytest.param((360, 640), 32, marks=pytest.mark.exhaustive),
    ],
)
def test_every_sheet_fits(api, phones, size, font):
    page, seen = phones.new(size=size, locale="de"), set()
    devtools = page.context.new_cdp_session(page)
    devtools.send("Page.setFontSizes", {"fontSizes": {"standard": font}})
    playing = with_rules(velg(NINE_LETTERS, card_seconds=20, own_pairs=OWN), "odd", "c1")
    for script in (playing.do("revers"), velg(NINE_LETTERS).do("sit_out", player=2)):
        table = api.open(script)
        give_key(page, table)
        page.goto(table.path)
        found = page.evaluate(
            FAULTS_OF_SHEETS, [f"{table.path}/panels/{n}" for n in ("more", "judge")]
        )
        assert not found["faults"], "\n".join(found["faults"])
        seen.update(found["seen"])
    assert seen >= set(GAME.panels) - {"verdict"}


@pytest.mark.exhaustive
def test_a_guest_is_told_how_to_play_and_not_shown_the_code_again(api, phones):
    guest = phones.follower(api.open(velg(everyone_taps=True)))
    expect(guest.locator(".primer li:visible")).to_have_count(5)
    expect(guest.locator(".invitation")).to_be_hidden()


@pytest.mark.exhaustive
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


@pytest.mark.exhaustive
def test_the_rules_page_steps_through_the_example(phones):
    page = phones.new()
    page.goto("/rules/velg-regler")
    press(page, *["Next card"] * 6)
    step = page.locator("[data-step]:visible")
    expect(step).to_contain_text("♠K with Revers")
    expect(step.locator(".in-force b")).to_have_text(["black beats red", "lower beats higher"])


@pytest.mark.exhaustive
def test_the_rule_cards_print_at_playing_card_size_on_two_sheets(phones):
    page = phones.new(size=(740, 1000))
    page.goto("/rules/velg-regler/cards")
    page.emulate_media(media="print")
    boxes = [card.bounding_box() for card in page.locator(".rule").all()]
    in_mm = [(round(box["width"] * 25.4 / 96), round(box["height"] * 25.4 / 96)) for box in boxes]
    assert in_mm == [(63, 88)] * 13
    for paper in ("A4", "Letter"):
        assert page.pdf(format=paper).count(b"/Type /Page\n") == 2
