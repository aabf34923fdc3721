import pytest

from tests.games.olmen.openings import NOTHING, ended, shown, started
from tests.support.records import Script
from tests.support.refusals import refused


def first_trick(script=None):
    """Ben takes 22 with the 5 (action a2). Cem has a3, Dora a4 and Emil a5."""
    return (script or started()).cards(5, 6, 7, 4)


def test_an_amended_trick_is_judged_again_and_its_new_winner_leads():
    script = first_trick().do("amend", target="a4", value=12)
    assert (script.scores(), script.state["turn"]) == ([0, 0, 0, 27, 0], 3)


def test_once_a_card_has_followed_cards_and_overtime_stay_with_their_seats():
    script = first_trick().do("card", value=1, after=18_000).do("amend", target="a4", value=12)
    assert script.state["turn"] == 2
    assert script.cards(2, 3, 9).scores() == [0, 15 + 3, 0, 27, 0]


def test_a_card_of_the_open_trick_can_be_amended():
    script = started().cards(5, 6).do("amend", target="a3", value=12)
    assert script.cards(7, 4).news == "Cem takes 28 with the trump queen."


def test_amending_after_the_ballot_changes_the_duel_and_third_place():
    script = first_trick(Script(deals=1).do("duel", player=1, opponent=2).do("start_deal"))
    ended(script).do("vote_result", winner=0)
    assert (script.state["contracts"][0]["won"], script.state["third"]) == (True, [2, 3, 4])
    script.do("amend", target="a4", value=12)
    assert (script.state["contracts"][0]["won"], script.state["third"]) == (False, [1, 3, 4])


def test_amending_an_earlier_deal_leaves_the_one_in_play_alone():
    script = ended(first_trick()).do("start_deal").do("amend", target="a5", value=12)
    assert shown(script, "deal", "trick", "turn") == (2, 1, 2)
    assert script.scores() == [0, 0, 0, 0, 30]


@pytest.mark.parametrize(("then", "target"), [("undo", "a5"), ("redeal", "a2"), ("pause", "a1")])
def test_only_a_card_that_counts_can_be_amended(then, target):
    with refused("not a card that counts"):
        first_trick().do(then).do("amend", target=target, value=12)


def test_naming_the_real_leader_passes_cards_and_overtime_to_the_right_seats():
    script = started().do("card", value=5, after=18_000).cards(6, 7, 4)
    script.do("set_leader", deal=1, trick=1, player=4)
    assert (script.scores(), script.state["turn"]) == ([0, 0, 0, 0, 22 + 3], 4)


def test_the_leader_of_the_open_trick_can_be_named():
    script = first_trick().cards(1).do("set_leader", deal=1, trick=2, player=3)
    assert script.state["turn"] == 4
    assert script.cards(2, 3, 9).scores() == [0, 22, 0, 15, 0]


def test_a_ruling_takes_the_trick_whatever_its_cards_turn_out_to_be():
    script = first_trick().do("award_trick", deal=1, trick=1, player=4)
    assert (script.news, script.state["turn"]) == ("Emil takes 22 by a ruling.", 4)
    assert script.do("amend", target="a3", value=12).scores() == [0, 0, 0, 0, 28]


@pytest.mark.parametrize("kind", ["set_leader", "award_trick"])
@pytest.mark.parametrize(
    ("deal", "trick", "player", "cause"),
    [
        (2, 1, 2, "Deal 2 has not started"),
        (1, 3, 2, "Trick 3 has not"),
        (1, 1, 0, "Ada holds no cards"),
    ],
)
def test_a_correction_needs_a_trick_and_a_player_in_it(kind, deal, trick, player, cause):
    with refused(cause):
        first_trick().do(kind, deal=deal, trick=trick, player=player)


def test_an_unfinished_trick_is_not_awarded():
    with refused("Nobody has taken"):
        started().cards(5).do("award_trick", deal=1, trick=1, player=1)


def test_a_card_out_of_turn_counts_for_its_player_in_the_order_played():
    script = started().do("card", value=12, player=3)
    assert [script.state["turn"], script.cards(12).state["turn"]] == [1, 2]
    assert script.cards(2, 3).scores() == [0, 0, 0, 29, 0]


def test_overtime_before_a_card_out_of_turn_is_that_of_the_player_on_turn():
    assert started().do("card", value=1, player=3, after=17_000).scores() == [0, 2, 0, 0, 0]


@pytest.mark.parametrize(("player", "cause"), [(1, "Ben has played"), (0, "Ada holds no cards")])
def test_each_hand_gives_one_card_to_a_trick(player, cause):
    with refused(cause):
        started().cards(5).do("card", value=6, player=player)


def test_a_fifth_7_is_accepted_with_a_warning_that_names_each_trick_once():
    script = started().cards(7, 7, 7, 2, 3, 4, 5, 6, 7)
    assert script.state["warnings"] == []
    assert script.cards(7).state["warnings"] == ["A fifth 7. Tricks 1 and 3 hold 5 of them."]
    assert script.do("amend", target="a2", value=8).state["warnings"] == []


def test_an_adjustment_is_a_part_of_its_own_whichever_way_penalties_count():
    script = Script(penalties="subtract").do("adjust", player=2, points="6,5", note="Stake")
    assert script.scores("adjustments") == script.scores() == [0, 0, 6.5, 0, 0]
    assert script.news == "6.5 for Cem: Stake"
    assert script.do("waive", target="a1").scores() == NOTHING


def test_an_adjustment_needs_points_but_no_note():
    assert Script().do("adjust", player=2, points=-3, note="").news == "−3 for Cem: Adjustment"
    with refused("changes nothing"):
        Script().do("adjust", player=2, points=0)
