"""What version 2.0.0 stored: latecomers, an ended Velg regler, phones and a deleted group."""

import json
import shutil

from companion.tables.database_file import DATABASE
from tests.groups.test_next_table import card, tonight, who
from tests.support.clients import Direct
from tests.support.groups import Club
from tests.support.records import ROOT
from tests.support.servers import HOST_KEY, FakeTime, site

FIXTURES = ROOT / "tests" / "fixtures" / "database-4"
STORED = json.loads((FIXTURES / "expected.json").read_bytes())


def test_the_database_opens_whole(tmp_path):
    shutil.copy(FIXTURES / DATABASE, tmp_path)
    with site(tmp_path, FakeTime()) as (app, _tables):
        club = Club(api := Direct(app), **STORED["group"])
        assert (club.season(), card(club)) == (STORED["season"], f"/t/{STORED['current']}")
        assert api.call("GET", card(club))[1]["scores"] == STORED["scores"]
        assert who(tonight(club), STORED["bens_phone"]) == "Ben"
        assert (
            api.call("POST", f"/host/groups/{STORED['deleted']}/put-back", key=HOST_KEY)[0] == 200
        )


def test_the_groups_file_of_format_2_opens_with_its_standings(api):
    opened = api.client.post("/groups/import", data=(FIXTURES / "group.companion").read_bytes())
    assert Club(api, **opened.json).season()["standings"] == STORED["season"]["standings"]
    assert len(api.call("GET", "/host", key=HOST_KEY)[1]["tables"]) == 3
