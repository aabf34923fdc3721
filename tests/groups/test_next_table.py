"""What comes along to the next table: the phones' seats, the screens and the key."""

import sqlite3
from contextlib import closing

import pytest

from companion.tables import keys, seats
from companion.tables.database_file import DATABASE
from companion.tables.registry import QUIET_MS
from tests.groups.evenings import played
from tests.groups.test_keys import OLMEN, again
from tests.groups.test_tonight import PAPER
from tests.support.clients import Browser, Direct
from tests.support.groups import Club
from tests.support.records import NAMES, Script, velg
from tests.support.servers import HOST_KEY, Seat, site
from tests.web.routes.test_exports import scanned

WEEK = 7 * 24 * 3600 * 1000


def tonight(club, players=NAMES, game="velg-regler"):
    status, opened = club.post("tonight", game=game, players=players)
    assert status == 201, opened
    return Seat(club.api, **opened)


def on_server(table):
    return table.api.app.extensions["companion"].tables.find(table.code)


def snapshot(table):
    return on_server(table).snapshot


def take(table, name):
    seat = table.state()["players"].index(name)
    return table.api.call("POST", f"{table.path}/seats", {"player": seat})[1]["key"]


def free(table, name, key):
    seat = table.state()["players"].index(name)
    assert table.api.call("POST", f"{table.path}/seats/free", {"player": seat}, key)[0] == 200


def who(table, key):
    seat = snapshot(table).seat_of(keys.digest(key))
    return None if seat is None else table.state()["players"][seat]


