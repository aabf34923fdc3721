import gc
import shutil
import sqlite3
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from companion.tables import keys, registry, store
from companion.tables.database_file import DATABASE
from companion.tables.registry import KEPT_IDLE
from tests.support.clients import Browser, Direct
from tests.support.records import NAMES, ROOT, Script, velg
from tests.support.servers import HOST_KEY, FakeTime, Seat, site

PLAYING = Script().do("start_deal").cards(1, 2, 3)
VOTING = Script(deals=1).deal()


@pytest.fixture
def clock():
    return FakeTime()


def crowd_out(api):
    for _table in range(KEPT_IDLE):
        api.open(velg())
    gc.collect()


def test_a_restart_shows_the_same_tables_to_the_same_keys(tmp_path, clock):
    with site(tmp_path, clock) as (app, tables):
        seat = Direct(app).open(PLAYING)
        seat.key = "handed over"
        tables.find(seat.code).take_over(keys.digest(seat.key))
        seat.api.call(
            "POST", f"{seat.path}/again", {"game": "velg-regler", "players": ["A", "B"]}, seat.key
        )
        tap = {"id": "x", "type": "card", "value": 4}
        _status, before = seat.post(tap)
    with site(tmp_path, clock) as (app, _tables):
        seat.api = Direct(app)
        assert before["next_table"]
        assert seat.post(tap) == (200, before)


def test_a_code_that_is_taken_is_not_given_out_again(tmp_path, clock, monkeypatch):
    monkeypatch.setattr(keys, "new_code", iter(["CCCCC", "CCCCC", "DDDDD"]).__next__)
    with site(tmp_path, clock) as (app, _tables):
        assert [Direct(app).open(velg()).code for _table in range(2)] == ["CCCCC", "DDDDD"]


@pytest.mark.parametrize("script", [PLAYING, VOTING], ids=["playing", "voting"])
def test_an_idle_table_leaves_memory_and_comes_back_the_same(tmp_path, clock, script):
    with site(tmp_path, clock) as (app, tables):
        seat = Direct(app).open(script)
        clock.advance(3000)
        before, in_memory = seat.state(), weakref.ref(tables.find(seat.code))
        crowd_out(seat.api)
        assert in_memory() is None
        assert seat.state() == before


def test_leaving_memory_does_not_turn_back_the_clock_of_a_laptop_set_back(tmp_path, clock):
    with site(tmp_path, clock) as (app, _tables):
        seat = Direct(app).open(PLAYING)
    clock.wall_error = -3_600_000
    with site(tmp_path, clock) as (app, _tables):
        seat.api = Direct(app)
        start = seat.state()["t"]
        clock.advance(3000)
        crowd_out(seat.api)
        assert seat.state()["t"] == start + 3000


def test_a_table_in_the_middle_of_a_ballot_stays_in_memory(tmp_path, clock):
    with site(tmp_path, clock) as (app, _tables):
        seat = Direct(app).open(VOTING)
        seat.api.call("POST", f"{seat.path}/ballot", {"voter": 0, "choice": 0}, seat.key)
        crowd_out(seat.api)
        assert seat.state()["ballot"]["voted"] == 1


def test_an_unanswered_request_for_the_whistle_keeps_no_table_in_memory(tmp_path, clock):
    with site(tmp_path, clock) as (app, tables):
        seat = Direct(app).open(PLAYING)
        assert seat.api.call("POST", f"{seat.path}/whistle", {"player": 1})[0] == 202
        crowd_out(seat.api)
        assert tables.in_memory(seat.code) is None
        assert seat.do("card", value=4)["whistle_request"] is None


def test_phones_that_ask_at_once_get_one_and_the_same_table(tmp_path, clock):
    with site(tmp_path, clock) as (app, _tables):
        code = Direct(app).open(VOTING).code
    with site(tmp_path, clock) as (_app, tables), ThreadPoolExecutor(8) as pool:
        assert len(set(pool.map(tables.find, [code] * 8))) == 1


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE actions SET body = '{' WHERE seq = 2 AND code = ?",
        "UPDATE actions SET body = x'ff00fe' WHERE seq = 2 AND code = ?",
        "UPDATE actions SET body = replace(body, 'start_deal', 'pause') WHERE code = ?",
        "DELETE FROM actions WHERE seq = 2 AND code = ?",
        "UPDATE tables SET setup = 7, opened = 'x', epoch = x'ff' WHERE code = ?",
    ],
)
def test_one_damaged_table_says_so_and_does_not_stop_the_others(tmp_path, clock, damage):
    with site(tmp_path, clock) as (app, _tables):
        broken, sound = Direct(app).open(PLAYING), Direct(app).open(PLAYING)
    with closing(sqlite3.connect(tmp_path / DATABASE)) as db, db:
        db.execute(damage, [broken.code])
    with site(tmp_path, clock) as (app, _tables):
        api = sound.api = Direct(app)
        status, body = api.call("GET", broken.path)
        assert (status, "damaged" in body["error"]) == (422, True)
        assert sound.do("card", value=4)["trick"] == 2
        host = Browser(app).go(f"/host/{HOST_KEY}").go("/host/tables")
        assert broken.code in host.response.text
        assert '"a4"' in api.client.get(f"{broken.path}/record.json").text
        assert broken.code not in host.submit(f"/host/tables/{broken.code}/delete").text


