"""The end of an evening (V11)."""

import pytest

from companion.drawing.language import ENGLISH
from companion.games.velg_regler import GAME
from tests.support.records import velg
from tests.support.refusals import refused
from tests.support.velg_scenes import after_losses


def verdict(script):
    return ENGLISH.say(GAME.story(script.log.position.state).verdict)


@pytest.mark.parametrize(
    ("losers", "said"),
    [((0, 1, 0), "Ada loses the evening"), ((2, 0), "Ada and Cem lose the evening")],
)
def test_whoever_lost_most_loses_the_evening(losers, said):
    script = after_losses(velg(), *losers).do("end_evening")
    assert (script.state["phase"], script.state["turn"], verdict(script)) == (
        "finished",
        None,
        said,
    )


def test_with_no_loss_nobody_loses_it_and_the_sheet_still_has_the_game():
    script = velg().do("unknown_card").do("all_played").do("end_evening")
    assert verdict(script) == "Nobody loses the evening"
    [games] = GAME.sheet(script.log.position.state).rounds
    assert [row.values for row in games.rows] == [(0, 0, 0)]


def test_it_ends_only_between_games_and_after_one():
    with refused("No game has been played yet"):
        velg().do("end_evening")
    with refused("Game 2 is not over"):
        after_losses(velg(), 0).do("rule", rule="red").do("end_evening")


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("next_game", {}),
        ("rule", {"rule": "red"}),
        ("lose", {"player": 1}),
        ("join", {"name": "Dora"}),
        ("end_evening", {}),
    ],
)
def test_play_is_refused_until_the_end_is_undone(kind, fields):
    script = after_losses(velg(), 0).do("end_evening")
    with refused("The evening is over"):
        script.do(kind, **fields)
    assert script.do("undo").state["phase"] == "playing"
    script.do(kind, **fields)


def test_a_loss_that_is_put_right_afterwards_changes_the_loser():
    script = velg().do("lose", player=0).do("end_evening").do("move_loss", game=1, player=0, to=1)
    assert (script.state["phase"], verdict(script)) == ("finished", "Ben loses the evening")
