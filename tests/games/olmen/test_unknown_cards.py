"""Cards that the referee missed, and light scoring, where none is entered."""

import pytest

from tests.games.olmen.openings import NOTHING, ended, shown, started
from tests.support.records import Script
from tests.support.refusals import refused

PILES = [0, 100, 112, 60, 40]


def missed():
    """Cem's card, action a3, is unknown."""
    return started().cards(5, None, 7, 4)


def light_deal():
    script = Script().do("duel", player=2, opponent=1).do("light_scoring", on=True).do("start_deal")
    for trick in range(12):
        script.do("trick_winner", player=1 + trick % 4)
    return script


def test_a_trick_with_an_unknown_card_waits_for_its_winner():
    assert shown(missed(), "trick", "turn") == (1, None)
    with refused("who took the trick first"):
        missed().cards(7)


def test_a_deal_that_ends_while_a_trick_waits_is_settled_by_the_piles_or_the_card():
    script = missed().do("end_deal", leftovers=NOTHING, after=40_000)
    assert (shown(script, "deal", "provisional"), script.scores()) == ((2, True), NOTHING)
    assert script.do("count_piles", deal=1, piles=PILES).scores() == PILES
    assert script.do("amend", target="a3", value=6).scores() == [0, 22, 0, 0, 0]
    assert shown(script, "phase", "deal", "trick") == ("dealing", 2, 1)


def test_the_score_is_provisional_until_the_card_is_filled_in():
    script = missed().do("trick_winner", player=3)
    assert shown(script, "trick", "turn", "provisional") == (2, 3, True)
    assert script.scores() == [0, 0, 0, 16, 0]
    script.do("amend", target="a3", value=12)
    assert shown(script, "turn", "provisional") == (2, False)
    assert script.scores() == [0, 0, 28, 0, 0]


@pytest.mark.parametrize(
    ("kind", "fields"), [("trick_winner", {"player": 2}), ("amend", {"target": "a3", "value": 12})]
)
def test_the_next_leader_does_not_pay_for_the_time_it_took_to_settle(kind, fields):
    script = missed().do(kind, after=40_000, **fields)
    assert shown(script, "trick", "turn") == (2, 2)
    assert script.do("card", value=1, after=15_000).scores("penalties") == NOTHING


def test_filling_in_the_last_trick_ends_the_deal():
    script = light_deal().do("undo").cards(5, 6, 7, None)
    assert script.do("amend", target=script.last_id, value=4).state["deal"] == 2


def test_an_unknown_card_books_overtime_like_any_other():
    assert started().do("unknown_card", after=17_000).scores() == [0, 2, 0, 0, 0]


@pytest.mark.parametrize(("cards", "late"), [(2, NOTHING), (3, [0, 0, 0, 0, 5])])
def test_o12_naming_the_winner_books_overtime_if_only_the_last_card_was_due(cards, late):
    script = started().cards(*[None] * cards).do("trick_winner", player=1, after=20_000)
    assert script.scores("penalties") == late
    assert script.do("redeal").scores("penalties") == NOTHING


def test_the_referee_takes_no_trick():
    with refused("Ada holds no cards"):
        missed().do("trick_winner", player=0)


def test_light_scoring_can_start_in_the_middle_of_a_trick():
    script = started().cards(12, 2, 3, 4, 5).do("light_scoring", on=True)
    script.do("trick_winner", player=4)
    assert shown(script, "light_scoring", "trick", "turn") == (True, 3, 4)
    assert script.scores() == [0, 21, 0, 0, 5]


def test_counted_piles_settle_the_score_and_the_duel():
    script = light_deal()
    assert shown(script, "deal", "provisional", "warnings") == (2, True, [])
    assert script.state["contracts"][0]["won"] is None
    script.do("count_piles", deal=1, piles=PILES)
    assert shown(script, "provisional", "warnings") == (False, [])
    assert (script.scores(), script.state["contracts"][0]["won"]) == (PILES, True)


def test_miscounted_piles_warn_and_can_be_counted_again():
    script = light_deal().do("count_piles", deal=1, piles=[0, 100, 100, 60, 40])
    assert script.state["warnings"] == ["Deal 1 comes to 300, not 312."]
    assert script.do("count_piles", deal=1, piles=PILES).state["warnings"] == []


def test_piles_are_counted_again_when_a_trick_changes_hands():
    script = light_deal().do("count_piles", deal=1, piles=PILES)
    assert script.do("award_trick", deal=1, trick=1, player=2).state["provisional"] is True


def test_cards_overrule_the_piles_once_all_are_known():
    script = ended(missed().do("trick_winner", player=1)).do("count_piles", deal=1, piles=PILES)
    assert script.do("amend", target="a3", value=6).scores() == [0, 22, 0, 0, 0]


@pytest.mark.parametrize(
    ("table", "piles", "cause"),
    [
        (missed, PILES, "when the deal is over"),
        (lambda: Script().deal(), PILES, "Every card of this deal is known"),
        (light_deal, PILES[::-1], "Ada holds no cards"),
    ],
)
def test_piles_are_the_players_after_a_deal_with_unknown_cards(table, piles, cause):
    with refused(cause):
        table().do("count_piles", deal=1, piles=piles)
