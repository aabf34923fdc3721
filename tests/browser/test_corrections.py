"""Each slip is put right on the referee's phone, and the totals follow on a guest's."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import (
    dialog,
    double_tap,
    expect_seq,
    expect_totals,
    notice,
    press,
    tap_cards,
)
from tests.support.records import Script


@pytest.fixture
def seated(api, phones):
    def open_table(script):
        table = api.open(script)
        return phones.referee(table), phones.follower(table)

    return open_table


def one_trick():
    """Ben takes 21 with the trump."""
    return Script().do("start_deal").cards(12, 2, 3, 4)


def open_trick(page, *way):
    """The list of tricks shows names too, so this waits until it has gone."""
    press(page, *way)
    expect(dialog(page)).to_contain_text("Which card is wrong?")


def test_undo_names_what_it_takes_back(seated):
    referee, guest = seated(one_trick())
    expect(referee.locator("#undo")).to_contain_text("Emil played the 4")
    referee.tap("#undo")
    expect_totals(guest, [0, 0, 0, 0, 0])
    expect(referee.locator("#resume")).to_be_visible()


def test_a_card_of_an_earlier_deal_is_changed(seated):
    script = one_trick().do("end_deal", leftovers=[0] * 5).do("start_deal")
    referee, guest = seated(script)
    press(referee, "More", "Put something right", "A card, a lead or a winner is wrong", "‹ Deal 1")
    expect(dialog(referee)).to_contain_text("Tricks of deal 1")
    open_trick(referee, "Trick 1")
    press(referee, "Ben", "5")
    expect_totals(guest, [0, 0, 0, 14, 0])


def test_the_referee_says_who_really_led(seated):
    referee, guest = seated(one_trick())
    press(
        referee,
        "More",
        "Put something right",
        "A card, a lead or a winner is wrong",
        "Trick 1",
        "Someone else led",
    )
    referee.tap("#led-2")
    expect_totals(guest, [0, 0, 21, 0, 0])


def test_a_ruling_is_made_and_falls_to_an_appeal(seated):
    referee, guest = seated(one_trick())
    press(
        referee,
        "More",
        "Put something right",
        "A card, a lead or a winner is wrong",
        "Trick 1",
        "Award the trick by ruling",
    )
    referee.tap("#award-4")
    expect_totals(guest, [0, 0, 0, 0, 21])
    press(
        referee,
        "More",
        "Put something right",
        "A card, a lead or a winner is wrong",
        "Trick 1",
        "Appeal against the ruling",
    )
    expect(dialog(referee)).to_contain_text("Who is against?")
    press(referee, "Ben", "Cem", "Dora", "Emil", "Enter the vote")
    expect_totals(guest, [0, 21, 0, 0, 0])


def test_a_missed_card_leaves_the_score_provisional_until_it_is_filled_in(seated):
    referee, guest = seated(Script().do("start_deal").cards(2, 3, 4))
    referee.tap("#missed")
    referee.tap("#took-4")
    expect(guest.locator("#doubt")).to_be_visible()
    open_trick(
        referee, "More", "Put something right", "A card, a lead or a winner is wrong", "Trick 1"
    )
    press(referee, "Emil", "10")
    expect_totals(guest, [0, 0, 0, 0, 19])
    expect(guest.locator("#doubt")).to_be_hidden()


def test_a_card_out_of_turn(seated):
    referee, guest = seated(Script().do("start_deal"))
    press(referee, "More", "Put something right", "Someone played out of turn", "Dora", "8")
    expect(guest.locator("#tile-3 .card b")).to_have_text("8")
    expect(guest.locator(".tiles [data-marks~=turn] .name")).to_have_text("Ben")


def test_a_fifth_seven_is_accepted_and_shown_with_the_others(seated):
    referee, _guest = seated(Script().do("start_deal").cards(7, 7, 7, 1, 7))
    tap_cards(referee, 7)
    expect(notice(referee)).to_contain_text("A fifth 7")
    press(referee, "Show")
    expect(dialog(referee).locator(".tile-card i")).to_have_count(5)


def test_light_scoring_from_the_middle_of_a_deal_to_the_piles(seated):
    referee, guest = seated(one_trick())
    press(referee, "More", "Score without card values", "Next", "Next")
    for trick in range(11):
        referee.tap(f"#took-{trick % 4 + 1}")
    press(referee, "Count the piles")
    for name, pile in {"Ben": "100", "Cem": "90", "Dora": "80", "Emil": "42"}.items():
        dialog(referee).get_by_label(name).fill(pile)
    expect(dialog(referee).locator(".met")).to_have_text("312")
    press(referee, "Enter the piles")
    expect_totals(guest, [0, 100, 90, 80, 42])


def test_a_penalty_is_moved_and_then_waived(seated):
    referee, guest = seated(Script().do("penalty", player=1, reason="grumbling"))
    press(
        referee, "More", "Put something right", "A penalty is wrong, or contested", "Change", "Cem"
    )
    expect_totals(guest, [0, 0, 1, 0, 0])
    press(
        referee,
        "More",
        "Put something right",
        "A penalty is wrong, or contested",
        "Change",
        "Waive",
    )
    expect_totals(guest, [0, 0, 0, 0, 0])
    press(guest, "More", "Log and penalties")
    expect(guest.locator(".log .booked")).to_contain_text("Struck out")


def test_minus_points_are_entered_without_a_minus_key(seated):
    referee, guest = seated(Script())
    press(
        referee,
        "More",
        "Put something right",
        "We agreed on points for someone",
        "Dora",
        "− Subtract",
    )
    referee.fill("#points", "6,3")
    referee.fill("#note", "Stake")
    press(referee, "Adjust")
    expect(dialog(referee).get_by_role("alert")).to_contain_text("whole or half points")
    referee.fill("#points", "6,5")
    press(referee, "Adjust")
    expect_totals(guest, [0, 0, 0, "−6.5", 0])
    expect(notice(guest)).to_have_text("−6.5 for Dora: Stake")


def test_an_evening_is_made_longer_and_then_stopped_early(seated):
    referee, guest = seated(Script(deals=1).deal())
    press(referee, "More", "Add 5 deals")
    expect(guest.locator("#coming b")).to_have_text("Deal 2 of 6: Ben deals")
    press(
        referee,
        "More",
        "Stop and go to the ballot",
        "Yes, stop here",
        "Other ways to vote",
        "We voted on paper",
    )
    press(referee, "Nobody, or a tie", "Show the result")
    expect(guest.locator("#best-referee")).to_have_text(
        "No best referee: nobody had the most votes."
    )


def test_a_double_tap_on_start_enters_no_card(seated):
    referee, guest = seated(Script())
    double_tap(referee, "#start", apart=200)
    tap_cards(referee, 2)
    expect(guest.locator(".card b:visible")).to_have_text(["2"])


def test_undoing_the_ballot_takes_a_second_tap(seated):
    referee, guest = seated(Script(deals=1).deal().do("vote_result", winner=0))
    referee.tap("#undo")
    expect(dialog(referee)).to_contain_text("Take the result back?")
    press(referee, "Undo")
    expect(guest.locator("#progress")).to_contain_text("Waiting for Ada, Ben, Cem, Dora and Emil.")


def test_a_correction_that_changes_the_winner_asks_who_led_next(seated):
    referee, guest = seated(Script().do("start_deal").cards(5, 2, 3, 4, 1, 6, 7, 9))
    open_trick(
        referee, "More", "Put something right", "A card, a lead or a winner is wrong", "Trick 1"
    )
    press(referee, "Cem", "10")
    expect(notice(referee)).to_contain_text("Did Cem lead trick 2?")
    press(
        referee,
        "More",
        "Put something right",
        "A card, a lead or a winner is wrong",
        "Yes, seat the rest anew",
    )
    expect_totals(guest, [0, 0, 45, 0, 0])
    expect(notice(referee)).not_to_contain_text("Did")


def open_card(page, trick, place):
    press(page, "More", "Put something right", "A card, a lead or a winner is wrong")
    page.tap(f"#trick-{trick}-card-{place}")
    expect(dialog(page)).to_contain_text("really play?")


def test_a_card_on_the_board_is_corrected_in_two_taps(seated):
    referee, guest = seated(Script().do("start_deal").cards(5, 6))
    referee.tap("#correct-2")
    referee.tap("#instead-12")
    expect(guest.locator("#tile-2 .card b")).to_have_text("12")


def test_sums_being_typed_outlast_a_change_at_the_table(api, phones):
    table = api.open(one_trick())
    referee = phones.referee(table)
    press(referee, "More", "End the deal")
    dialog(referee).get_by_label("Ben").fill("70")
    dialog(referee).get_by_label("Cem").fill("71")
    table.do("amend", target="a3", value=9)
    total = dialog(referee).locator("output")
    expect(total).to_have_attribute("data-sum-from", "28")
    expect(dialog(referee).get_by_label("Ben")).to_have_value("70")
    expect(total).to_have_text(str(28 + 70 + 71))


def test_a_doubled_card_is_removed_a_trick_later(seated):
    referee, guest = seated(Script().do("start_deal").cards(5, 5, 6, 3, 12, 1, 2, 4))
    open_card(referee, 1, 2)
    press(referee, "This card is one too many", "Remove the 5")
    expect_totals(guest, [0, 0, 0, 0, 26])


def test_a_missing_card_is_inserted(seated):
    referee, guest = seated(Script().do("start_deal").cards(5, 6, 3, 1, 2))
    open_card(referee, 1, 3)
    press(referee, "A card is missing here", "After the 3")
    referee.tap("#missing-12")
    expect_totals(guest, [0, 0, 0, 0, 26])


def test_piles_outlast_a_correction_and_reopen_as_they_were_entered(seated):
    script = one_trick()
    for trick in range(11):
        script.do("trick_winner", player=trick % 4 + 1)
    referee, guest = seated(script.do("count_piles", deal=1, piles=[0, 54, 112, 98, 48]))
    open_card(referee, 1, 1)
    expect(dialog(referee)).to_contain_text("you will be asked to check them")
    referee.tap("#really-5")
    expect_seq(guest, len(script.record["actions"]) + 1)
    expect_totals(guest, [0, 54, 112, 98, 48])
    press(referee, "More", "Put something right", "Count the piles")
    expect(dialog(referee)).to_contain_text("has changed hands")
    dialog(referee).get_by_label("Ben").fill("40")
    dialog(referee).get_by_label("Dora").fill("112")
    press(referee, "Enter the piles")
    expect_totals(guest, [0, 40, 112, 112, 48])


def test_leftovers_are_corrected_and_a_bad_sum_names_its_person(seated):
    referee, guest = seated(one_trick().do("end_deal", leftovers=[0, 70, 7, 74, 77]))
    press(referee, "More", "Put something right", "Correct the leftovers")
    cem = dialog(referee).get_by_label("Cem")
    cem.fill("7o")
    press(referee, "Correct the leftovers")
    expect(dialog(referee).get_by_text("Cem needs a whole number")).to_be_in_viewport()
    expect(cem).to_be_focused()
    cem.fill("70")
    press(referee, "Correct the leftovers")
    expect_totals(guest, [0, "−49", "−70", "−74", "−77"])


def test_a_trick_with_a_missed_card_goes_back_at_the_end_and_scores_once(seated):
    referee, guest = seated(Script().do("start_deal").cards(12, None, 3, 4))
    press(referee, "More", "End the deal")
    expect(dialog(referee)).to_contain_text("its four cards go back too")
    for name in ("Ben", "Cem", "Dora", "Emil"):
        dialog(referee).get_by_label(name).fill("78")
    press(referee, "End the deal")
    expect_seq(referee, 6)
    open_card(referee, 1, 2)
    referee.tap("#really-2")
    expect_seq(guest, 7)
    expect_totals(guest, [0, *["−78"] * 4])


def test_a_redeal_says_what_it_drops(seated):
    referee, guest = seated(one_trick())
    press(referee, "More", "Put something right", "Redeal")
    expect(dialog(referee).get_by_text("This drops the 4 cards")).to_be_in_viewport()
    expect_totals(guest, [0, 21, 0, 0, 0])
    press(referee, "Yes, redeal")
    expect_totals(guest, [0, 0, 0, 0, 0])


def test_partners_are_two(seated):
    referee, guest = seated(Script())
    press(referee, "duel or partners", "Partners", "Ben")
    referee.tap("#partners button")
    expect(dialog(referee).get_by_text("Tick exactly two names.")).to_be_in_viewport()
    press(referee, "Dora")
    referee.tap("#partners button")
    expect(guest.locator("#board")).to_contain_text("Partners Ben and Dora")


def test_a_result_from_paper_asks_before_it_discards_votes(api, phones):
    table = api.open(Script(deals=1).deal())
    api.call("POST", f"{table.path}/ballot", {"voter": 0, "choice": 0}, table.key)
    referee = phones.referee(table)
    press(referee, "Other ways to vote", "We voted on paper")
    expect(dialog(referee)).to_contain_text("1 vote has been cast here already")
    expect(dialog(referee).get_by_text("Show the result")).to_be_hidden()
    press(referee, "Enter the result from paper anyway", "Ada", "Show the result")
    expect_seq(referee, 50)


def test_two_names_typed_in_the_wrong_order_are_swapped_with_their_points(seated):
    referee, guest = seated(Script(carried=[0, -52, 0, 0, 0]))
    press(referee, "More", "Players", "Swap two seats", "Ben", "Dora", "Swap")
    expect_totals(guest, [0, 0, 0, "−52", 0])


def test_a_latecomer_and_new_time_limits_between_deals(api, phones):
    table = api.open(Script().deal())
    referee = phones.referee(table)
    press(referee, "More", "Players")
    referee.fill("#joiner", "dora")
    press(referee, "Join")
    expect(dialog(referee).get_by_text("Two players are called")).to_be_in_viewport()
    referee.fill("#joiner", "Frida")
    press(referee, "Join", "Time limits: 15 s a card, 15 min a deal")
    referee.fill("#card_seconds", "20")
    press(referee, "Change the limits")
    expect(referee.locator("#undo")).to_contain_text("20 s a card, 15 min a deal")
    assert table.state()["players"] == ["Ada", "Ben", "Cem", "Dora", "Emil", "Frida"]