class TestSeats:
    def test_a_seat_waits_through_an_absence_and_a_night_on_paper(self, club):
        ben = take(tonight(club), "Ben")
        assert who(tonight(club, ["Ada", "Cem"]), ben) is None
        club.post("paper", **PAPER)
        assert who(tonight(club, ["ben", *NAMES[2:], "Ada"], "olmen"), ben) == "ben"

    @pytest.mark.parametrize("by", ["tonight", "again"])
    def test_it_follows_a_rename_and_a_merge(self, club, by):
        tonight(club, ["Ada", "Dorothea"])
        last = tonight(club)
        ben, dora = take(last, "Ben"), take(last, "Dora")
        club.post("people/rename", name="Ben", to="Benno")
        club.post("people/merge", name="Dora", into="Dorothea")
        setup = {"game": "velg-regler", "players": ["Dorothea", "Benno"]}
        table = again(last, setup) if by == "again" else tonight(club, setup["players"])
        assert (who(table, ben), who(table, dora)) == ("Benno", "Dorothea")

    def test_one_that_was_given_up_or_freed_stays_free(self, club):
        first = tonight(club)
        ben, cem, dora = (take(first, name) for name in NAMES[1:4])
        second = tonight(club)
        free(second, "Ben", ben)
        free(second, "Cem", second.key)
        for _week in range(2):
            table = tonight(club)
            assert [who(table, key) for key in (ben, cem, dora)] == [None, None, "Dora"]

    def test_a_phone_that_has_become_somebody_else_is_only_them(self, club, app):
        phone = take(tonight(club), "Ben")
        second = tonight(club, ["Ada", "Cem"])
        app.extensions["companion"].tables.find(second.code).take_seat(keys.digest(phone), 1)
        assert who(tonight(club, ["Ada", "Ben"]), phone) is None
        assert who(tonight(club), phone) == "Cem"

    def test_a_regular_who_comes_late_gets_their_seat(self, club):
        ben = take(tonight(club), "Ben")
        table = tonight(club, ["Ada", "Cem"])
        table.do("join", name="Ben")
        assert who(table, ben) == "Ben"

    def test_an_evening_that_is_taken_out_still_hands_its_seats_on(self, club):
        table = tonight(club)
        ben = take(table, "Ben")
        club.post("remove", table=table.code)
        assert who(tonight(club), ben) == "Ben"

    def test_renaming_a_seat_to_another_regular_changes_its_phone_too(self, club):
        first = tonight(club, ["Ben", "Frida"])
        ben, frida = take(first, "Ben"), take(first, "Frida")
        table = tonight(club, ["Ada", "Ben"])
        table.do("rename", player=1, name="Frida")
        assert [who(table, ben), who(table, frida)] == [None, "Frida"]
        table.do("rename", player=1, name="Fri")
        assert who(table, frida) == "Fri"
        table.do("undo")
        both = tonight(club, ["Ben", "Frida"])
        assert [who(both, ben), who(both, frida)] == ["Ben", "Frida"]

    def test_a_leavers_phone_is_theirs_again_after_a_restart_and_an_undo(self, tmp_path, clock):
        with site(tmp_path, clock) as (app, _tables):
            table = Direct(app).open(Script().deal())
            ben = take(table, "Ben")
            table.do("substitute", player=1, name="Frida")
        with site(tmp_path, clock) as (app, _tables):
            table.api = Direct(app)
            table.do("undo")
            assert who(table, ben) == "Ben"

    @pytest.mark.parametrize("lends_phone", [False, True])
    def test_somebody_who_left_early_has_their_seat_next_week(self, club, lends_phone):
        first = tonight(club, game="olmen")
        ben = take(first, "Ben")
        first.do("swap_seats", players=[1, 3])
        first.do("start_deal")
        first.do("end_deal", leftovers=[0] * 5)
        first.do("substitute", player=3, name="Frida")
        if lends_phone:
            on_server(first).take_seat(keys.digest(ben), 3)
        assert who(tonight(club, ["Ben", "Frida"]), ben) == ("Frida" if lends_phone else "Ben")

    def test_somebody_who_left_and_stands_in_later_has_their_new_seat(self, club):
        table = tonight(club, game="olmen")
        ben = take(table, "Ben")
        table.do("start_deal")
        table.do("end_deal", leftovers=[0] * 5)
        table.do("substitute", player=1, name="Frida")
        assert who(table, ben) is None
        table.do("substitute", player=3, name="Ben")
        assert who(table, ben) == "Ben"

    def test_after_an_undo_a_joiners_phone_is_nobody_elses(self, api):
        table = api.open(velg().do("join", name="Frida"))
        frida = take(table, "Frida")
        table.do("undo")
        table.do("join", name="Gunnar")
        assert who(table, frida) is None
        table.do("undo")
        table.do("join", name="frida")
        assert who(table, frida) == "frida"

    def test_a_joiners_seat_that_is_stored_by_its_number_is_theirs_alone(self, tmp_path, clock):
        with site(tmp_path, clock) as (app, tables):
            table = Direct(app).open(velg().do("join", name="Frida"))
            seats.save(tables.store, table.code, {"3": keys.digest("hers"), "4": "undone"})
        with site(tmp_path, clock) as (app, _tables):
            table.api = Direct(app)
            assert who(table, "hers") == "Frida"
            table.do("undo")
            for name in ("Gunnar", "Hanne"):
                table.do("join", name=name)
        with site(tmp_path, clock) as (app, _tables):
            table.api = Direct(app)
            assert snapshot(table).with_phones == []


