"""`companion replay`."""

import json

import pytest
from click.testing import CliRunner

from companion.cli import main
from companion.core.record import MAX_RECORD_BYTES
from tests.support.records import EXAMPLES, NAMES, Script, as_plain_state, example, replay

EVENING = EXAMPLES / "olmen-whole-evening.json"
EARLY_CARD = {**Script().record, "actions": [{"id": "early", "t": 0, "type": "card", "value": 7}]}


def run(*arguments, charset="utf-8"):
    runner = CliRunner(charset)
    return runner.invoke(main, ["replay", *map(str, arguments)], catch_exceptions=False)


def state_of(name):
    return as_plain_state(replay(example(name)).position)


def test_it_prints_the_score_sheet():
    result, state = run(EVENING), state_of(EVENING.stem)
    lines = [line.split() for line in result.stdout.splitlines()]
    assert result.exit_code == 0
    assert ["Olmen", *NAMES] in lines
    assert ["Total", *(str(score["total"]) for score in state["scores"])] in lines
    assert f"{NAMES[state['third'][0]]} is third and loses." in result.stdout


def test_json_is_one_line_a_file_in_the_order_given():
    names = ["velg-authors-example", "olmen-horn", "velg-authors-example"]
    result = run(*(EXAMPLES / f"{name}.json" for name in names), "--json")
    assert list(map(json.loads, result.stdout.splitlines())) == list(map(state_of, names))


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (json.dumps(EARLY_CARD), 'Action "early": The deal has not started'),
        (json.dumps({**EARLY_CARD, "format": 2}), "Update Companion"),
        (json.dumps({**EARLY_CARD, "game": "\x1b[2J\n"}), "game"),
        ('{"format": 1,\n  oops', "line 2"),
        ("", "be empty"),
        (" " * (MAX_RECORD_BYTES + 1), "limit"),
        (None, "No such file"),
    ],
    ids=["illegal", "newer", "escapes", "broken", "empty", "huge", "missing"],
)
def test_a_bad_file_gets_one_line_and_the_others_are_still_replayed(tmp_path, content, reason):
    bad = tmp_path / "bad.json"
    if content is not None:
        bad.write_text(content)
    result = run("--json", bad, EVENING)
    [line] = result.stderr.splitlines()
    assert (result.exit_code, json.loads(result.stdout)["phase"]) == (1, "finished")
    assert line.startswith(f"{bad}: ") and reason in line and line.isprintable()


def test_a_console_that_lacks_a_names_letters_shows_the_rest(tmp_path):
    path = tmp_path / "record.json"
    path.write_text(json.dumps(Script(players=["Åse 🎲", *NAMES[1:]]).record), encoding="utf-16")
    assert "Åse ?" in run(path, charset="cp1252").stdout
    assert json.loads(run(path, "--json", charset="cp1252").stdout)["players"][0] == "Åse 🎲"
