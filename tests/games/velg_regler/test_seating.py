"""People join, sit out, return and change places between games."""

import pytest

from companion.core.refusals import Malformed
from tests.games.velg_regler.plays import play
from tests.support.records import velg
from tests.support.refusals import refused

EIGHT = [f"Player {seat}" for seat in range(8)]


def credits(script):
    return {each.name: (each.played, each.losses) for each in script.log.position.state.credits()}


def test_a_latecomer_joins_and_everyone_keeps_their_losses():
    script = velg().do("lose", player=1).do("join", name="Dora")
    assert (script.state["phase"], script.state["losses"]) == ("over", [0, 1, 0, 0])
    state = script.do("next_game").do("lose", player=3).state
    assert (state["players"][3], state["losses"]) == ("Dora", [0, 1, 0, 1])
    assert credits(script) == {"Ada": (2, 0), "Ben": (2, 1), "Cem": (2, 0), "Dora": (1, 1)}


def test_a_game_that_has_not_begun_is_dealt_to_the_new_table():
    script = velg(EIGHT[:5]).do("join", name="Frida")
    assert script.state["hands"] == [8] * 6
    state = script.do("sit_out", player=0).state
    assert (state["hands"], state["turn"]) == ([0, 10, 10, 10, 10, 10], 1)


def test_whoever_sits_out_is_passed_over_and_returns_to_their_place():
    script = velg().do("lose", player=1).do("sit_out", player=1).do("next_game")
    assert (script.state["seated"], script.state["turn"]) == ([0, 2], 2)
    assert play(script, "5C 7D+higher").state["turn"] == 2
    with refused("Ben is sitting out"):
        script.do("lose", player=1)
    script.do("lose", player=0).do("come_back", player=1).do("next_game")
    assert (script.state["seated"], script.state["losses"]) == ([0, 1, 2], [1, 1, 0])
    assert credits(script) == {"Ada": (2, 1), "Ben": (1, 1), "Cem": (2, 0)}


def test_the_last_one_standing_is_among_those_who_play():
    script = velg(ending="last-standing").do("sit_out", player=2).do("lose", player=0)
    assert script.state["phase"] == "over"


def test_changing_places_changes_the_order_of_play_and_no_seat_number():
    script = velg().do("lose", player=2).do("swap_seats", players=[1, 2]).do("next_game")
    assert [script.state[name] for name in ("players", "seated", "losses", "turn")] == [
        ["Ada", "Ben", "Cem"],
        [0, 2, 1],
        [0, 0, 1],
        2,
    ]
    assert play(script, "5C").state["turn"] == 1


def test_the_card_clock_changes_between_games():
    script = velg().do("lose", player=0).do("time_limits", card_seconds=5).do("next_game")
    script.do("unknown_card").do("unknown_card", after=7000)
    assert script.state["penalties"] == [0, 0, 2]
    script.do("misdeal").do("time_limits", card_seconds=0).do("unknown_card")
    assert script.log.position.state.clock is None


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("join", {"name": "Dora"}),
        ("sit_out", {"player": 0}),
        ("come_back", {"player": 2}),
        ("swap_seats", {"players": [0, 1]}),
        ("time_limits", {"card_seconds": 5}),
    ],
)
def test_none_of_it_happens_in_mid_game(kind, fields):
    with refused("between games"):
        velg().do("sit_out", player=2).do("rule", rule="red").do(kind, **fields)


def test_two_to_eight_play_and_a_table_holds_twelve():
    with refused("needs two players"):
        velg().do("sit_out", player=0).do("sit_out", player=1)
    script = velg(EIGHT)
    with refused("At most 8 can play"):
        script.do("join", name="Ida")
    for seat in range(4):
        script.do("sit_out", player=seat).do("join", name=f"Guest {seat}")
    with refused("At most 8 can play"):
        script.do("come_back", player=0)
    with refused("at most 12 people"):
        script.do("sit_out", player=11).do("join", name="Ida")


def test_a_name_is_not_taken_twice():
    with refused("Two players are called", Malformed):
        velg().do("sit_out", player=1).do("join", name=" ben ")


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("penalty", {"player": 3, "reason": "other"}),
        ("rename", {"player": 3, "name": "Dora K"}),
        ("lose", {"player": 3}),
        ("swap_seats", {"players": [0, 3]}),
    ],
)
def test_a_seat_exists_once_somebody_has_joined_on_it(kind, fields):
    script = velg()
    with refused("from 0 to 2, not 3", Malformed):
        script.do(kind, **fields)
    assert script.do("join", name="Dora").do(kind, **fields).state["seq"] == 2


def test_only_games_with_a_result_count_as_played():
    script = velg().do("next_game").do("rule", rule="red")
    assert credits(script) == {}
    assert credits(script.do("all_played")) == {"Ada": (1, 0), "Ben": (1, 0), "Cem": (1, 0)}


def test_whoever_is_out_of_an_unfinished_game_has_played_it():
    script = velg(ending="last-standing").do("lose", player=0)
    assert credits(script) == {"Ada": (1, 1)}
    assert credits(script.do("lose", player=1)) == {"Ada": (1, 1), "Ben": (1, 1), "Cem": (1, 0)}
