import json

import pytest

from companion.core import log
from companion.tables.registry import QUIET_MS
from companion.web import limits
from tests.support.clients import Direct
from tests.support.groups import Club, evening
from tests.support.records import NAMES, Script
from tests.support.servers import site

OLMEN = {"game": "olmen", "players": NAMES}
ELSEWHERE = {"REMOTE_ADDR": "192.168.1.99"}


def guess_codes(api):
    return {api.call("GET", f"/t/NO{number}")[0] for number in range(limits.MAX_WRONG_CODES)}


def test_one_address_opens_a_clubs_tables_and_then_has_to_wait(api, clock):
    opened = [api.call("POST", "/tables", OLMEN)[1] for _table in range(limits.MAX_NEW_TABLES)]
    assert len({each["code"] for each in opened}) > 300
    assert api.call("POST", "/tables", OLMEN)[0] == api.call("POST", "/practice/olmen")[0] == 429
    assert api.client.post("/tables", json=OLMEN, environ_base=ELSEWHERE).status_code == 201
    clock.advance(limits.WINDOW_MS)
    assert api.call("POST", "/tables", OLMEN)[0] == 201


def test_a_refused_record_does_not_count_as_a_new_table(tmp_path, clock, monkeypatch):
    monkeypatch.setattr(limits, "MAX_NEW_TABLES", 1)
    good = Script().record
    records = [good | {"actions": [{"id": "a", "t": 0, "type": "resume"}]}, good, good]
    with site(tmp_path, clock) as (app, _tables):
        statuses = [Direct(app).call("POST", "/tables/import", each)[0] for each in records]
    assert statuses == [400, 201, 429]


def status(api, path, address="192.168.1.99"):
    return api.client.get(path, environ_base={"REMOTE_ADDR": address}).status_code


def test_a_new_code_has_eight_characters_and_shows_in_two_fours(seat, browser):
    shown = f"{seat.code[:4]}-{seat.code[4:]}"
    assert (len(seat.code), shown in browser.go(f"{seat.path}/panels/share").text) == (8, True)
    for typed in (shown, shown.lower().replace("-", " "), f"http://old:8000/t/{shown}"):
        assert browser.go("/join", query_string={"code": typed}).path == seat.path


def test_an_address_that_guesses_codes_finds_only_tables_in_play(api, seat, clock):
    clock.sleep(QUIET_MS + 1)
    tonight = api.open(Script())
    assert guess_codes(api) == {404}
    for path in (seat.path, f"{seat.path}/record.json", "/t/NOPE"):
        assert api.call("GET", path)[0] == 429
    assert seat.code not in api.client.get("/", headers={"Cookie": f"recent={seat.code}"}).text
    assert (api.call("GET", tonight.path)[0], status(api, seat.path)) == (200, 200)
    clock.advance(limits.WINDOW_MS)
    assert api.call("GET", seat.path)[0] == 200


def test_an_ipv6_network_is_one_address(api, seat, clock):
    clock.sleep(QUIET_MS + 1)
    for number in range(limits.MAX_WRONG_CODES):
        status(api, f"/t/NO{number}", f"2001:db8:0:1::{number:x}")
    assert status(api, seat.path, "2001:db8:0:1:ffff::1") == 429
    assert status(api, seat.path, "2001:db8:0:2::1") == 200


def test_guesses_from_everywhere_shut_old_tables_for_a_day(api, seat, host, clock, caplog):
    tapped = api.open(Script())
    clock.sleep(limits.DAY_MS + 1)
    tapped.do("start_deal")
    opened = api.open(Script())
    for number in range(limits.MAX_WRONG_CODES):
        assert "wrong codes" not in caplog.text
        assert status(api, f"/t/NO{number}", f"10.0.0.{number}") == 404
    assert "wrong codes" in caplog.text
    assert [status(api, each.path) for each in (seat, tapped, opened)] == [429, 200, 200]
    assert status(api, "/t/NOPE") == 429
    assert api.call("GET", seat.path, key=seat.key)[0] == host.go(seat.path).status == 200
    clock.sleep(limits.DAY_MS)
    assert status(api, seat.path) == 200


def test_each_table_in_a_groups_file_counts_as_a_new_one(tmp_path, clock, monkeypatch):
    monkeypatch.setattr(limits, "MAX_NEW_TABLES", 8)
    with site(tmp_path, clock) as (app, _tables):
        club = Club.found(api := Direct(app))
        for _evening in range(3):
            club.open(evening())
        file = api.client.get(f"{club.path}/group.companion").data
        assert [api.client.post("/groups/import", data=file).status_code for _ in "ab"] == [
            201,
            429,
        ]


def test_a_guesser_at_the_same_address_does_not_stop_the_referee(api, seat, clock):
    clock.sleep(limits.DAY_MS + 1)
    guess_codes(api)
    assert seat.do("penalty", player=0, reason="other")["seq"] == 2


def test_a_phone_that_keeps_asking_for_a_deleted_table_is_not_a_guesser(api):
    assert {api.call("GET", "/t/GONE")[0] for _try in range(limits.MAX_WRONG_CODES + 1)} == {404}


def test_a_full_table_refuses_more_actions_and_can_still_be_read(seat, monkeypatch):
    monkeypatch.setattr(log, "MAX_ACTIONS", 1)
    assert seat.post({"id": "x", "type": "pause"})[0] == 413
    assert seat.state()["seq"] == 1


@pytest.mark.parametrize("depth", [20, 30_000])
def test_deep_nesting_is_refused(api, depth):
    response = api.client.post("/tables", data="[" * depth + "]" * depth)
    assert (response.status_code, "nested" in response.json["error"]) == (400, True)


def test_a_large_body_labelled_a_form_is_read_as_a_file(api, monkeypatch):
    monkeypatch.setattr("werkzeug.formparser.parse_qsl", None)
    label = "application/x-www-form-urlencoded"
    padded = json.dumps(Script().record).ljust(limits.MAX_BODY_BYTES + 1)
    for body, status in ((padded, 201), ("a=1&" * 20_000, 400)):
        assert (
            api.client.post("/tables/import", data=body, content_type=label).status_code == status
        )