class TestScreens:
    def test_those_on_a_finished_table_follow_and_scripts_see_no_link(self, club):
        last = club.open(played())
        table = tonight(club)
        assert (snapshot(last).leads_to, last.state()["next_table"]) == (table.code, None)
        assert snapshot(table).leads_to is None

    @pytest.mark.parametrize("script", [Script().do("start_deal"), velg().do("lose", player=0)])
    def test_an_unfinished_table_is_left_only_once_it_has_long_been_quiet(
        self, club, clock, script
    ):
        last = club.open(script)
        clock.sleep(QUIET_MS - 1)
        tonight(club)
        assert snapshot(last).leads_to is None
        clock.sleep(1)
        assert tonight(club).code == snapshot(last).leads_to

    def test_a_restart_moves_only_those_that_were_to_move(self, tmp_path, clock):
        with site(tmp_path, clock) as (app, _tables):
            club = Club.found(Direct(app))
            over, in_play = club.open(played()), tonight(club)
            latest = tonight(club)
        clock.sleep(WEEK)
        with site(tmp_path, clock) as (_app, tables):
            onward = [tables.find(each.code).snapshot.leads_to for each in (over, in_play)]
            assert onward == [latest.code, None]

    def test_nobody_is_led_to_a_night_on_paper_or_a_deleted_table(self, api, club):
        last = club.open(played())
        club.post("paper", **PAPER)
        assert snapshot(last).leads_to is None
        mistake = tonight(club)
        api.call("POST", f"/host/tables/{mistake.code}/delete", key=HOST_KEY)
        assert snapshot(last).leads_to is None

    def test_they_follow_from_an_evening_that_was_taken_out(self, club):
        last = club.open(played())
        club.post("remove", table=last.code)
        assert tonight(club).code == snapshot(last).leads_to


class TestOneAddress:
    def test_it_leads_to_the_season_and_then_to_the_table_opened_last(self, api, club, browser):
        now = f"{club.path}/now"
        club.post("paper", **PAPER)
        assert browser.go(now).path == club.path
        first, second = tonight(club), club.open(played(), date="2020-01-01")
        club.post("paper", **PAPER)
        assert (browser.go(now).path, browser.role) == (second.path, "follower")
        api.call("POST", f"/host/tables/{second.code}/delete", key=HOST_KEY)
        assert browser.go("/join", query_string={"code": f"http://old{now}"}).path == first.path

    def test_its_card_needs_no_password_and_gives_no_key(self, tmp_path, clock):
        with site(tmp_path, clock) as (app, _tables):
            club = Club.found(Direct(app))
            table = tonight(club)
        with site(tmp_path, clock, words="open sesame") as (app, _tables):
            guest = Browser(app).go(f"{club.path}/card")
            assert "as long as the server's address" in guest.text
            link = scanned(guest.client.get(guest.page.img["src"]).text)
            assert link == f"http://127.0.0.1:8000{club.path}/now"
            assert guest.go(f"{club.path}/now").path == table.path
            assert guest.go(f"{club.path}/settings").status == 403


class TestPlayAgain:
    def test_if_the_seats_cannot_be_stored_there_is_no_next_table(self, api, seat, tmp_path):
        ben = take(seat, "Ben")
        with closing(sqlite3.connect(tmp_path / DATABASE)) as db:
            db.execute("CREATE TRIGGER f BEFORE INSERT ON seats BEGIN SELECT RAISE(FAIL, ''); END")
            assert api.call("POST", f"{seat.path}/again", OLMEN, seat.key)[0] == 507
            assert db.execute("SELECT next_code FROM tables").fetchall() == [(None,)]
            db.execute("DROP TRIGGER f")
        assert who(again(seat), ben) == "Ben"

    @pytest.mark.parametrize("visit", ["", "/story", "/again", "/events?once"])
    def test_after_a_lost_answer_and_a_restart_the_key_comes_again(self, tmp_path, clock, visit):
        with site(tmp_path, clock) as (app, _tables):
            seat = Direct(app).open(played([-3, 1, 2, 4, 5]))
            lost = Browser(app).hold(seat).go(f"{seat.path}/again").submit(f"{seat.path}/again")
        with site(tmp_path, clock) as (app, _tables):
            assert Browser(app).go(seat.path).go(lost.path).role == "follower"
            assert Browser(app).hold(seat).go(seat.path + visit).go(lost.path).role == "holder"

    def test_it_keeps_checked_play(self, api):
        seat = api.open(velg().do("judged_play", on=True))
        assert api.call("GET", f"{seat.path}/again", key=seat.key)[1]["options"]["judged"] is True
