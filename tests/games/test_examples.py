import pytest

from companion.core.log import Log
from companion.core.record import parse_record
from companion.games import GAMES
from tests.support.records import EXAMPLES, as_plain_state, example, replay, with_nothing_missed

EXPECTED = example("expected")


@pytest.mark.parametrize("name", sorted(path.stem for path in EXAMPLES.glob("*-*.json")))
def test_an_example_gives_its_expected_state(name):
    state, expected = as_plain_state(replay(example(name)).position), EXPECTED[f"{name}.json"]
    assert {key: state[key] for key in expected} == with_nothing_missed(expected)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_practice_table_is_in_play(game):
    state = as_plain_state(Log.replay(parse_record(game.practice.read_bytes(), GAMES)).position)
    assert (state["game"], state["phase"]) == (game.id, "playing")
