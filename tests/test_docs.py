"""The manual says what the code does."""

import re
import subprocess
import sys

import pytest

from companion import cli
from companion.core.documents import MAX_NESTING
from companion.core.fields import MAX_POINTS, Omittable
from companion.core.names import MAX_NAME
from companion.core.record import MAX_ACTIONS, MAX_RECORD_BYTES, parse_record
from companion.games import GAMES
from companion.games.olmen.options import MAX_DEALS
from companion.server.gateway import MAX_STREAMS
from companion.web import errors, limits
from tests.support.records import NAMES, ROOT, Script
from tests.support.servers import FakeTime, serving
from tests.tools import rules_page
from tests.tools.catalogues import marked_messages

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
PRIVATE_ROUTES = re.compile(
    r" /(static|language|host/(reach|qr)|t/CODE/(panels|pad|seats/free|ballot/begin|objection))"
)


def read(name):
    return (ROOT / name).read_text(encoding="utf-8")


def section(text, *headings):
    for heading in headings:
        level = heading.index(" ")
        text = re.split(rf"\n#{{1,{level}}} ", text.split(f"\n{heading}\n")[1])[0]
    return text


def rows(text):
    """Each table row that begins with code: its first cell, and the code in its first two."""
    found = re.findall(r"^\| (`.+?) \|(.*?)\|", text, re.MULTILINE)
    return [[re.findall("`(.+?)`", cell) for cell in cells] for cells in found]


def named(text):
    return {name for first, _second in rows(text) for name in first}


def block(text, language):
    return re.search(f"```{language}\n(.*?)```", text, re.DOTALL)[1]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("data"), FakeTime()) as running:
        yield running


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_paths_lead_somewhere(page):
    text = read(page)
    for path, anchor in re.findall(r'(?:\]\(|src=")(?!http)([^)"#]*)#?([^)"]*)', text):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall("^#+ (.*)", read(target), re.MULTILINE)
            assert anchor in [
                re.sub("['?,]", "", heading.lower()).replace(" ", "-") for heading in headings
            ]
    for path in re.findall(r"`((?:companion|tests|static|templates|docs)/[a-z_/.\d-]*)`", text):
        assert (ROOT / path).exists(), path


def test_ci_runs_the_readmes_test_command():
    [command] = [line for line in read("README.md").splitlines() if line.endswith("/pytest")]
    assert command in read(".ci/run").splitlines()


def test_the_rules_page_is_the_apps():
    assert read(rules_page.PAGE) == rules_page.text()


def test_the_buttons_that_it_names_exist():
    tapped = section(read("docs/playing.md"), "## Putting things right")
    labels = {message.singular for message in marked_messages()} | {"Missed a card"}
    assert set(re.findall(r"\*\*(.+?)\*\*", tapped)) - labels == set()


def test_every_route_and_flag_is_listed(server):
    routes = {
        f"{method} " + re.sub(r"<([a-z]+)[\w:]*>", lambda part: part[1].upper(), rule.rule)
        for rule in server.app.url_map.iter_rules()
        for method in rule.methods - {"HEAD", "OPTIONS"}
    }
    public = {route for route in routes if not PRIVATE_ROUTES.search(route)}
    flags = {flag for option in cli.serve.params for flag in option.opts}
    listed = {name for page in PAGES for name in named(read(page))}
    assert {name for name in listed if re.match("GET |POST |--", name)} == public | flags


def test_every_status_and_limit_is_listed():
    text = read("docs/interface.md")
    assert all(f"| {status}" in section(text, "## Refusals") for status in errors.STATUS.values())
    for start, most in {
        "A name": MAX_NAME,
        "Points": MAX_POINTS,
        "A request": limits.MAX_BODY_BYTES >> 10,
        "A record": MAX_RECORD_BYTES >> 20,
        "Nesting": MAX_NESTING,
        "Actions": MAX_ACTIONS,
        "Deals": MAX_DEALS,
        "Open streams": MAX_STREAMS,
        "New tables": limits.MAX_NEW_TABLES,
        "Different wrong codes": limits.MAX_WRONG_CODES,
    }.items():
        assert re.search(rf"\| {start}.*\|.* {most:,}\b", section(text, "## Limits")), start


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_games_options_actions_and_state_are_listed(server, game):
    shared, own = read("docs/records.md"), read(f"docs/records-{game.id}.md")
    assert named(section(own, "## Options")) == set(game.options)

    listed = rows(section(shared, "## Actions") + section(own, "## Actions"))
    assert {kind: fields for [kind], fields in listed if kind != "undo"} == {
        kind: [name + "?" * isinstance(reader, Omittable) for name, reader in move.fields.items()]
        for kind, move in game.moves.items()
    }

    state = server.open(Script(game.id, NAMES[: game.seats[0]])).state()
    assert named(section(shared, "## State") + section(own, "## State")) == set(state)


def test_the_example_record_opens():
    assert len(parse_record(block(read("docs/records.md"), "json").encode(), GAMES).actions) == 2


def test_the_example_script_prints_what_it_says(server):
    script = block(read("docs/interface.md"), "python").replace(":8000", f":{server.port}")
    printed = subprocess.check_output([sys.executable, "-c", script], text=True, timeout=30)
    assert printed == script.rpartition("# ")[2]
