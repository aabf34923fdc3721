"""Whose turn it is to deal, and who may appeal, at a table that changes."""

import cProfile
import random

import pytest

from companion.games.olmen import GAME
from tests.games.olmen.openings import SEVEN, ended, started, table_of
from tests.support.records import Script
from tests.support.refusals import refused


def dealer(script):
    evening = script.log.position.state
    return evening.name_of(evening.deal.dealer)


def play(script):
    return ended(script.do("start_deal"))


@pytest.mark.parametrize("size", range(4, 8))
@pytest.mark.parametrize("seed", range(5))
def test_nobody_deals_twice_before_everyone_has_once(size, seed):
    chance, script, dealers = random.Random(seed), table_of(size).do("add_deals"), []
    for _deal in range(2 * size):
        due = dealer(script)
        for _swap in range(chance.randrange(3)):
            script.do("swap_seats", players=chance.sample(range(size), 2), fair_turns=True)
        assert dealer(script.do("redeal")) == due
        dealers.append(due)
        play(script)
    assert sorted(dealers[:size]) == sorted(dealers[size:]) == SEVEN[:size]


def test_a_plain_swap_leaves_the_turn_with_the_seat_as_in_older_records():
    assert dealer(play(Script()).do("swap_seats", players=[0, 1])) == "Ada"


def test_the_table_names_the_next_referee_and_whoever_was_passed_over_still_gets_a_turn():
    script, dealers = play(Script()).do("next_referee", player=3), []
    assert (script.state["turn"], dealer(script.do("undo"))) == (4, "Ben")
    script.do("next_referee", player=3)
    while script.state["phase"] == "dealing":
        dealers.append(dealer(script))
        play(script)
    assert dealers == ["Dora", "Emil", "Ben", "Cem"]


def test_no_referee_is_named_in_play_or_out_of_a_duel():
    with refused("between deals"):
        started().cards(5).do("next_referee", player=2)
    with refused("would hold no cards"):
        Script().do("duel", player=1, opponent=2).do("next_referee", player=2)


def test_a_referee_who_has_left_is_on_the_ballot_after_a_swap():
    script = play(Script()).do("substitute", player=0, name="Frida")
    script.do("swap_seats", players=[0, 1], fair_turns=True)
    for _deal in range(4):
        play(script)
    evening = script.log.position.state
    candidates = evening.names_of(evening.candidates.values())
    assert sorted(candidates) == SEVEN[:5]


def test_an_appeal_lists_those_who_played_that_deal_and_not_a_substitute(api, browser):
    script = ended(started().do("penalty", player=2, reason="other"))
    assert GAME.contestable(script.log.position.state, "a2").voters == [1, 2, 3, 4]
    script.do("substitute", player=4, name="Frida")
    assert GAME.contestable(script.log.position.state, "a2") is None
    seat = api.open(script)
    sheet = browser.hold(seat).go(f"{seat.path}/panels/appeal?target=a2").text
    assert "Ben Cem Dora Emil" in sheet
    assert "Frida" not in sheet


def test_a_swap_is_no_more_work_in_the_200th_deal_than_in_the_third():
    def effort_of_a_swap(deals):
        script = table_of(7, deals=200)
        for _deal in range(deals):
            play(script.do("penalty", player=1, reason="other"))
        swap = {"players": [1, 2], "fair_turns": True, "fair_hands": True}
        assert script.do("swap_seats", **swap).scores()
        with cProfile.Profile() as profile:
            assert script.do("swap_seats", **swap).log.position.state.totals
        return sum(each.callcount for each in profile.getstats())

    assert effort_of_a_swap(199) <= effort_of_a_swap(2)


@pytest.mark.parametrize(("chosen", "restored"), [(30, 30), (0, 15)])
def test_the_stopwatch_comes_back_with_the_limit_that_the_table_had(chosen, restored):
    script = Script(card_seconds=chosen)
    for minutes in (15, 20):
        script.do("time_limits", card_seconds=0, deal_minutes=minutes)
        assert script.log.position.state.stopwatch_seconds == restored
