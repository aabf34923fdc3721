"""What can be read on Velg regler's board."""

import pytest
from playwright.sync_api import expect

from tests.browser.checks import FAULTS_OF_FIT
from tests.browser.steps import dialog, expect_seq
from tests.support.records import velg
from tests.support.scenes import EIGHT
from tests.support.velg_scenes import ALIKE, SIX_RULES, with_rules

SMALL = [(375, 553), (360, 560), (320, 454), (667, 331)]
BOXES = "(all) => all.map((each) => each.getBoundingClientRect().toJSON())"


def overlap(one, other):
    return all(
        one[at] < other[at] + other[extent] and other[at] < one[at] + one[extent]
        for at, extent in (("x", "width"), ("y", "height"))
    )


def test_after_a_game_a_guest_sees_who_sits_out_and_can_open_the_story(api, phones):
    table = api.open(velg().do("lose", player=1).do("sit_out", player=2))
    guest = phones.follower(table)
    expect(guest.locator(".people li", has_text="away")).to_have_id("seat-2")
    guest.get_by_role("link", name="The story").tap()
    expect(guest).to_have_url(f"{table.path}/story")


@pytest.mark.parametrize("rules", [SIX_RULES, SIX_RULES[1:]], ids=["six", "five"])
def test_a_refusal_and_overtime_leave_every_rule_and_the_top_card_in_view(api, phones, rules):
    script = with_rules(velg(EIGHT, judged=True, card_seconds=20, penalty_button=True), *rules)
    table = api.open(script.do("play", card="JS", after=25_000))
    referee = phones.referee(table, locale="de")
    referee.tap("#suit-C")
    referee.tap("#rank-5")
    expect(referee.locator("#problem")).to_be_visible()
    expect(referee.locator("#top-card").get_by_role("img")).to_have_accessible_name("Pik")
    referee.evaluate("announcer.replaceChildren()")  # It is never seen, so its size is no fault.
    for width, height in SMALL:
        referee.set_viewport_size({"width": width, "height": height})
        assert referee.evaluate(FAULTS_OF_FIT) == []
        for each in (
            "#problem",
            "#waive",
            "#lose",
            "#top-card",
            *(f"#in-force-{r}" for r in rules),
        ):
            expect(referee.locator(each)).to_be_in_viewport(ratio=0.99)


@pytest.mark.parametrize("size", SMALL)
def test_six_rules_stay_on_their_cards_after_a_game(api, phones, size):
    table = api.open(with_rules(velg(), *SIX_RULES).do("lose", player=1))
    cards = phones.referee(table, size=size, locale="de").locator(".rule:visible")
    widest = """(cards) => cards.map((card) =>
        Math.max(...[...card.children].map((part) => part.offsetWidth)) / card.offsetWidth)"""
    assert [share < 0.9 for share in cards.evaluate_all(widest)] == [True] * 6


@pytest.mark.parametrize("judged", [False, True])
def test_own_words_that_differ_only_at_the_end_keep_their_ends(api, phones, judged):
    table = api.open(velg(judged=judged, own_pairs=ALIKE))
    referee = phones.referee(table, size=(320, 454))
    whole = "(end) => end.scrollHeight < end.clientHeight + 3 && end.scrollWidth <= end.clientWidth"

    def expect_end(place, word):
        end = referee.locator(place).get_by_text(word, exact=True)
        assert end.evaluate(whole)
        assert overlap(end.bounding_box(), referee.locator(place).bounding_box())

    expect_end("#rule-d1", "wins")
    expect_end("#rule-d2", "loses")
    expect_seq(referee, table.do("rule", rule="d2")["seq"])
    expect_end("#in-force-d2", "loses")


@pytest.mark.parametrize("size", SMALL)
@pytest.mark.parametrize("judged", [False, True])
def test_a_second_or_late_tap_on_cant_beat_it_meets_nothing_that_counts(api, phones, size, judged):
    table = api.open(velg(EIGHT[2:], judged=judged))
    referee = phones.referee(table, size=size)
    lose = referee.locator("#lose").bounding_box()
    referee.tap("#lose")

    def places():
        return dialog(referee).locator("[data-tap]").evaluate_all(BOXES)

    before = places()
    assert [place["width"] > 0 for place in before] == [True] * 7
    assert not any(overlap(lose, place) for place in before)
    for rule in SIX_RULES:
        expect_seq(referee, table.do("rule", rule=rule)["seq"])
        assert places() == before
    expect(referee.locator("#hope")).to_have_text("Revers might still save them.")
    expect_seq(referee, table.do("lose", player=3)["seq"])
    assert not overlap(lose, referee.locator("#next-game").bounding_box())


def test_the_board_says_why_the_clock_stops_after_the_last_card(api, phones):
    script = velg(EIGHT[:2], card_seconds=20).do("rule", rule="red")
    for _card in range(17):
        script.do("unknown_card")
    referee = phones.referee(api.open(script))
    said = referee.locator("#standing").get_by_text("Every card is played")
    expect(said).to_be_hidden()
    referee.tap("#next")
    expect(said).to_be_visible()
