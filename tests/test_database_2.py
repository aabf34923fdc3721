"""Every version opens what database version 2 came with. Never write these fixtures again."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from companion.tables.database_file import DATABASE
from companion.tables.store import Store
from tests.support.clients import Browser, Direct
from tests.support.groups import Club
from tests.support.records import ROOT, with_nothing_missed
from tests.support.servers import FakeTime, Seat, site

FIXTURES = ROOT / "tests" / "fixtures" / "database-2"
CODES = {"olmen": "CDFHJ", "velg-regler": "KMNPR", "paper": "TVWXY", "practice": "34679"}
GROUP = "CDFHJKMNPRTVWXY3"


def fixture(name):
    return json.loads((FIXTURES / f"{name}.json").read_bytes())


@pytest.fixture
def api(tmp_path):
    shutil.copy(FIXTURES / DATABASE, tmp_path)
    with site(tmp_path, FakeTime()) as (app, _tables):
        yield Direct(app)


@pytest.mark.parametrize("source", ["database", "record"])
@pytest.mark.parametrize("name", CODES)
def test_a_table_opens_whole_and_play_goes_on(api, name, source):
    record = fixture(name)
    seat = api.open(record) if source == "record" else Seat(api, CODES[name], f"key of {name}")
    assert seat.state().items() >= with_nothing_missed(fixture("expected")[name]).items()
    assert api.call("GET", f"{seat.path}/record.json")[1] == record
    for page in ("", "/story", "/panels/log"):
        assert Browser(api.app).go(seat.path + page).status == 200
    assert seat.do("undo")["seq"] == len(record["actions"]) + 1


@pytest.mark.parametrize("source", ["database", "file"])
def test_the_group_has_its_season_and_its_key_works(api, source):
    club = Club(api, GROUP, "key of the group")
    if source == "file":
        file = (FIXTURES / "group.companion").read_bytes()
        opened = api.client.post(
            "/groups/import", data=file, headers={"Accept": "application/json"}
        )
        club = Club(api, **opened.json)
    assert club.season()["standings"] == fixture("expected")["standings"]
    assert club.post("people/separate", name="Dora K")[0] == 200


def test_the_upgrade_gives_a_new_databases_layout_and_keeps_every_row_and_a_copy(tmp_path):
    def read(path, *tables):
        with closing(sqlite3.connect(f"file:{path}?immutable=1", uri=True)) as db:
            return [db.execute(f"SELECT * FROM {table}").fetchall() for table in tables]

    shutil.copy(FIXTURES / DATABASE, tmp_path)
    for folder in (tmp_path, tmp_path / "new"):
        Store(folder).close()
    layout = "(SELECT sql FROM sqlite_master)", "pragma_user_version"
    assert read(tmp_path / DATABASE, *layout) == read(tmp_path / "new" / DATABASE, *layout)
    stored = (
        "(SELECT code, setup, opened, epoch, key_hash, next_code, group_code FROM tables)",
        "(SELECT code, name, key_hash, spellings FROM groups)",
        "actions",
    )
    for name in (DATABASE, "companion-version-2.sqlite3"):
        assert read(tmp_path / name, *stored) == read(FIXTURES / DATABASE, *stored)


def test_a_linked_evening_that_was_taken_out_before_the_upgrade_stays_out(tmp_path):
    with closing(sqlite3.connect(shutil.copy(FIXTURES / DATABASE, tmp_path))) as db, db:
        db.execute("UPDATE tables SET next_code = 'CDFHJ', group_code = NULL WHERE code = '34679'")
        db.execute("UPDATE tables SET next_code = 'KMNPR' WHERE code = 'CDFHJ'")
        db.execute("UPDATE tables SET group_code = NULL WHERE code = 'KMNPR'")
    with site(tmp_path, FakeTime()) as (app, _tables):
        api, key = Direct(app), "key of the group"
        club, setup = Club(api, GROUP, key), {"game": "velg-regler", "players": ["Åse", "Zoë"]}
        new = api.call("POST", "/t/KMNPR/again", setup, "key of velg-regler")[1]
        api.call("POST", f"/t/{new['code']}/add-to-group", {"group": GROUP, "key": key}, new["key"])
        Seat(api, **new).do("unknown_card")
        listed = {each["code"] for each in club.season()["evenings"]}
        assert listed == {"CDFHJ", "TVWXY", new["code"]}
        assert [club.post("put-back", table=code)[0] for code in ("KMNPR", "34679")] == [200, 404]
