import pytest

from tests.games.olmen.openings import NOTHING, ended, started
from tests.support.records import Script
from tests.support.refusals import refused


def fined():
    return started().do("penalty", player=1, reason="grumbling")


@pytest.mark.parametrize("reason", ["grumbling", "cheering", "sorting", "whining", "other"])
@pytest.mark.parametrize(("options", "point"), [({}, 1), ({"penalties": "subtract"}, -1)])
def test_o16_a_penalty_is_one_point(reason, options, point):
    assert started(**options).do("penalty", player=2, reason=reason).scores() == [0, 0, point, 0, 0]


def test_o16_overtime_counts_the_same_way_as_other_penalties():
    assert started(penalties="subtract").do("card", value=7, after=18_000).scores()[1] == -3


def test_o16_any_seat_can_be_fined_until_the_evening_is_finished():
    fine = {"player": 0, "reason": "other"}
    script = Script(deals=1).do("penalty", **fine).do("start_deal").do("penalty", **fine)
    assert ended(script).do("penalty", **fine).scores() == [3, 0, 0, 0, 0]
    with refused("evening is over"):
        script.do("vote_result", winner=None).do("penalty", **fine)


def test_waiving_overtime_keeps_the_card():
    script = started().do("card", value=12, after=20_000).cards(2, 3, 4).do("waive", target="a2")
    assert script.scores() == [0, 21, 0, 0, 0]


@pytest.mark.parametrize(
    ("against", "stands"),
    [([], 1), ([1, 2, 3], 1), ([0, 1, 2, 3], 1), ([4, 3, 2, 1], 0), ([0, 1, 2, 3, 4], 0)],
)
def test_o18_only_all_four_others_overturn_the_referee(against, stands):
    script = fined().do("appeal", target="a2", against=against)
    assert (script.scores()[1], script.state["seq"]) == (stands, 3)


def test_o18_an_appeal_with_nobody_against_fails_and_is_logged():
    assert (
        fined().do("appeal", target="a2", against=[]).news
        == "Appeal fails: 0 of 4 against the penalty for Ben (Grumbling)"
    )


def test_o18_a_late_appeal_is_against_the_referee_of_that_deal():
    script = ended(fined()).do("start_deal")
    assert script.do("appeal", target="a2", against=[0, 2, 3, 4]).scores()[1] == 1
    assert script.do("appeal", target="a2", against=[1, 2, 3, 4]).scores()[1] == 0


def test_o18_overtime_can_be_appealed():
    script = started().do("card", value=7, after=20_000)
    assert script.do("appeal", target="a2", against=[1, 2, 3, 4]).scores() == NOTHING


def test_o18_an_overturned_ruling_gives_way_to_the_one_before_and_then_to_the_cards():
    script = started().cards(12, 2, 3, 4)
    script.do("award_trick", deal=1, trick=1, player=2).do("award_trick", deal=1, trick=1, player=3)
    assert script.do("appeal", target="a7", against=[1, 2, 4]).scores() == [0, 0, 0, 21, 0]
    assert script.do("appeal", target="a7", against=[1, 2, 3, 4]).scores() == [0, 0, 21, 0, 0]
    assert script.do("appeal", target="a6", against=[1, 2, 3, 4]).scores() == [0, 21, 0, 0, 0]
    assert script.state["turn"] == 1


def test_o18_a_card_played_in_time_is_no_decision_to_appeal():
    with refused("booked no points"):
        started().cards(7).do("appeal", target="a2", against=[1])


def test_a_penalty_just_after_the_last_card_can_be_the_ended_deals():
    script = Script().deal().do("penalty", player=2, reason="cheering", round=1)
    penalty = script.last_id
    assert script.do("appeal", target=penalty, against=[0, 2, 3, 4]).scores("penalties")[2] == 1
    script.do("appeal", target=penalty, against=[1, 2, 3, 4])
    assert script.news == "Appeal upheld: the penalty for Cem (Too much cheering) no longer counts"
    assert script.scores("penalties")[2] == 0


def test_no_penalty_is_given_for_a_later_deal():
    with refused("not got that far"):
        started().do("penalty", player=2, reason="cheering", round=2)


def test_an_appeal_names_the_ruling():
    script = started().cards(5, 6, 7, 4).do("award_trick", deal=1, trick=1, player=4)
    script.do("appeal", target="a6", against=[1])
    assert script.news == "Appeal fails: 1 of 4 against the ruling that gave trick 1 to Emil"


@pytest.mark.parametrize(
    ("kind", "fields"), [("redeal", {}), ("set_leader", {"deal": 1, "trick": 1, "player": 3})]
)
def test_a_penalty_is_not_taken_for_the_overtime_of_a_card_with_the_same_id(kind, fields):
    script = started().do("trick_winner", id="w", player=2)
    script.do("penalty", id="w/1", player=1, reason="other")
    assert script.do(kind, **fields).scores("penalties") == [0, 1, 0, 0, 0]
