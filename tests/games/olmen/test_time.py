import pytest

from companion.core.refusals import Malformed
from tests.games.olmen.openings import NOTHING, shown, started
from tests.support.records import Script
from tests.support.refusals import refused

LEFTOVERS = [0, 70, 71, 74, 76]  # 312 with a first trick of 21


@pytest.mark.parametrize(
    ("ms", "points"), [(0, 0), (15_000, 0), (15_999, 0), (16_000, 1), (16_999, 1), (20_400, 5)]
)
def test_o12_each_full_second_over_costs_a_point(ms, points):
    assert started().do("card", value=7, after=ms).scores("penalties") == [0, points, 0, 0, 0]


def test_o12_the_limit_is_a_house_rule():
    script = started(card_seconds=5).do("card", value=7, after=7000)
    assert script.news == "Ben: 2 seconds over."


def test_o12_time_runs_from_the_card_before_and_is_booked_with_the_card():
    script = Script().do("start_deal", after=99_000).cards(2, 3, 12, 4)
    script.do("penalty", player=0, reason="other", after=17_000)
    assert script.scores("penalties") == [1, 0, 0, 0, 0]
    assert script.cards(5).scores("penalties") == [1, 0, 0, 3, 0]


def test_o13_the_deal_lasts_15_minutes():
    assert started().do("card", value=7, after=10**7).scores("penalties")[1] == 15 * 60 - 15


def test_o13_cards_already_down_are_entered_after_the_horn_at_no_further_cost():
    script = started(deal_minutes=1).do("card", value=2, after=90_000)
    assert shown(script, "phase", "paused") == ("playing", False)
    for value in (12, 3, 4):
        script.do("card", value=value, after=30_000)
    assert (script.scores("tricks")[2], script.scores("penalties")) == (21, [0, 45, 0, 0, 0])


def test_o13_a_pause_after_the_horn_does_not_restart_the_clocks():
    script = started(deal_minutes=1).do("pause", after=70_000).do("resume")
    assert script.do("card", value=2, after=30_000).scores("penalties")[1] == 45


@pytest.mark.parametrize(("ms", "points"), [(15_999, 0), (20_000, 5), (500_000, 44)])
def test_o13_the_player_on_turn_pays_up_to_the_end_or_the_horn(ms, points):
    script = started(deal_minutes=1).cards(7).do("end_deal", leftovers=NOTHING, after=ms)
    assert script.scores("penalties") == [0, 0, points, 0, 0]
    if points:
        assert script.do("waive", target="a3").scores() == NOTHING


@pytest.mark.parametrize(("options", "sign"), [({}, -1), ({"leftovers": "add"}, 1)])
def test_o13_leftovers_are_debited_and_an_unfinished_trick_goes_back(options, sign):
    script = started(**options).cards(12, 2, 3, 4, 5, 6).do("end_deal", leftovers=LEFTOVERS)
    assert script.scores("tricks") == [0, 21, 0, 0, 0]
    assert script.scores("leftovers") == [sign * each for each in LEFTOVERS]
    assert script.state["warnings"] == []


def test_a_deal_that_does_not_come_to_312_is_accepted_with_a_warning():
    script = started().do("end_deal", leftovers=LEFTOVERS)
    assert shown(script, "deal", "warnings") == (2, ["Deal 1 comes to 291, not 312."])


@pytest.mark.parametrize("leftovers", [[0, 1, 2, 3], [0, -1, 0, 0, 0], [0, 0.5, 0, 0, 0]])
def test_leftovers_are_five_sums_of_cards(leftovers):
    with refused("leftovers", Malformed):
        started().do("end_deal", leftovers=leftovers)


def test_the_referee_has_no_leftovers():
    with refused("Ada holds no cards"):
        started().do("end_deal", leftovers=[9, 0, 0, 0, 0])


def test_o14_a_pause_stops_the_cards_clock_and_the_deals():
    script = started(deal_minutes=1).do("pause", after=10_000).do("resume", after=600_000)
    assert script.do("card", value=7, after=7000).scores("penalties")[1] == 2


def test_o14_a_card_ends_a_pause():
    script = started().do("pause")
    assert script.state["paused"] is True
    script.do("card", value=7, after=600_000)
    assert script.state["paused"] is False
    assert script.do("card", value=7, after=16_000).scores("penalties") == [0, 0, 1, 0, 0]


def test_without_a_stopwatch_nobody_is_late_until_it_is_switched_on():
    script = Script(card_seconds=0).do("start_deal").do("card", value=5, after=200_000)
    script.do("end_deal", leftovers=[0] * 5, after=90_000)
    assert script.scores("penalties") == [0] * 5
    script.do("time_limits", card_seconds=15, deal_minutes=15).do("start_deal")
    assert script.do("card", value=5, after=18_000).scores("penalties") == [0, 0, 3, 0, 0]


@pytest.mark.parametrize(("timed", "points"), [({}, 0), ({"timed": True}, 8)])
def test_a_trick_given_early_books_overtime_only_if_the_pad_showed_it(timed, points):
    script = Script().do("start_deal").do("trick_winner", player=2, after=23_000, away=0, **timed)
    assert script.scores("penalties") == [0, points, 0, 0, 0]
