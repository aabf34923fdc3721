"""What the pages of every game promise, shown on seeded random play."""

from functools import lru_cache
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
from tests.support.effort import EFFORT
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


@lru_cache(500)
def parsed(html):
    """Parsing is the slow part, and most panels come again unchanged."""
    soup = BeautifulSoup(html if "hx-get" in html or "data-tap" in html else "", "html.parser")
    links = soup.select(f"[hx-get]:not([disabled], {FOR_THE_SCRIPTS})") if "hx-get" in html else []
    return soup, [link["hx-get"] for link in links]


def screens(client, table, key):
    """The table's page, and one of each panel that it leads to, by path and without the code."""
    paths, found = [f"/t/{table.code}"], {}
    for path in paths:
        found[path] = fetch(client, path, key).replace(table.code, "CODE")
        for link in parsed(found[path])[1]:
            link = link.replace("CODE", table.code)
            if urlsplit(link).path not in (urlsplit(each).path for each in paths):
                paths.append(link)
    return found


def taps(html, selector=""):
    return parsed(html)[0].select(f"[data-tap]{selector}") if "data-tap" in html else []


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
            log.check(log.position.setup.stamped(log.position.setup.read_action(sent)))
        except Refusal as refusal:
            reason = f"{pairs}: {ENGLISH.say(refusal.text)}"
        else:
            return None
    return reason


@every_game
def test_every_control_of_a_panel_is_accepted(game, served):
    client, tables = served
    panels = set()
    for script, table, key in moments(game, tables, every=45 // EFFORT):
        for path, screen in screens(client, table, key).items():
            panels.add(urlsplit(path).path.rpartition("/")[2])
            for control in taps(screen, ":not([disabled], #board *)"):
                assert objection(script.log, control) is None, path
    assert panels >= set(game.panels)


@every_game
def test_every_view_renders_for_every_role_and_language(game, served):
    client, tables = served
    seen = set()
    for _script, table, holder in moments(game, tables, every=150):
        table.ask_for_whistle(keys.digest("asker"), None, {"player": 1})
        here, pages = f"/t/{table.code}", set(game.pages) - {"setup"}
        shared = [f"{here}/story", *(f"/rules/{game.id}/{n}?table={table.code}" for n in pages)]
        own = {holder: [f"{here}/again"], "asker": [], "follower": shared}
        for key, extra in own.items():
            in_english = screens(client, table, key)
            in_english |= {path: fetch(client, path, key).replace(table.code, "") for path in extra}
            for path, html in in_english.items():
                if html not in seen:
                    seen.add(html)
                    translated = {fetch(client, path, key, each) for each in NAMES if each != "en"}
                    if path == here:  # Its scripts are given patterns to fill in.
                        assert len({html.replace("CODE", table.code), *translated}) == len(NAMES)
                    else:
                        assert not any("%(" in each for each in (html, *translated)), path


@every_game
def test_a_follower_is_offered_no_tap(game, served):
    client, tables = served
    for script, table, _key in moments(game, tables, every=150):
        if not script.log.position.state.everyone_taps:
            for path, screen in screens(client, table, "follower").items():
                assert not taps(screen), path
