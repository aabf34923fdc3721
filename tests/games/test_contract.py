"""What the rules of every game promise, shown on seeded random play."""

import json
from dataclasses import replace

import pytest

from companion.core.record import read_setup
from companion.drawing.language import NAMES, language
from companion.games import GAMES
from tests.games.random_play import EVERY_SIZE, open_table, random_play, random_script
from tests.support.records import replay

SEEDS = range(4)
TAPS = 150
every_table = pytest.mark.parametrize("table", EVERY_SIZE, ids=lambda table: table.game)
every_seed = pytest.mark.parametrize("seed", SEEDS)


def without_readings(state):
    """Undo may hold the clocks, but never takes them away or makes new ones."""
    return replace(state, clock=None), state.clock is None


@pytest.mark.parametrize("game", GAMES)
def test_random_play_makes_every_move_of_the_game(game):
    scripts = [
        random_script(table, seed, TAPS)
        for table in EVERY_SIZE
        if table.game == game
        for seed in SEEDS
    ]
    made = {action["type"] for script in scripts for action in script.record["actions"]}
    assert made == {*scripts[0].log.position.setup.moves, "undo"}


@every_table
@every_seed
def test_replaying_the_exported_record_gives_the_live_state(table, seed):
    for script in random_play(table, seed, TAPS):
        live, record = script.log.position, script.log.record
        if live.seq % 30 == 0:
            actions = [action.as_json() for action in record.actions]
            assert replay(record.setup.as_json() | {"actions": actions}).position == live


@every_table
@every_seed
def test_undo_restores_each_earlier_state_back_to_the_first(table, seed):
    states = [open_table(table).log.position.state]
    for script in random_play(table, seed, TAPS):
        if script.record["actions"][-1]["type"] == "undo":
            states.pop()
        else:
            states.append(script.log.position.state)
    for earlier in reversed(states[:-1]):
        assert without_readings(script.do("undo").log.position.state) == without_readings(earlier)
    assert script.log.position.undoable is None


@every_table
@pytest.mark.parametrize("code", NAMES)
def test_every_outcome_and_sheet_can_be_said(table, code):
    say = language(code).say
    for script in random_play(table, 0, TAPS):
        position = script.log.position
        outcome, sheet = position.latest.outcome, position.setup.game.sheet(position.state)
        rows = [row for section in sheet.sections for row in section.rows]
        remarks = [remark for section in sheet.sections for remark in section.remarks]
        calls = [call.text for call in outcome.calls]
        for text in (outcome.deed, *calls, *remarks, *(row.label for row in rows)):
            assert say(text) and "None" not in say(text)
        assert {len(row.values) for row in rows} == {len(position.state.names)}


@every_table
def test_the_options_offered_for_playing_again_open_a_table(table):
    position = random_script(table, 0, TAPS).log.position
    offered = json.loads(json.dumps(position.setup.game.next_options(position.state)))
    players = list(position.state.names)[: len(offered.get("carried", range(table.seats)))]
    setup = {"game": table.game, "players": players, "options": offered}
    assert json.loads(json.dumps(read_setup(setup, GAMES).options)) == offered