def test_loading_one_table_holds_up_no_other(tmp_path, clock, monkeypatch):
    with site(tmp_path, clock) as (app, _tables):
        slow, other = Direct(app).open(PLAYING), Direct(app).open(velg())
    with site(tmp_path, clock) as (app, tables), ThreadPoolExecutor(2) as pool:
        began, may_end, actions = threading.Event(), threading.Event(), tables.store.actions

        def held_back(code):
            if code == slow.code:
                began.set()
                may_end.wait(10)
            return actions(code)

        monkeypatch.setattr(tables.store, "actions", held_back)
        loading, other.api = pool.submit(tables.find, slow.code), Direct(app)
        began.wait(10)
        other.do("lose", player=0)
        other.api.open(velg())
        assert not loading.done()
        may_end.set()


def test_long_idle_tables_leave_memory_sooner(tmp_path, clock, monkeypatch):
    monkeypatch.setattr(registry, "KEPT_ACTIONS", 9)
    with site(tmp_path, clock) as (app, tables):
        codes = [Direct(app).open(PLAYING).code for _table in range(3)]
        gc.collect()
        assert [bool(tables.in_memory(code)) for code in codes] == [False, True, True]


def test_a_tap_that_races_a_delete_is_told_that_the_table_is_gone(tmp_path, clock):
    with site(tmp_path, clock) as (app, tables):
        seat = Direct(app).open(PLAYING)
        tables.store.delete(seat.code)  # The table in memory has not heard yet.
        status, body = seat.post({"id": "x", "type": "pause"})
        assert (status, "deleted" in body["error"], tables.healthy()) == (404, True, True)


@pytest.mark.parametrize("opened", [10**18, -(10**18), 1e300])
def test_a_nonsensical_time_of_opening_breaks_no_page(tmp_path, clock, opened):
    with site(tmp_path, clock) as (app, _tables):
        seat = Direct(app).open(PLAYING)
    with closing(sqlite3.connect(tmp_path / DATABASE)) as db, db:
        db.execute("UPDATE tables SET opened = ?", [opened])
    with site(tmp_path, clock) as (app, _tables):
        for path in (f"/host/{HOST_KEY}", seat.path, f"{seat.path}/story"):
            assert Browser(app).go(path).status == 200


def test_deleting_a_middle_table_keeps_the_losses_before_it(tmp_path, clock):
    with site(tmp_path, clock) as (app, tables):
        api = Direct(app)
        seats = [api.open(velg())]
        for _table in range(2):
            seats[-1].do("lose", player=0)
            setup = {"game": "velg-regler", "players": ["Ada", "Ben"]}
            seats.append(
                Seat(api, **api.call("POST", f"{seats[-1].path}/again", setup, seats[-1].key)[1])
            )
        tables.delete(seats[1].code)
        assert tables.running_tally(tables.find(seats[2].code))["Ada"].total() == 1
        assert seats[0].state()["next_table"] == seats[2].code


def test_a_record_never_grows_past_what_can_be_opened_again(tmp_path, clock, monkeypatch):
    monkeypatch.setattr(store, "MAX_RECORD_BYTES", 2000)
    with site(tmp_path, clock) as (app, _tables):
        seat = Direct(app).open(Script())
        fine = {"type": "penalty", "player": 0, "reason": "other"}
        statuses = [seat.post({"id": f"{number}{'å' * 50}", **fine})[0] for number in range(15)]
        record = seat.api.client.get(f"{seat.path}/record.json")
        assert (set(statuses), 1800 < len(record.data) <= 2000) == ({200, 413}, True)
        assert seat.api.open(record.json).state()["seq"] == statuses.count(200)


def test_lists_have_the_names_as_they_are_now(tmp_path, clock):
    with site(tmp_path, clock) as (app, tables):
        Direct(app).open(velg()).do("rename", player=0, name="Adele")
        assert tables.listings()[0].names == ("Adele", "Ben", "Cem")


def test_a_record_that_a_crash_of_version_1_1_left_half_stored_is_cleared_away(tmp_path, clock):
    shutil.copy(ROOT / "tests" / "fixtures" / "format-1" / DATABASE, tmp_path)
    with closing(sqlite3.connect(tmp_path / DATABASE)) as db, db:
        db.execute(
            "INSERT INTO tables (code, setup, opened, epoch, key_hash, first_key_hash)"
            " VALUES ('CCCCC', '', 0, 0, '', 'CCCCC')"
        )
        db.execute("INSERT INTO actions VALUES ('CCCCC', 1, '{}')")
        [(stored,)] = db.execute("SELECT count(*) FROM tables")
    with site(tmp_path, clock) as (_app, tables):
        assert len(tables.listings()) == stored - 1
        assert tables.store.actions("CCCCC") == []


def test_a_rewritten_table_keeps_its_code_and_key(tmp_path, clock):
    with site(tmp_path, clock) as (app, tables):
        seat, other = Direct(app).open(PLAYING), Script().do("start_deal").cards(9)
        tables.rewrite(seat.code, other.log.record, tables.find(seat.code).snapshot.position)
        assert seat.actions() == other.record["actions"]
        assert seat.do("card", value=4)["seq"] == 3


def test_a_substitute_does_not_take_over_earlier_losses(tmp_path, clock):
    with site(tmp_path, clock) as (app, tables):
        first = Direct(app).open(velg().do("lose", player=0))
        setup = {"game": "olmen", "players": NAMES}
        second = Seat(
            first.api, **first.api.call("POST", f"{first.path}/again", setup, first.key)[1]
        )
        second.do("start_deal")
        second.do("end_deal", leftovers=[0] * 5)
        second.do("substitute", player=0, name="Frida")
        tally = tables.running_tally(tables.find(second.code))
        assert (tally["Ada"].total(), tally["Frida"].total()) == (1, 0)
