import io
import json

import pytest

from companion.web import limits, password
from tests.support.clients import Browser, Direct
from tests.support.records import NAMES, Script
from tests.support.servers import site

WORDS = "Kølle på topp"
OLMEN = {"game": "olmen", "players": NAMES}
ELSEWHERE = {"REMOTE_ADDR": "192.168.1.99"}


@pytest.fixture
def app(tmp_path, clock):
    with site(tmp_path, clock, words=WORDS) as (app, _tables):
        yield app


def send(api, words, path="/tables", body=OLMEN, headers=(), **request):
    headers = {password.HEADER: words.encode().decode("latin-1"), **dict(headers)}
    return api.client.post(path, json=body, headers=headers, **request)


def type_in(browser, words=WORDS, **files):
    action = browser.page.select_one("main form")["action"]
    fields = browser.form(action)
    for name, value in {"password": words, **files}.items():
        fields[name] = value
    return browser.post(action, fields)


def stored(app):
    return app.extensions["companion"].tables.listings()


def test_a_stranger_opens_nothing(app, api):
    table = send(api, WORDS).json["code"]
    group = send(api, WORDS, "/groups", {"name": "Pub"}).json["code"]
    answers = {}
    for rule in app.url_map.iter_rules():
        code = group if "/g/" in rule.rule or "/groups/" in rule.rule else table
        values = dict.fromkeys(rule.arguments, "1") | {"code": code, "game_id": "olmen"}
        if "POST" in rule.methods:
            path = rule.build({name: values[name] for name in rule.arguments})[1]
            answers[rule.rule] = api.call("POST", path, OLMEN)[0]
    locked = ("/tables", "/tables/import", "/practice/<game_id>", "/groups", "/groups/import")
    assert {answers[rule] for rule in answers if rule in locked or "/host" in rule} == {401}
    assert min(answers.values()) >= 400
    assert len(stored(app)) == 1


def test_guests_and_keys_need_none(api, browser):
    opened = send(api, WORDS).json
    path, start = f"/t/{opened['code']}", {"id": "a", "type": "start_deal"}
    for page in ("/", "/health", "/rules/olmen", path, f"{path}/story"):
        assert browser.go(page).status == 200
    assert api.call("POST", f"{path}/actions", start, opened["key"])[0] == 200
    assert api.call("POST", f"{path}/again", OLMEN, opened["key"])[0] == 201
    group = send(api, WORDS, "/groups", {"name": "Pub"}).json
    assert api.call("POST", f"/tables?group={group['code']}", OLMEN, group["key"])[0] == 201


def test_the_password_is_no_key_and_goes_beside_one(api):
    opened = send(api, WORDS).json
    path, start = f"/t/{opened['code']}/actions", {"id": "a", "type": "start_deal"}
    assert send(api, WORDS, path, start).status_code == 403
    assert send(api, WORDS, path, start, {"Authorization": f"Bearer {opened['key']}"}).json["seq"]


def test_a_phone_is_asked_once_and_goes_on_to_the_page_that_it_wanted(browser):
    assert browser.go("/new/olmen?from=home").status == 401
    assert type_in(browser, "wrong").error_beside("#password") == "That is not the password."
    assert "wrong" not in browser.response.text
    assert type_in(browser).response.request.full_path == "/new/olmen?from=home"
    assert (browser.status, browser.go("/host").status) == (200, 200)


def test_names_that_were_typed_are_not_lost(app, browser):
    browser.post("/tables", {"game": "olmen", "players[]": ['"><b>Ada', *NAMES[1:]]})
    type_in(type_in(browser, "wrong"))
    [listing] = stored(app)
    assert (browser.path, listing.names[0]) == (f"/t/{listing.code}", '"><b>Ada')


def test_a_file_is_chosen_again_beside_the_password(app, browser):
    def file():
        return io.BytesIO(json.dumps(Script().record).encode()), "record.json"

    browser.post("/tables/import", {"record": file()})
    assert browser.page.select_one("input[type=file]")["name"] == "record"
    assert type_in(browser, record=file()).path == f"/t/{stored(app)[0].code}"


def test_it_is_taken_as_keyboards_and_scripts_write_it(api, browser):
    assert type_in(browser.go("/host"), "Kølle pa\N{COMBINING RING ABOVE} topp ").status == 200
    in_latin_1 = {password.HEADER: WORDS}
    assert api.client.post("/tables", json=OLMEN, headers=in_latin_1).status_code == 201


def test_guesses_are_limited_but_not_for_a_phone_that_is_signed_in(api, browser, clock, caplog):
    type_in(browser.go("/host"))
    guesses = [f"guess-{number}" for number in range(limits.MAX_WRONG_PASSWORDS)]
    assert {send(api, guess).status_code for guess in guesses} == {401}
    assert send(api, WORDS).status_code == 429
    assert send(api, WORDS, environ_base=ELSEWHERE).status_code == 201
    assert browser.go("/host").status == 200
    assert ("wrong passwords" in caplog.text, "guess-" in caplog.text) == (True, False)
    clock.advance(limits.WINDOW_MS)
    assert send(api, WORDS).status_code == 201


def test_guesses_from_many_addresses_are_limited_too(api):
    for number in range(limits.MAX_GUESSES):
        send(api, str(number), environ_base={"REMOTE_ADDR": f"fd00:{number}::1"})
    assert send(api, WORDS).status_code == 429


def test_a_restart_signs_nobody_out_and_a_change_everybody(tmp_path, clock):
    with site(tmp_path / "here", clock, words=WORDS) as (app, _tables):
        cookie = type_in(Browser(app).go("/host")).client.get_cookie("pass").value

    def status(folder, words):
        with site(tmp_path / folder, clock, words=words) as (app, _tables):
            return Direct(app).client.get("/host", headers={"Cookie": f"pass={cookie}"}).status_code

    assert status("here", WORDS) == 200
    assert status("here", "other words") == 401
    assert status("another server", WORDS) == 401  # So a guess cannot be made into a cookie.
