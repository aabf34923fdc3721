import codecs
import json

import pytest

from companion.core.record import MAX_ACTIONS, parse_record
from companion.core.refusals import Malformed, TooLarge
from companion.games import GAMES
from tests.support.records import Script, replay
from tests.support.refusals import refused

PLAYERS = ["Åse", "Zoë", "Jürgen", "Dora", "Emil"]
RECORD = Script(players=PLAYERS).do("start_deal").cards(7).record


@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        (b"", "utf-8"),
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
    ],
)
def test_a_record_opens_however_notepad_saved_it(mark, encoding):
    text = json.dumps(RECORD, indent=2, ensure_ascii=False).replace("\n", "\r\n") + "\r\n"
    record = parse_record(mark + text.encode(encoding), GAMES)
    assert list(record.setup.players) == PLAYERS
    assert [action.as_json() for action in record.actions] == RECORD["actions"]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": 2}, "format 2. Update Companion"),
        ({"format": "1"}, "format: Expected a whole number"),
        ({"game": "chess"}, "game: Expected one of olmen, velg-regler"),
        ({"players": PLAYERS[:3]}, "players: Expected 4 to 7 entries"),
        ({"options": {"jokers": 2}}, 'options: "jokers" is not known'),
        ({"options": {"deals": 0}}, "options.deals: Expected a whole number"),
        ({"actions": {}}, "actions: Expected a list"),
        ({"key": "x"}, '"key" is not known'),
    ],
)
def test_a_bad_set_up_is_refused_with_its_cause(change, cause):
    with refused(cause, Malformed):
        replay(RECORD | change)


@pytest.mark.parametrize(
    ("action", "cause"),
    [
        ({"id": "x", "t": 9000, "type": "card", "value": 13}, 'Action "x": value: Expected'),
        ({"id": "x", "t": 9000, "type": "revers"}, 'Action "x": type: Expected one of'),
        ({"id": "x", "t": 9000, "type": "start_deal"}, 'Action "x": The deal has started'),
        ({"id": "x", "t": 0, "type": "pause"}, 'Action "x": t: This is earlier'),
        ({"id": "x", "type": "pause"}, 'Action "x": t: This is missing'),
        ({"id": "a1", "t": 9000, "type": "pause"}, 'Action "a1": Another action has the id'),
        ({"t": 9000, "type": "pause"}, "Action 3: id: This is missing"),
        ("pause", "Action 3: Expected an object"),
    ],
)
def test_a_bad_action_is_named_with_its_cause(action, cause):
    with refused(cause, Malformed):
        replay(RECORD | {"actions": [*RECORD["actions"], action]})


def test_too_many_actions_are_refused_before_any_is_read():
    with refused("at most", TooLarge):
        replay(RECORD | {"actions": [None] * (MAX_ACTIONS + 1)})
