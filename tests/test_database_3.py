"""Every version opens what database version 3 came with. Never write these fixtures again."""

import json
import shutil

import pytest

from companion.tables import keys
from companion.tables.database import DATABASE
from tests.support.clients import Browser, Direct
from tests.support.records import ROOT
from tests.support.servers import FakeTime, Seat, site

FIXTURES = ROOT / "tests" / "fixtures" / "database-3"
EXPECTED = json.loads((FIXTURES / "expected.json").read_bytes())


@pytest.mark.parametrize("game", EXPECTED)
def test_a_table_opens_with_its_totals_and_its_seats(tmp_path, game):
    shutil.copy(FIXTURES / DATABASE, tmp_path)
    stored = EXPECTED[game]
    with site(tmp_path, FakeTime()) as (app, tables):
        table = Seat(Direct(app), stored["code"], stored["key"])
        assert table.state().items() >= stored["state"].items()
        assert tables.find(table.code).snapshot.seat_of(keys.digest("Ben's key")) == stored["ben"]
        assert Browser(app).go(f"{table.path}/story").status == 200
        assert table.do("undo")["seq"] == stored["state"]["seq"] + 1
