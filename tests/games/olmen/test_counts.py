"""What the table has counted by hand is never lost to a correction."""

import pytest

from tests.games.olmen.openings import NOTHING, ended, shown, started
from tests.support.records import Script
from tests.support.refusals import refused

PILES = [0, 54, 112, 98, 48]
CHECK = "A trick of deal 1 has changed hands since the count. Check the piles."


def counted():
    """Ben takes trick 1 with the 5 (a2), and the rest is scored lightly."""
    script = started().cards(5, 6, 7, 4)
    for trick in range(11):
        script.do("trick_winner", player=trick % 4 + 1)
    return script.do("count_piles", deal=1, piles=PILES)


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("amend", {"target": "a4", "value": 12, "keep_piles": True}),
        ("award_trick", {"deal": 1, "trick": 1, "player": 3, "keep_piles": True}),
        ("reseat", {"deal": 1, "trick": 1, "player": 3}),
        ("insert_card", {"target": "a3", "value": 12}),
    ],
)
def test_piles_stand_when_a_trick_changes_hands_and_ask_to_be_checked(kind, fields):
    script = counted().do(kind, **fields)
    assert (script.scores(), shown(script, "provisional", "warnings")) == (PILES, (True, [CHECK]))
    script.do("count_piles", deal=1, piles=PILES)
    assert shown(script, "provisional", "warnings") == (False, [])


def test_piles_stand_through_an_appeal_against_a_ruling():
    script = counted().do("award_trick", deal=1, trick=1, player=3, keep_piles=True)
    script.do("appeal", target=script.last_id, against=[1, 2, 3, 4], keep_piles=True)
    assert script.news == "Ben takes 22 with the 5."
    assert script.scores() == PILES


def test_piles_are_not_doubted_while_every_trick_keeps_its_winner():
    script = counted().do("amend", target="a4", value=9, keep_piles=True)
    assert (script.scores(), shown(script, "provisional", "warnings")) == (PILES, (False, []))


def test_without_keep_piles_they_lapse_as_in_stored_evenings_but_with_a_warning():
    script = counted().do("amend", target="a4", value=12)
    assert (script.scores(), script.state["warnings"]) == ([0, 0, 0, 27, 0], [CHECK])


def test_leftovers_are_corrected_in_a_later_deal():
    script = started().cards(5, 6, 7, 4).do("end_deal", leftovers=[0, 70, 7, 74, 76])
    assert script.state["warnings"] == ["Deal 1 comes to 249, not 312."]
    script.do("start_deal").do("count_leftovers", deal=1, leftovers=[0, 70, 70, 74, 76])
    assert script.scores("leftovers") == [0, -70, -70, -74, -76]


@pytest.mark.parametrize(
    ("table", "leftovers", "cause"),
    [
        (started, NOTHING, "still being played"),
        (lambda: Script().deal(), NOTHING, "nothing is left over"),
        (lambda: ended(started()), [1, 0, 0, 0, 0], "Ada holds no cards"),
    ],
)
def test_leftovers_are_the_players_after_a_deal_that_was_cut_short(table, leftovers, cause):
    with refused(cause):
        table().do("count_leftovers", deal=1, leftovers=leftovers)


def stopped_with_a_missed_card(**fields):
    return started().cards(12, None, 3, 4).do("end_deal", leftovers=[0, 78, 78, 78, 78], **fields)


def test_a_trick_among_the_leftovers_does_not_score_when_its_missed_card_is_filled_in():
    script = stopped_with_a_missed_card(returned=True)
    assert script.state["provisional"] is False
    script.do("amend", target="a3", value=2)
    assert (script.scores("tricks"), script.state["warnings"]) == (NOTHING, [])


def test_a_stored_evening_keeps_such_a_trick():
    script = stopped_with_a_missed_card().do("amend", target="a3", value=2)
    assert script.scores("tricks") == [0, 21, 0, 0, 0]


def test_a_trick_that_went_back_by_mistake_can_be_awarded():
    script = stopped_with_a_missed_card(returned=True).do("amend", target="a3", value=2)
    assert script.do("award_trick", deal=1, trick=1, player=1).scores("tricks") == [0, 21, 0, 0, 0]


def test_a_trick_stays_among_the_leftovers_when_a_shift_stops_short_of_it():
    script = started().cards(5, 5).do("trick_winner", player=1).cards(12, None, 3, 4)
    script.do("end_deal", leftovers=NOTHING, returned=True).do("remove_card", target="a2")
    assert script.do("amend", target="a6", value=2).scores() == [0, 5, 0, 0, 0]
