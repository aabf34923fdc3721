"""The words that scripts look up with `say` are the ones that the server gives with a board."""

import html
import inspect
import json
import re
from pathlib import Path

import pytest

from companion.games import GAMES
from tests.support.records import ROOT
from tests.support.scenes import open_scene, scenes_of

SCRIPTS = ROOT / "static" / "js"
LITERAL = r'"([^"\n]*)"'
WORDS = re.compile(r"""data-words=(["'])(.*?)\1""", re.DOTALL)
RANK = re.compile(r"\d+|[A-Z]")  # A card's letter is looked up by its rank.


def source_of(game):
    """The shared scripts and the game's own, without comments."""
    paths = [*SCRIPTS.glob("*.js"), *(SCRIPTS / "games" / game).rglob("*.js")]
    text = "\n".join(path.read_text(encoding="utf-8") for path in paths)
    return re.sub(r"/\*.*?\*/|(?:^|\s)//[^\n]*", "", text, flags=re.DOTALL)


def first_arguments(source):
    """Of each call of `say`, without what is nested in brackets or only compared."""
    for call in re.finditer(r"\bsay\(", source):
        depth, argument = 0, ""
        for letter in source[call.end() :]:
            if depth == 0 and letter in ",)":
                break
            depth += (letter in "([") - (letter in ")]")
            argument += letter * (depth == 0)
        yield re.sub(rf"[=!]==\s*{LITERAL}", "", argument)


def given_words(api, game):
    words = set()
    for script in scenes_of(game):
        table = open_scene(api, script)
        headers = {"Accept": "text/html", "Authorization": f"Bearer {table.key}"}
        page = api.client.get(table.path, headers=headers).text
        words.update(json.loads(html.unescape(WORDS.search(page)[2])))
    return words


def named_by_facts(game):
    """A script may look a word up by a fact, such as a rule's id or how a trick was taken."""
    views = Path(inspect.getfile(GAMES[game].board)).parents[1].rglob("*.py")
    source = "".join(path.read_text(encoding="utf-8") for path in views)
    names = set(re.findall(r'"(\w+)"(?!:)', source))
    for script in scenes_of(game):
        facts = GAMES[game].board(script.log.position.state).facts
        names.update(re.findall(r"'(\w+)'", repr(facts)))
    return names


@pytest.mark.parametrize("game", GAMES)
def test_every_word_that_is_looked_up_is_given_and_every_given_one_is_looked_up(api, game):
    source = source_of(game)
    arguments = " ".join(first_arguments(source))
    named, stems = set(re.findall(LITERAL, arguments)), re.findall(r"`([^`$]+)\$", arguments)
    words = given_words(api, game)
    assert len(named) > 10
    assert named - words == set()
    assert [stem for stem in stems if not any(word.startswith(stem) for word in words)] == []

    # A word may also come to `say` in a variable.
    others = words - set(re.findall(LITERAL, source)) - named_by_facts(game)
    assert {w for w in others if not (w.startswith(tuple(stems)) or RANK.fullmatch(w))} == set()
