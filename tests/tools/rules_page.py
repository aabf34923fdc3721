"""Writes docs/rules.md from the games' rulebooks: `python -m tests.tools.rules_page`."""

from companion.core.rulebook import SOURCES
from companion.drawing.language import ENGLISH
from companion.games import GAMES
from tests.support.records import ROOT

PAGE = ROOT / "docs" / "rules.md"
INTRODUCTION = """\
<!-- Written by `python -m tests.tools.rules_page` from each game's rulebook.py. Edit that. -->
# The rules, and our readings

Each game exists as one short text with gaps, so every rule says whose word it is. A *reading*
chooses among meanings that the text allows; a *house rule* fills a silence. The app shows the same
sentences under **Rules**. What a table may choose instead is listed under
[options](records.md#options). Tests name the rules that they cover by these numbers.
"""


def text():
    say, blocks = ENGLISH.say, [INTRODUCTION.strip()]
    for game in GAMES.values():
        blocks += [f"## {game.title}", say(game.rulebook.credit)]
        for chapter in game.rulebook.chapters:
            rules = (_rule(number, parts) for number, parts in chapter.rules.items())
            blocks += [f"### {say(chapter.title)}", "\n".join(rules)]
    return "\n\n".join(blocks) + "\n"


def _rule(number, parts):
    said = (f"*{ENGLISH.say(SOURCES[source])}:* {ENGLISH.say(words)}" for source, words in parts)
    return f"- **{number}** " + "\\\n  ".join(said)


if __name__ == "__main__":
    PAGE.write_text(text(), encoding="utf-8", newline="\n")
