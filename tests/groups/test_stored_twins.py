"""A group from release 1.1.0, in which look-alikes and merged spellings have shared a table.

Never write these fixtures again.
"""

import json
import shutil

import pytest

from companion.tables.database_file import DATABASE
from tests.groups.test_archive import upload
from tests.support.clients import Browser, Direct
from tests.support.groups import Club
from tests.support.records import ROOT
from tests.support.servers import site

FIXTURES = ROOT / "tests" / "fixtures" / "database-2-twins"
THEN = json.loads((FIXTURES / "expected.json").read_bytes())


@pytest.fixture(params=["database", "file"])
def club(request, tmp_path, clock):
    shutil.copy(FIXTURES / DATABASE, tmp_path)
    with site(tmp_path, clock) as (app, _tables):
        api = Direct(app)
        if request.param == "database":
            yield Club(api, **THEN["group"])
        else:
            yield Club(api, **upload(api, (FIXTURES / "group.companion").read_bytes())[1])


def test_look_alikes_who_sat_together_stay_two_people(club):
    assert club.season()["standings"]["olmen"] == THEN["standings"]["olmen"]
    assert (club.standings()["D'Arcy"], club.standings()["D’Arcy"]) == ((1, 0), (2, 2))


def test_a_guest_who_joined_under_a_merged_spelling_gets_their_loss_back(club):
    assert {"name": "Kjetil", "played": 4, "losses": 1} in THEN["standings"]["velg-regler"]
    assert club.standings("velg-regler") == {"KJ": (1, 1), "Ada": (3, 2), "Kjetil": (3, 0)}


def test_every_evening_and_page_opens(club):
    member, evenings = Browser(club.api.app).go(club.key_link), club.season()["evenings"]
    pages = [f"{club.path}/{page}" for page in ("settings", "tonight?game=olmen", "paper")]
    for path in [*pages, *(f"/t/{each['code']}/story" for each in evenings)]:
        assert member.go(path).status == 200
    assert len(evenings) == 5
