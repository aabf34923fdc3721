from dataclasses import replace

import pytest

from companion.core import log
from companion.core.refusals import Conflict, Malformed, TooLarge
from tests.games.random_play import TABLES, random_play
from tests.support.records import Script, shuffled_deck, velg
from tests.support.refusals import refused

NO_LEFTOVERS = [0] * 5


def started():
    return Script().do("start_deal")


def clocks(script, later=0):
    """Paused or not, and the deal's and the card's reading, `later` after the last tap."""
    position = script.log.position
    clock, t = position.state.clock, position.t + later
    return clock.paused, clock.elapsed(t), clock.card_elapsed(t)


def test_the_same_action_is_known_again_whatever_its_time():
    script = started().cards(7)
    card = script.log.position.latest.action
    assert script.log.holds(replace(card, t=99_000))
    assert not script.log.holds(replace(card, fields={"value": 8}))
    assert not script.log.holds(replace(card, id="another"))


def test_an_id_is_used_once():
    with refused('the id "a1"', Conflict):
        started().do("pause", id="a1")


def test_time_may_stand_still_but_not_go_back():
    script = started().do("card", value=7, after=0).do("card", value=7, after=0)
    assert script.state["turn"] == 3
    with refused("earlier than the action before", Malformed):
        script.do("card", value=7, after=-1)


def test_a_full_table_takes_no_more(monkeypatch):
    monkeypatch.setattr(log, "MAX_ACTIONS", 2)
    script = started().cards(7)
    with refused("at most", TooLarge):
        script.cards(7)


def test_undo_stays_in_the_log_and_says_what_it_took_back():
    script = started().cards(7).do("undo")
    assert (script.state["seq"], script.state["turn"]) == (3, 1)
    assert script.news == "Undone: Ben played the 7"


def test_undo_goes_back_across_the_end_of_a_deal_to_the_start_and_no_further():
    script, turns = Script(), []
    for kind, fields in [("start_deal", {})] + [("card", {"value": v}) for v in shuffled_deck(1)]:
        turns.append((script.state["trick"], script.state["turn"], script.scores()))
        script.do(kind, **fields)
    for before in reversed(turns):
        state = script.do("undo").state
        assert (state["trick"], state["turn"], script.scores()) == before
    with refused("nothing to undo"):
        script.do("undo")


def test_undo_goes_back_across_the_end_of_a_game():
    script = velg().do("rule", rule="red").do("lose", player=1).do("next_game")
    assert script.do("undo").do("undo").state == velg().do("rule", rule="red").state | {"seq": 5}


def test_undo_with_a_target_takes_back_that_action_or_nothing():
    script = started().cards(7, 8)
    with refused("no longer the latest", Conflict):
        script.do("undo", target="a2")
    assert script.do("undo", target="a3").do("undo", target="a2").state["turn"] == 1
    with refused("no longer the latest", Conflict):
        Script().do("undo", target="a1")


@pytest.mark.parametrize(
    ("kind", "fields"),
    [("card", {"value": 7}), ("end_deal", {"leftovers": NO_LEFTOVERS}), ("redeal", {})],
)
def test_undoing_a_tap_that_stopped_the_cards_time_holds_the_clocks_at_that_tap(kind, fields):
    script = started().cards(3).do(kind, after=17_000, **fields).do("undo", after=9000)
    assert clocks(script, later=30_000) == (True, 18_000, 17_000)
    assert script.scores("penalties") == [0] * 5


def test_undoing_the_last_card_of_a_deal_holds_the_clocks():
    assert clocks(Script().deal().do("undo", after=60_000)) == (True, 48_000, 1000)


def test_undoing_resume_holds_the_clocks_where_they_were():
    script = started().do("pause", after=4000).do("resume", after=9000).do("undo", after=9000)
    assert clocks(script, later=5000) == (True, 4000, 4000)


def test_undoing_pause_starts_the_clocks_again_now():
    script = started().do("pause", after=4000).do("undo", after=90_000)
    assert clocks(script, later=2000) == (False, 6000, 6000)


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("penalty", {"player": 1, "reason": "other"}),
        ("waive", {"target": "a2"}),
        ("appeal", {"target": "a2", "against": [1, 2, 3, 4]}),
        ("amend", {"target": "a3", "value": 12}),
    ],
)
def test_undoing_anything_else_leaves_the_clocks_as_they_are(kind, fields):
    def after_the_tap():
        return started().do("card", value=3, after=16_000).cards(4, 5, 6).do(kind, **fields)

    assert clocks(after_the_tap().do("undo")) == (False, 21_000, 2000)
    held = after_the_tap().cards(7).do("undo")
    assert clocks(held.do("undo"), later=9000) == (True, 21_000, 2000)


def test_undoing_the_start_of_a_deal_puts_the_clocks_away():
    script = started().do("undo")
    assert (script.state["phase"], script.log.position.state.clock) == ("dealing", None)


def test_a_control_is_allowed_exactly_when_its_action_is():
    assert Script().log.position.allows("start_deal")
    assert not started().log.position.allows("start_deal")


@pytest.mark.parametrize("table", TABLES, ids=lambda table: table.game)
def test_the_history_retraces_every_step_from_the_checkpoints(table):
    taken = []
    for script in random_play(table, seed=1, taps=200):
        taken.append(script.log.position.latest)
    assert list(script.log.history(None, 500)) == taken
    assert list(script.log.history(150, 30)) == taken[120:150]


def test_undo_and_the_history_replay_only_from_the_nearest_checkpoint(monkeypatch):
    script = Script(deals=9)
    for seed in range(8):
        script.deal(seed)
    played, take = [], log.steps.take
    monkeypatch.setattr(log.steps, "take", lambda *given: played.append(1) or take(*given))
    for _undo in range(6):
        script.do("undo")
    list(script.log.history(None, 10))
    assert 0 < len(played) <= (6 + 1) * log.CHECKPOINT_EVERY < script.state["seq"]
