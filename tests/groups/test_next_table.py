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


def play(table):
    table.do("lose", player=0)
    return table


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
    """Once the phone has turned up there."""
    table.api.call("GET", table.path, key=key)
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
        play(tonight(club, ["Ada", "Dorothea"]))
        last = play(tonight(club))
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
        assert [who(second, key) for key in (ben, cem)] == ["Ben", "Cem"]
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

    def test_until_last_weeks_phone_turns_up_the_name_is_free_for_a_new_one(self, club):
        lost = take(tonight(club), "Ben")
        new = take(table := tonight(club), "Ben")
        assert who(table, lost) is None
        table = tonight(club)
        assert (who(table, lost), who(table, new)) == (None, "Ben")

    @pytest.mark.parametrize("zoe_has_a_phone", [True, False])
    def test_undoing_a_rename_to_an_absent_regular_leaves_her_phone_hers(
        self, club, zoe_has_a_phone
    ):
        ada = take(play(tonight(club)), "Ada")
        table = tonight(club, ["Zoe", "Ben"])
        zoe = take(table, "Zoe") if zoe_has_a_phone else "none"
        table.do("rename", player=0, name="Ada")
        assert (who(table, zoe), who(table, ada)) == (None, "Ada")
        table.do("undo")
        hers = "Zoe" if zoe_has_a_phone else None
        assert (who(table, ada), who(table, zoe)) == (None, hers)
        table = tonight(club, ["Zoe", "Ada"])
        assert (who(table, ada), who(table, zoe)) == ("Ada", hers)

    def test_a_freed_seat_stays_free_when_its_table_is_deleted(self, api, club):
        ben = take(tonight(club), "Ben")
        table = tonight(club)
        assert who(table, ben) == "Ben"
        free(table, "Ben", table.key)
        api.call("POST", f"/host/tables/{table.code}/delete", key=HOST_KEY)
        assert who(tonight(club), ben) is None

    def test_somebody_who_came_late_and_left_early_keeps_their_phone(self, club):
        (table := tonight(club)).do("join", name="Frida")
        frida = take(table, "Frida")
        table.do("sit_out", player=5)
        assert who(tonight(club, ["Ada", "Frida"]), frida) == "Frida"

    def test_a_new_group_knows_the_phones_of_the_evening_that_founded_it(self, api):
        ben = take(table := api.open(played()), "Ben")
        club = Club(api, **api.call("POST", f"{table.path}/keep-as-group", key=table.key)[1])
        assert who(tonight(club), ben) == "Ben"

    def test_an_evening_that_is_taken_out_still_hands_its_seats_on(self, club):
        table = tonight(club)
        ben = take(table, "Ben")
        club.post("remove", table=table.code)
        assert who(tonight(club), ben) == "Ben"

    def test_renaming_a_seat_to_another_regular_changes_its_phone_too(self, club):
        first = tonight(club, ["Ben", "Frida"])
        ben, frida = take(first, "Ben"), take(first, "Frida")
        table = tonight(club, ["Ada", "Ben"])
        assert who(table, ben) == "Ben"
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


def card(club):
    return club.api.client.get(f"{club.path}/now").location


def leads_to(table):
    return table.state()["next_table"]


class TestScreens:
    def test_those_of_every_earlier_table_go_to_the_current_one(self, club):
        last_week, false_start, table = play(tonight(club)), tonight(club), tonight(club)
        assert [leads_to(each) for each in (last_week, false_start)] == [table.code] * 2
        assert leads_to(table) is None

    def test_a_false_start_leaves_no_trace_in_the_season(self, club):
        play(tonight(club))
        season = club.season()
        tonight(club, ["Adda", "Ben"])
        assert club.season() == season

    def test_an_old_record_a_paper_night_and_an_added_table_take_nothing(self, api, club):
        table, other = play(tonight(club)), api.open(played())
        club.open(played(), date="2020-10-01")
        club.post("paper", **PAPER)
        added = {"group": club.code, "key": club.key}
        assert api.call("POST", f"{other.path}/add-to-group", added, other.key)[0] == 200
        assert (card(club), leads_to(table)) == (table.path, None)

    def test_an_earlier_tables_key_plays_again_beside_the_room(self, club):
        old, table = play(tonight(club)), tonight(club)
        side = again(old)
        assert (card(club), leads_to(table), leads_to(side)) == (table.path, None, None)
        following = again(table)
        assert following.path == card(club)
        assert (leads_to(side), snapshot(side).elsewhere) == (None, following.code)

    @pytest.mark.parametrize(("choice", "along"), [("anyway", True), ("beside", False)])
    def test_whoever_starts_a_table_during_play_is_asked(self, club, member, choice, along):
        table, action = tonight(club), f"{club.path}/tonight"
        form = member.go(action).filled(action, {"players[]": NAMES})
        play(table)
        assert (member.post(action, form).status, card(club)) == (409, table.path)
        assert member.page.select_one(f"form a[href='{table.path}']")
        assert member.post(f"{action}?{choice}=true", member.form(action)).role == "holder"
        assert (card(club) == member.path, bool(leads_to(table))) == (along, along)

    @pytest.mark.parametrize(("quiet", "corrected"), [(QUIET_MS, False), (WEEK, True)])
    def test_nobody_is_asked_about_an_evening_that_is_long_over(
        self, club, member, clock, quiet, corrected
    ):
        table, action = play(tonight(club)), f"{club.path}/tonight"
        clock.sleep(quiet)
        if corrected:
            table.do("move_loss", game=1, player=0, to=1)
        assert member.go(action).submit(action, {"players[]": NAMES}).path == card(club)
        assert card(club) != table.path

    def test_after_a_deletion_the_table_before_is_the_current_one(self, api, club):
        last, mistake = play(tonight(club)), tonight(club)
        api.call("POST", f"/host/tables/{mistake.code}/delete", key=HOST_KEY)
        assert (card(club), leads_to(last)) == (last.path, None)

    def test_they_follow_from_an_evening_that_was_taken_out(self, club):
        club.post("remove", table=(last := play(tonight(club))).code)
        assert tonight(club).code == leads_to(last)

    def test_home_lists_the_latest_table_first_whichever_was_looked_at_last(
        self, club, member, clock
    ):
        old = play(tonight(club))
        clock.sleep(WEEK)
        new = tonight(club)
        links = member.go(new.path).go(old.path).go("/").page.select("a[href^='/t/']")
        assert links[0]["href"] == new.path


class TestOneAddress:
    def test_it_leads_to_the_season_and_then_to_the_current_table(self, club, browser):
        now = f"{club.path}/now"
        club.post("paper", **PAPER)
        assert browser.go(now).path == club.path
        table = tonight(club)
        assert (browser.go(now).path, browser.role) == (table.path, "follower")
        assert browser.go("/join", query_string={"code": f"http://old{now}"}).path == table.path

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
