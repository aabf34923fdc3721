"""Olmen's screens when people arrive, rest and leave."""

from playwright.sync_api import expect

from tests.browser.steps import dialog, expect_totals, notice, press, tap_cards
from tests.browser.test_olmen_evening import vote
from tests.browser.test_seats import seated
from tests.games.olmen.openings import started, table_of
from tests.support.records import NAMES, Script, shuffled_deck


def close(page):
    dialog(page).get_by_label("Close").tap()


def play_to_the_story(table, referee, voters, *own_phones):
    while (state := table.state())["phase"] == "dealing":
        dealt = [state["players"][seat] for seat in state["dealt"]]
        expect(referee.locator("#coming")).to_contain_text(f"Cards to {', '.join(dealt[:3])} and")
        press(referee, "Start the deal")
        expect(referee.locator("#tiles .name")).to_have_text(dealt)
        tap_cards(referee, *shuffled_deck(state["deal"]))
        expect(referee.locator("#pad")).to_be_hidden()
    for phone in own_phones:
        press(phone, "Cast your secret vote", "Ada", "Confirm my vote")
    for voter in voters:
        vote(referee, voter, "Ada")
    press(referee, "The story")


def test_five_become_six(api, phones):
    table = api.open(Script().deal(1).deal(2))
    referee, emil = phones.referee(table), seated(phones, table, "Emil")
    press(referee, "Players")
    referee.fill("#joiner", " Finn ")
    press(referee, "Join")
    referee.get_by_label("Move Finn up").tap()
    expect(referee.locator(".places .name")).to_have_text([*NAMES[:4], "Finn", "Emil"])
    close(referee)
    expect(emil.locator("#coming")).to_contain_text("Deal 3 of 6: Cem deals")
    expect(emil.get_by_text("You rest in deal 3.")).to_be_visible()
    expect(emil.locator("#seat-4")).to_contain_text("124 for missed deals")
    expect(emil.locator("#seat-5 .dot")).to_have_class("dot line-4")
    play_to_the_story(table, referee, [*NAMES[:4], "Finn"], emil)
    expect(referee.locator(".grid > div", has_text="Missed deals")).to_contain_text("Finn124")
    assert sum(score["total"] for score in table.state()["scores"]) == 6 * 312 + 124 - 10


def test_six_become_five(api, phones):
    table = api.open(table_of(6).deal(1).deal(2))
    referee = phones.referee(table)
    press(referee, "Players")
    referee.tap("#presence-5")
    expect(referee.locator("#presence-5")).to_have_text("Is back")
    close(referee)
    expect(referee.locator("#seat-5")).to_contain_text("away")
    play_to_the_story(table, referee, NAMES)
    expect(referee.locator(".grid > div", has_text="Missed deals")).to_contain_text("Frida186")
    expect(referee.locator(".ranking li")).to_have_count(6)


def test_nobody_is_called_losing_for_having_no_points_yet(api, phones):
    table = api.open(started().cards(12, 2, 3, 4))
    guest = phones.follower(table)
    expect(guest.locator("#outlook")).to_have_text("It is too early to say who loses.")
    expect(guest.locator("#totals [data-marks~=loses]")).to_have_count(0)


def test_two_who_share_the_middle_are_each_told_their_own_gaps(api, phones):
    script = table_of(4)
    for seat, points in enumerate([23, 99, 92, 98]):
        script.do("adjust", player=seat, points=points)
    table = api.open(script.do("start_deal"))
    expect(phones.follower(table).locator("#outlook")).to_have_text(
        "Dora and Cem would share the loss now"
    )
    expect(seated(phones, table, "Cem").locator("#outlook")).to_contain_text(
        "7 below Ben, 69 above Ada"
    )


def test_an_unknown_card_of_a_taken_trick_opens_its_correction(api, phones):
    table = api.open(started().cards(12, 2))
    referee = phones.referee(table)
    press(referee, "Missed a card", "Missed a card")
    referee.tap("#took-1")
    referee.tap("#correct-3")
    referee.tap("#instead-7")
    expect_totals(referee, [0, 21, 0, 0, 0])


def test_nobody_has_the_turn_after_the_horn(api, phones, clock):
    table = api.open(started(deal_minutes=1))
    table.do("card", value=3)
    cem = seated(phones, table, "Cem")
    expect(cem.locator("#your-turn")).to_be_visible()
    clock.advance(61_000)
    expect(cem.locator(".horn")).to_be_visible()
    expect(cem.locator("#your-turn")).to_be_hidden()


def test_the_offer_to_object_can_be_closed_and_ends_with_its_deal(api, phones):
    table = api.open(started())
    ben, cem = (seated(phones, table, name) for name in ("Ben", "Cem"))
    table.do("penalty", player=1, reason="other")
    notice(ben).get_by_label("Close").tap()
    expect(ben.locator(".question:visible")).to_have_count(0)
    press(cem, "I object")
    expect(notice(ben)).to_contain_text("1 of 4 against")
    press(cem, "Withdraw")
    expect(notice(cem)).to_contain_text("Do you object")
    table.do("end_deal", leftovers=[0, 78, 78, 78, 78])
    expect(cem.locator("[data-question^=dispute]")).to_have_count(0)


def test_the_rows_at_a_deals_end_start_inside_the_screen(api, phones):
    deck = shuffled_deck(1)
    table = api.open(started().cards(*deck[:47]))
    guest = phones.follower(table, reduced_motion="no-preference")
    guest.evaluate("""() => {
        window.widest = 0;
        addEventListener("transitionrun", ({ target }) => {
            if (target.matches("[data-marks=rows] li"))
                widest = Math.max(widest, target.getBoundingClientRect().right);
        });
    }""")
    table.do("card", value=deck[47])
    guest.wait_for_function("() => widest > 0")
    assert guest.evaluate("widest <= innerWidth")
