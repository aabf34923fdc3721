"""Every version opens what format 1 wrote. Never write these fixtures again: add new ones."""

import json
import shutil

import pytest

from companion.tables.database_file import DATABASE
from tests.support.clients import Browser, Direct
from tests.support.records import ROOT, with_nothing_missed
from tests.support.servers import FakeTime, Seat, site

FIXTURES = ROOT / "tests" / "fixtures" / "format-1"
CODES = {"olmen": "CDFHJ", "velg-regler": "KMNPR"}


def fixture(name):
    return json.loads((FIXTURES / f"{name}.json").read_bytes())


@pytest.fixture
def api(tmp_path):
    shutil.copy(FIXTURES / DATABASE, tmp_path)
    with site(tmp_path, FakeTime()) as (app, _tables):
        yield Direct(app)


@pytest.mark.parametrize("source", ["database", "record"])
@pytest.mark.parametrize("game", CODES)
def test_a_table_opens_whole_and_play_goes_on(api, game, source):
    record = fixture(game)
    seat = api.open(record) if source == "record" else Seat(api, CODES[game], f"key of {game}")
    assert seat.state().items() >= with_nothing_missed(fixture("expected")[game]).items()
    assert api.call("GET", f"{seat.path}/record.json")[1] == record
    for page in ("", "/story", "/panels/log"):
        assert Browser(api.app).go(seat.path + page).status == 200
    assert seat.do("undo")["seq"] == len(record["actions"]) + 1


def test_tables_are_still_linked_by_play_again(api):
    assert api.call("GET", f"/t/{CODES['olmen']}")[1]["next_table"] == CODES["velg-regler"]
