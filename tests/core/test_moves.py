"""The moves that every game has."""

import pytest

from companion.core.refusals import Malformed
from tests.support.records import Script, velg
from tests.support.refusals import refused


def started(**options):
    return Script(**options).do("start_deal")


@pytest.mark.parametrize("table", [Script, velg])
def test_a_renamed_player_keeps_the_seat(table):
    script = table().do("rename", player=1, name=" Benno ")
    assert script.state["players"][:3] == ["Ada", "Benno", "Cem"]
    assert script.news == "Ben is now Benno"


def test_a_player_may_respell_their_own_name_but_not_take_anothers():
    assert Script().do("rename", player=1, name="BEN").state["players"][1] == "BEN"
    with refused("name: Two players are called ada", Malformed):
        Script().do("rename", player=1, name="ada")


def test_pause_and_resume_are_refused_if_already_so():
    with refused("running already"):
        started().do("resume")
    with refused("paused already"):
        started().do("pause").do("pause")


@pytest.mark.parametrize("kind", ["pause", "resume", "cancel_time"])
def test_there_is_no_clock_before_a_deal(kind):
    with refused("No clock"):
        Script().do(kind)


def test_a_forgotten_pause_is_cancelled_before_the_card():
    script = started().do("cancel_time", after=300_000).do("card", value=7, after=16_000)
    assert script.scores("penalties") == [0, 1, 0, 0, 0]


def test_a_forgotten_pause_is_cancelled_after_the_card_even_past_the_horn():
    script = started(deal_minutes=1).do("card", value=7, after=300_000)
    script.do("cancel_time", target="a2").do("card", value=7, after=18_000)
    assert script.scores("penalties") == [0, 0, 3, 0, 0]


def test_overtime_cancelled_in_an_earlier_deal_leaves_this_deals_clock_alone():
    script = started().do("end_deal", leftovers=[0] * 5, after=99_000).do("start_deal").cards(7)
    clock = script.log.position.state.clock
    assert script.do("cancel_time", target="a2").scores("penalties") == [0] * 5
    assert script.log.position.state.clock == clock


def test_a_penalty_for_conduct_is_not_a_break():
    with refused("Only overtime"):
        started().do("penalty", player=1, reason="other").do("cancel_time", target="a2")


def test_a_penalty_moves_to_the_right_person():
    script = Script().do("penalty", player=1, reason="whining")
    assert script.do("move_penalty", target="a1", player=3).scores() == [0, 0, 0, 1, 0]
    assert script.news == "Whining about a broken alliance moved from Ben to Dora"
    with refused("Dora has these points already"):
        script.do("move_penalty", target="a1", player=3)


@pytest.mark.parametrize("target", ["a1", "a2", "a3", "a9"])
@pytest.mark.parametrize(("kind", "fields"), [("waive", {}), ("move_penalty", {"player": 2})])
def test_only_points_that_count_can_be_waived_or_moved(kind, fields, target):
    script = started().cards(7).do("penalty", player=1, reason="other").do("undo")
    with refused("booked no points that still count"):
        script.do(kind, target=target, **fields)


def test_nothing_is_waived_twice():
    script = Script().do("penalty", player=1, reason="other").do("waive", target="a1")
    with refused("struck out already"):
        script.do("waive", target="a1")
