"""Imports run one way, the rules are pure, and what the games share names none of them."""

import ast
import re
from collections import defaultdict

import pytest

from companion.games import GAMES
from tests.support.records import ROOT

PACKAGE = ROOT / "companion"
# A part may import only from those on later lines.
LAYERS = [
    {"__main__"},
    {"cli"},
    {"startup"},
    {"terminal"},
    {"server"},
    {"web"},
    {"drawing", "groups"},
    {"tables"},
    {"games"},
    {"core"},
    {"__init__", "__version__"},
]
PURE = {
    *("abc", "codecs", "collections", "contextlib", "dataclasses", "datetime", "enum", "fractions"),
    *("functools", "importlib", "itertools", "json", "math", "operator", "re", "sys", "typing"),
    "unicodedata",
}
GAME_NAMES = re.compile("|".join(game.split("-")[0] for game in GAMES), re.IGNORECASE)


def imports():
    """Pairs of importer and imported, each as the parts of its dotted name."""
    for path in PACKAGE.rglob("*.py"):
        importer = path.relative_to(ROOT).with_suffix("").parts
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import | ast.ImportFrom):
                origin = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
                for alias in node.names:
                    yield importer, tuple((origin + alias.name).split("."))


IMPORTS = list(imports())
OWN_IMPORTS = [(a[1:], b[1:]) for a, b in IMPORTS if b[0] == "companion"]


def test_imports_run_one_way():
    depth = {part: number for number, layer in enumerate(LAYERS) for part in layer}
    upwards = [(a, b) for a, b in OWN_IMPORTS if a[0] != b[0] and depth[a[0]] >= depth[b[0]]]
    assert upwards == [(("__init__",), ("startup", "for_flask"))]  # where Flask looks for the app


def test_a_game_is_imported_only_by_itself_and_the_list_of_games():
    into_a_game = [(a, b) for a, b in OWN_IMPORTS if b[0] == "games" and b[1] != "GAMES"]
    assert {a for a, b in into_a_game if a[:2] != b[:2]} == {("games", "__init__")}


def test_the_rules_know_no_web_database_clock_or_chance():
    used = {b[0] for a, b in IMPORTS if a[1] in ("core", "games")}
    assert used - PURE == {"companion"}


@pytest.mark.parametrize(
    ("library", "rooms"),
    [
        ("sqlite3", {"tables"}),
        ("time", {"tables"}),
        ("jinja2", {"drawing"}),
        ("flask", {"web", "server", "startup", "__init__"}),
        ("werkzeug", {"web", "startup"}),
        ("uvicorn", {"server"}),
        ("a2wsgi", {"server"}),
    ],
)
def test_a_library_stays_in_its_room(library, rooms):
    assert {a[1] for a, b in IMPORTS if b[0] == library} == rooms


def test_routes_do_not_know_each_other():
    between = [(a, b) for a, b in OWN_IMPORTS if a[:2] == b[:2] == ("web", "routes")]
    assert {a[2] for a, _b in between} == {"__init__"}


def test_the_rules_do_not_know_their_views():
    into_views = {a[2] for a, b in OWN_IMPORTS if "views" in b}
    assert into_views == {"__init__", "views"}


def test_shared_code_templates_and_styles_name_no_game():
    files = [
        *PACKAGE.rglob("*.py"),
        *(ROOT / "templates").rglob("*.html"),
        *(ROOT / "static").glob("[cj]s*/*.*"),
    ]
    shared = [path for path in files if not GAME_NAMES.search(str(path.relative_to(ROOT)))]
    naming = {path for path in shared if GAME_NAMES.search(path.read_text(encoding="utf-8"))}
    assert naming == {PACKAGE / "games" / "__init__.py", PACKAGE / "cli.py"}  # the list, and --help


def test_a_class_name_has_one_meaning():
    """Each game may have its own Options, Facts and so on."""
    homes = defaultdict(list)
    for path in PACKAGE.rglob("*.py"):
        for name in re.findall(r"^class (\w+)", path.read_text(encoding="utf-8"), re.MULTILINE):
            homes[name].append(re.sub(r"games/\w+", "", path.relative_to(PACKAGE).as_posix()))
    assert {name: paths for name, paths in homes.items() if len(set(paths)) > 1} == {}
