"""What the pages of every game promise, shown on seeded random play."""

from itertools import product
from urllib.parse import parse_qsl, urlsplit

import pytest
from bs4 import BeautifulSoup

from companion.core.refusals import Refusal
from companion.drawing.language import ENGLISH, NAMES
from companion.games import GAMES
from companion.tables import keys
from companion.web import forms
from tests.games.random_play import EVERY_SIZE, random_play
from tests.support.servers import FakeTime, site

every_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
FOR_THE_SCRIPTS = (
    "[data-if]:not(#rules), [data-if] *, [data-aimed]"  # They show it, or give it a target.
)


@pytest.fixture
def served(tmp_path):
    with site(tmp_path, FakeTime()) as (app, tables):
        yield app.test_client(use_cookies=False), tables


def moments(game, tables, every):
    """Yields a Script, its table and the key: after every so many taps, and in each new phase."""
    seen = set()
    for seed, kind in enumerate(EVERY_SIZE):
        if kind.game == game.id:
            for script in random_play(kind, seed, taps=150):
                seq, phase = script.state["seq"], (seed, script.state["phase"])
                if phase not in seen or seq % every == 0:
                    seen.add(phase)
                    key = keys.new_key()
                    yield script, tables.open(script.log.record, keys.digest(key)), key


def fetch(client, path, key, language="en"):
    headers = {"Accept": "text/html", "Accept-Language": language, "Authorization": f"Bearer {key}"}
    response = client.get(path, headers=headers, follow_redirects=True)
    assert response.status_code == 200, f"{path}: {response.text}"
    return response.text


def screens(client, table, key):
    """The table's page, and one of each panel that it leads to: their controls, by path."""
    paths, found = [f"/t/{table.code}"], {}
    for path in paths:
        html = fetch(client, path, key)
        has_controls = "hx-get" in html or "data-tap" in html  # Parsing is the slow part.
        found[path] = BeautifulSoup(html if has_controls else "", "html.parser")
        for link in found[path].select(f"[hx-get]:not([disabled], {FOR_THE_SCRIPTS})"):
            if urlsplit(link["hx-get"]).path not in (urlsplit(each).path for each in paths):
                paths.append(link["hx-get"])
    return found


def ways_to_send(control):
    """A button has one. A form has one for each choice among its radio and submit buttons."""
    fixed, choices = parse_qsl(control["data-tap"]), {}
    for field in control.select("[name]:is(input, button):not([disabled])"):
        pair = field["name"], field.get("value", "3")
        if field.name == "button" or field.get("type") == "radio":
            optional = field.name == "input" and not field.has_attr("required")
            choices.setdefault((field.name, field["name"]), [[]] * optional).append([pair])
        elif field.get("type") == "checkbox":
            choices[pair] = [[], [pair]]
        else:
            choices[len(choices)] = [[pair]]
    for chosen in product(*choices.values()):
        yield fixed + [pair for pairs in chosen for pair in pairs]


def objection(log, control):
    """Why the control is refused however it is filled in, or None."""
    for pairs in ways_to_send(control):
        form = forms.nested(pairs) | {"id": "tap", "t": log.position.t}
        if "suit" in form:
            form["card"] = form.pop("rank") + form.pop("suit")
        sent = forms.plain(form, log.position.setup.fields_of(form["type"]))
        try:
            log.check(log.position.setup.read_action(sent))
        except Refusal as refusal:
            reason = f"{pairs}: {ENGLISH.say(refusal.text)}"
        else:
            return None
    return reason


@every_game
def test_every_control_of_a_panel_is_accepted(game, served):
    client, tables = served
    panels = set()
    for script, table, key in moments(game, tables, every=15):
        for path, screen in screens(client, table, key).items():
            panels.add(urlsplit(path).path.rpartition("/")[2])
            for control in screen.select("[data-tap]:not([disabled], #board *)"):
                assert objection(script.log, control) is None, path
    assert panels >= set(game.panels)


@every_game
def test_every_view_renders_for_every_role_and_language(game, served):
    client, tables = served
    for _script, table, holder in moments(game, tables, every=150):
        table.ask_for_whistle(keys.digest("asker"), None, {"player": 1})
        here, pages = f"/t/{table.code}", set(game.pages) - {"setup"}
        shared = [f"{here}/story", *(f"/rules/{game.id}/{n}?table={table.code}" for n in pages)]
        own = {holder: [f"{here}/again"], "asker": [], "follower": shared}
        for key, extra in own.items():
            first, *others = (*screens(client, table, key), *extra)
            assert len({fetch(client, first, key, language) for language in NAMES}) == len(NAMES)
            for path, language in product(others, NAMES):
                assert "%(" not in fetch(client, path, key, language)


@every_game
def test_a_follower_is_offered_no_tap(game, served):
    client, tables = served
    for script, table, _key in moments(game, tables, every=150):
        if not script.log.position.state.everyone_taps:
            for path, screen in screens(client, table, "follower").items():
                assert not screen.select("[data-tap]"), path
