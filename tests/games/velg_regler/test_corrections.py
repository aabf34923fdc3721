"""A wrong rule, a wrong turn, a wrong loser and a misdeal."""

import pytest

from companion.drawing.language import ENGLISH
from companion.games.velg_regler import GAME
from tests.games.velg_regler.plays import in_force, play
from tests.support.records import velg
from tests.support.refusals import refused
from tests.support.velg_scenes import after_losses, with_rules


def rules(script):
    return script.state["rules"], script.state["revers_used"]


def test_a_wrong_pair_is_taken_out_and_all_since_stays():
    script = in_force("hearts", "higher", "revers", "even").do("remove_rule", rule="diamonds")
    assert rules(script) == (["even", "lower"], True)
    assert rules(script.do("rule", rule="hearts")) == (["hearts", "even", "lower"], True)


def test_a_wrong_revers_turns_back_only_what_it_turned():
    script = in_force("red", "revers", "even").do("remove_rule", rule="revers")
    assert rules(script) == (["red", "even"], False)
    assert rules(script.do("revers")) == (["black", "odd"], True)


@pytest.mark.parametrize(
    ("wrong", "right"), [("black", ["spades", "even"]), ("even", ["red", "clubs"])]
)
def test_the_rule_put_in_instead_is_as_old_as_the_wrong_one(wrong, right):
    script = in_force("red", "revers", "even").do("remove_rule", rule=wrong, instead="clubs")
    assert rules(script.do("remove_rule", rule="revers")) == (right, False)


def test_a_correction_is_no_card():
    script = play(velg(), "5C 7D+higher").do("remove_rule", rule="higher", instead="red")
    assert [script.state[name] for name in ("rules", "turn", "top")] == [["red"], 2, "7D"]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"rule": "black"}, "not in force"),
        ({"rule": "revers"}, "has not been played"),
        ({"rule": "red", "instead": "lower"}, "pair is taken"),
    ],
)
def test_a_removal_is_refused_with_the_reason(fields, cause):
    with refused(cause):
        in_force("red", "higher").do("remove_rule", **fields)


def test_whoever_is_given_the_turn_starts_with_their_full_time():
    script = velg(card_seconds=10).do("unknown_card").do("set_turn", player=0, after=30_000)
    assert script.do("unknown_card", after=12_000).state["penalties"] == [2, 0, 0]


def test_the_turn_before_the_first_card_is_the_opening():
    script = velg().do("set_turn", player=2)
    assert script.do("lose", player=1).do("next_game").state["turn"] == 0


def test_the_turn_goes_only_to_someone_in_play():
    with refused("Ben is out already"):
        velg(ending="last-standing").do("lose", player=1).do("set_turn", player=1)


@pytest.mark.parametrize("ending", ["first-loser", "last-standing"])
def test_a_misdeal_leaves_no_loss_and_the_same_player_opens(ending):
    script = velg(ending=ending).do("lose", player=0).do("next_game")
    before = script.state
    play(script, "5C 7D+higher").do("lose", player=2).do("misdeal")
    assert script.state == before | {"seq": 6}
    with refused("Nothing has been entered"):
        script.do("misdeal")


def test_next_game_in_mid_game_keeps_the_losses_of_those_who_dropped_out():
    script = velg(ending="last-standing").do("lose", player=1).do("next_game")
    assert script.state["losses"] == [0, 1, 0]


def test_a_late_next_game_does_not_wipe_the_game_that_has_begun():
    script = velg().do("lose", player=1).do("next_game", if_over=True).do("rule", rule="red")
    with refused("Game 2 is not over"):
        script.do("next_game", if_over=True)


def test_a_loss_is_moved_in_an_earlier_game_and_all_since_stays():
    script = with_rules(after_losses(velg(), 1, 2), "red").do("move_loss", game=1, player=1, to=0)
    assert [script.state[name] for name in ("losses", "game_number", "rules")] == [
        [1, 0, 1],
        3,
        ["red"],
    ]
    assert script.do("undo").state["losses"] == [0, 1, 1]


def test_a_loss_is_struck_out_and_the_game_still_counts_as_played():
    script = after_losses(velg(), 1).do("lose", player=2).do("strike_loss", game=2, player=2)
    assert (script.state["losses"], script.state["phase"]) == ([0, 1, 0], "over")
    script.do("next_game").do("strike_loss", game=1, player=1)
    assert script.state["losses"] == [0, 0, 0]
    assert [game.number for game in script.log.position.state.results] == [1, 2]


@pytest.mark.parametrize(
    ("game", "player", "to", "saying"),
    [
        (1, 0, 1, "no loss in game 1"),
        (1, 1, 2, "Cem has lost game 1 already"),
        (1, 1, 3, "Dora did not play in game 1"),
        (9, 0, 1, "no loss in game 9"),
    ],
)
def test_a_loss_moves_only_within_its_game(game, player, to, saying):
    script = after_losses(velg(ending="last-standing").do("lose", player=1), 2)
    script.do("join", name="Dora").do("lose", player=0)
    with refused(saying):
        script.do("move_loss", game=game, player=player, to=to)


def test_a_wrong_drop_out_is_put_right_while_the_game_goes_on():
    script = play(velg(ending="last-standing", judged=True), "5C").do("lose", player=0)
    script.do("move_loss", game=1, player=0, to=1)
    assert [script.state[name] for name in ("phase", "out", "turn")] == ["playing", [1], 2]
    script.do("strike_loss", game=1, player=1)
    assert [script.state[name] for name in ("out", "losses", "top")] == [[], [0, 0, 0], "5C"]


def test_an_opener_who_did_not_drop_out_after_all_still_opens():
    script = velg(ending="last-standing").do("lose", player=0).do("strike_loss", game=1, player=0)
    assert script.state["turn"] == 0


def test_the_story_tells_the_rules_as_they_came_in_and_follows_their_corrections():
    def told():
        game = GAME.story(script.do("lose", player=1).log.position.state).rounds[0]
        script.do("undo")
        return " ".join(map(ENGLISH.say, (*game.course, game.ending)))

    script = in_force("higher", "hearts", "revers", "odd")
    assert told().startswith("Higher Hearts Revers Odd Ben")
    script.do("remove_rule", rule="diamonds", instead="black").do("correct_rule", rule="higher")
    assert told().startswith("Lower Red Revers Odd Ben")
    script.do("remove_rule", rule="revers").do("remove_rule", rule="red")
    assert told().startswith("Lower Odd Ben")


def test_a_loss_is_added_only_to_a_game_that_is_over_and_only_once():
    script = velg().do("unknown_card")
    assert not script.log.position.allows("add_loss", game=1, player=0)
    script.do("all_played").do("add_loss", game=1, player=0).do("next_game")
    assert script.do("add_loss", game=1, player=2).state["losses"] == [1, 0, 1]
    assert not script.log.position.allows("add_loss", game=1, player=2)
