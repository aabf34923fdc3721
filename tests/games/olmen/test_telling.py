"""What the story and the sheets say of an evening."""

import pytest

from companion.drawing.language import ENGLISH, language
from companion.games.olmen import GAME
from tests.games.olmen.openings import ended, started, table_of
from tests.support.records import Script, shuffled_deck


def story(script):
    return GAME.story(script.log.position.state)


def highlights(script):
    return {ENGLISH.say(each.title): ENGLISH.say(each.who) for each in story(script).highlights}


def close_race():
    """Ada has −100, Ben −30, Cem −20, Dora −10 and Emil 0, so Cem is third."""
    return started(deals=1, carried=[-100, -30, -20, -10, 0])


@pytest.mark.parametrize(
    ("script", "told"),
    [
        (
            close_race().cards(12, 2, 2, 2).cards(2, 2, 2, 1),
            "Ben took 18 in trick 1 of deal 1, and passed Cem",
        ),
        (
            close_race().cards(2).do("card", value=2, after=26_000).cards(2, 12),
            "Cem got 11 (Overtime), and passed Dora",
        ),
        (
            close_race().do("adjust", player=3, points=-11, note="Stake"),
            "Dora got −11 (Stake), and passed Cem",
        ),
        (close_race().cards(12, 2, 2, None).do("trick_winner", player=1), "The count of deal 1"),
    ],
)
def test_the_turning_point_comes_first_and_only_at_the_end(script, told):
    assert "The turning point" not in highlights(script)
    ended(script).do("vote_result", winner=None)
    assert next(iter(highlights(script).items())) == ("The turning point", told)


def test_the_award_can_be_the_turning_point():
    script = ended(started(deals=1, carried=[-15, -30, -20, -10, 0])).do("vote_result", winner=0)
    assert (
        highlights(script)["The turning point"]
        == "Ada got 10 points off as the best referee, and passed Cem"
    )


def test_there_is_no_turning_point_on_paper_or_if_the_loser_was_always_in_the_middle():
    assert highlights(ended(close_race().cards(2, 2, 2, 12)).do("vote_result", winner=None)) == {}
    assert highlights(Script().do("paper_result", totals=[1, 2, 3, 4, 5])) == {}


def test_the_biggest_trick_names_all_who_share_it_and_is_claimed_only_if_sure():
    script = started().cards(12, 11, 11, 11)
    assert "Biggest trick" not in highlights(script)
    assert highlights(script.cards(11, 12, 11, 11))["Biggest trick"] == "Ben and Cem"
    script.cards(2, 2, 2, None).do("trick_winner", player=4)
    assert highlights(script)["Biggest trick"] == "Ben and Cem"
    assert "Biggest trick" not in highlights(script.do("trick_winner", player=4))


def test_the_chart_of_four_marks_both_middle_places():
    chart = story(table_of(4).deal(1)).chart
    ends = sorted(line.end for line in chart.lines)
    at_the_end = [point for point in chart.band.split() if point.startswith("100.0,")]
    assert sorted(float(point.split(",")[1]) for point in at_the_end) == ends[1:3]


def test_an_earlier_deal_that_is_not_312_is_told_but_does_not_hold_the_ballot_up():
    script = Script(deals=2)
    for _deal in range(2):
        script.do("start_deal")
        for _trick in range(12):
            script.do("trick_winner", player=2)
    script.do("count_piles", deal=2, piles=[100, 0, 100, 100, 12])
    script.do("count_piles", deal=1, piles=[0, 100, 40, 15, 22])
    evening = script.log.position.state
    assert (evening.in_doubt, evening.empty_ballot().in_doubt) == (True, False)
    told = story(script.do("vote_result", winner=None))
    assert ENGLISH.say(told.verdict).startswith("Not certain yet")
    assert ENGLISH.say(told.remarks[-1]) == "Deal 1 comes to 177, not 312."


def test_with_47_cards_known_the_last_is_offered_and_no_pile_is_asked_for(api, browser):
    deck = shuffled_deck(1)
    script = started().cards(*deck[:47], None).do("trick_winner", player=2)
    seat = api.open(script)
    page = browser.hold(seat).go(f"{seat.path}/panels/piles?deal=1").page
    assert page.select_one("#only-card")["data-tap"] == f"type=amend&target=a49&value={deck[47]}"
    assert not page.select("input")


def test_with_a_fifth_copy_among_the_47_the_piles_are_counted():
    script = started().cards(*[7] * 47, None).do("trick_winner", player=2)
    assert script.log.position.state.deals[0].last_unknown() is None


def test_a_full_deal_says_why_no_card_can_be_added(api, browser):
    seat = api.open(Script().deal(1))
    sheet = browser.hold(seat).go(f"{seat.path}/panels/card?target=a5").text
    assert "A card is missing here This deal has all its 48 cards. Remove one first." in sheet


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("en", "Ben takes 27 with the first jack."),
        ("de", "Ben holt 27: Bube, zuerst gelegt."),
        ("nb", "Ben tar 27 med første knekt."),
    ],
)
def test_a_sentence_calls_a_card_as_people_do(code, said):
    script = started(order="direction").cards(11, 11, 2, 3)
    assert language(code).say(script.log.position.latest.outcome.calls[0].text) == said
