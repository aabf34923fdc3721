"""Every version opens what database version 3 came with. Never write these fixtures again."""

import json
import shutil

import pytest

from companion.tables import keys
from companion.tables.database_file import DATABASE
from tests.support.clients import Browser, Direct
from tests.support.groups import Club
from tests.support.records import ROOT, with_nothing_missed
from tests.support.servers import FakeTime, Seat, site

FIXTURES = ROOT / "tests" / "fixtures" / "database-3"
EXPECTED = json.loads((FIXTURES / "expected.json").read_bytes())


@pytest.mark.parametrize("game", EXPECTED)
def test_a_table_opens_with_its_totals_and_its_seats(tmp_path, game):
    shutil.copy(FIXTURES / DATABASE, tmp_path)
    stored = EXPECTED[game]
    with site(tmp_path, FakeTime()) as (app, tables):
        table = Seat(Direct(app), stored["code"], stored["key"])
        assert table.state().items() >= with_nothing_missed(stored["state"]).items()
        assert tables.find(table.code).snapshot.seat_of(keys.digest("Ben's key")) == stored["ben"]
        assert Browser(app).go(f"{table.path}/story").status == 200
        assert table.do("undo")["seq"] == stored["state"]["seq"] + 1


def test_a_group_opens_with_its_standings_and_goes_on_from_its_last_table(tmp_path):
    fixtures = FIXTURES.with_name("database-3-group")
    shutil.copy(fixtures / DATABASE, tmp_path)
    stored = json.loads((fixtures / "expected.json").read_bytes())
    with site(tmp_path, FakeTime()) as (app, tables):
        club = Club(Direct(app), **stored["group"])
        assert club.season() == stored["season"]
        member = Browser(app).go(club.key_link)
        assert "Put it back" in member.go(f"/t/{stored['taken_out']}/story").text
        assert "Edit this night" in member.go(f"/t/{stored['adjusted']}").text
        table = club.post("tonight", game="velg-regler", players=["Frida", "Ada"])[1]
        club.api.call("GET", f"/t/{table['code']}", key=stored["frida"])
        assert tables.find(table["code"]).snapshot.seat_of(keys.digest(stored["frida"])) == 0


SEATS = FIXTURES.with_name("database-3-seats")
CHANGED = json.loads((SEATS / "expected.json").read_bytes())


@pytest.mark.parametrize("name", CHANGED["tables"])
def test_swaps_and_substitutes_keep_their_totals_dealers_hands_and_phones(tmp_path, name):
    shutil.copy(SEATS / DATABASE, tmp_path)
    stored = CHANGED["tables"][name]
    with site(tmp_path, FakeTime()) as (app, tables):
        state = Seat(Direct(app), stored["code"], stored["key"]).state()
        snapshot = tables.find(stored["code"]).snapshot
    assert state.items() >= with_nothing_missed(stored["state"]).items()
    if phone := stored.get("phone"):
        assert snapshot.seat_of(keys.digest(phone["key"])) == phone["seat"]
    if "deals" in stored:
        assert [score["total"] for score in state["scores"]] == stored["totals"]
        assert _deals(snapshot.position.state) == stored["deals"]


def _deals(evening):
    return [
        {"dealer": evening.name_of(deal.dealer), "hands": evening.names_of(deal.four)}
        for deal in evening.deals
    ]


def test_their_group_and_its_file_keep_their_standings(tmp_path):
    shutil.copy(SEATS / DATABASE, tmp_path)
    with site(tmp_path, FakeTime()) as (app, _tables):
        api = Direct(app)
        assert Club(api, **CHANGED["group"]).season() == CHANGED["season"]
        opened = api.client.post("/groups/import", data=(SEATS / "group.companion").read_bytes())
        assert Club(api, **opened.json).season()["standings"] == CHANGED["season"]["standings"]


def test_taps_that_a_kill_left_in_the_write_ahead_log_are_kept(tmp_path):
    shutil.copy(SEATS / DATABASE, tmp_path)
    shutil.copy(SEATS / "killed.sqlite3-wal", tmp_path / f"{DATABASE}-wal")
    stored = CHANGED["tables"]["seven"]
    with site(tmp_path, FakeTime()) as (app, _tables):
        state = Seat(Direct(app), stored["code"], stored["key"]).state()
    assert state["seq"] == CHANGED["seq_with_log"] == stored["state"]["seq"] + 1


def test_the_upgrade_keeps_the_current_table_and_its_phones(tmp_path):
    shutil.copy(SEATS / DATABASE, tmp_path)
    latest = CHANGED["tables"]["seven"]
    with site(tmp_path, FakeTime()) as (app, tables):
        club, phone = Club(Direct(app), **CHANGED["group"]), keys.digest(latest["phone"]["key"])
        assert club.api.client.get(f"{club.path}/now").location == f"/t/{latest['code']}"
        before = tables.find(latest["code"]).snapshot
        name = before.position.state.names[before.seat_of(phone)]
        code = club.post("tonight", game="velg-regler", players=["Zoe", name])[1]["code"]
        club.api.call("GET", f"/t/{code}", key=latest["phone"]["key"])
        assert tables.find(code).snapshot.seat_of(phone) == 1
