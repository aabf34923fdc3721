"""Founding a group, and who may read and change it."""

import pytest

from tests.support.clients import Browser
from tests.support.groups import Club, evening
from tests.support.records import NAMES, velg
from tests.support.servers import HOST_KEY, Seat
from tests.web.routes.test_exports import scanned

OLMEN = {"game": "olmen", "players": NAMES}


def codes(club):
    return {each["code"] for each in club.season()["evenings"]}


def tapped(seat):
    """Only then is it in a season."""
    seat.do("penalty", player=0, reason="other")
    return seat


def again(seat, setup=OLMEN):
    return Seat(seat.api, **seat.api.call("POST", f"{seat.path}/again", setup, seat.key)[1])


def test_a_script_founds_a_group_and_opens_a_table_in_it(api, club):
    status, opened = api.call("POST", f"/tables?group={club.code.lower()}", OLMEN, club.key)
    tapped(Seat(api, **opened))
    assert (status, codes(club)) == (201, {opened["code"]})
    assert (len(club.code), club.season()["name"]) == (16, "Thursdays")


def test_only_its_own_key_changes_a_group(app, api, club):
    seat = club.open(evening())
    rules = [rule for rule in app.url_map.iter_rules() if "POST" in rule.methods]
    paths = [rule.rule.replace("<code>", club.code) for rule in rules if rule.rule[:3] == "/g/"]
    paths += [f"/tables?group={club.code}", f"/tables/import?group={club.code}"]
    for key in (None, seat.key, Club.found(api).key):
        assert {api.call("POST", path, OLMEN, key)[0] for path in paths} == {403}
        for page in ("settings", "key.svg", "paper", "tonight", "key/wrong"):
            assert api.call("GET", f"{club.path}/{page}", key=key)[0] == 403
    assert api.call("POST", "/tables?group=NONE", OLMEN, club.key)[0] == 404


def test_a_follower_finds_the_season_and_a_stranger_does_not(club, browser):
    seat = club.open(evening())
    assert club.code not in browser.go("/").response.text
    assert browser.go(f"{seat.path}/story").page.find("a", href=club.path)
    assert browser.go(seat.path).go("/").page.find("a", href=club.path)
    assert "Cem" in browser.go(club.path).text
    assert "Names and settings" not in browser.text


def test_the_qr_code_hands_the_key_on(app, club, member):
    link = scanned(member.client.get(f"{club.path}/key.svg").text)
    other = Browser(app).go(link.removeprefix("http://127.0.0.1:8000"))
    assert (other.path, "Names and settings" in other.text) == (club.path, True)
    assert "Thursdays" in other.go("/").text


def test_the_host_recovers_the_key_and_the_old_one_stops_working(club, host):
    assert (
        host.go("/host/tables").submit(f"/host/groups/{club.code}/take").path.endswith("/settings")
    )
    assert (host.status, club.post("rename", name="Ours")[0]) == (200, 403)


@pytest.mark.parametrize("by", ["host", "member"])
def test_a_deleted_group_leaves_its_tables(api, club, member, by):
    seat = club.open(evening())
    path, key = (f"/host/groups/{club.code}", HOST_KEY) if by == "host" else (club.path, club.key)
    assert api.call("POST", f"{path}/delete", key=key) == (200, {"deleted": club.code})
    assert api.call("GET", club.path)[0] == 404
    assert "Thursdays" not in member.go("/").text
    assert "Keep as a group" in member.hold(seat).go(f"{seat.path}/story").text


def test_play_again_stays_in_the_group_and_needs_only_the_whistle(club):
    seat = club.open(evening())
    assert {seat.code, tapped(again(seat)).code} == codes(club)


class TestKeeping:
    def test_one_tap_keeps_the_whole_evening_and_a_second_changes_nothing(self, api, browser):
        first = api.open(evening())
        second = tapped(again(first, {"game": "velg-regler", "players": NAMES}))
        keep = f"{second.path}/keep-as-group"
        path = browser.hold(second).go(f"{second.path}/story").submit(keep).path
        assert "Ada and friends" in browser.text
        assert browser.post(keep).path == path
        assert codes(Club(api, path[3:], "")) == {first.code, second.code}
        assert len(api.call("GET", "/host", key=HOST_KEY)[1]["groups"]) == 1

    def test_it_takes_the_whistle_and_a_real_table_that_is_in_no_group(self, api, club):
        practice = Seat(api, **api.call("POST", "/practice/olmen")[1])
        follower = Seat(api, api.open(velg()).code, None)
        statuses = [
            api.call("POST", f"{seat.path}/keep-as-group", key=seat.key)[0]
            for seat in (follower, practice, club.open(velg()))
        ]
        assert statuses == [403, 422, 409]

    def test_a_phone_that_has_a_group_is_asked_which(self, api, club, member):
        seat = api.open(evening())
        member.hold(seat).post(f"{seat.path}/keep-as-group")
        assert member.page.find("button", value=club.code)
        assert member.post(f"{seat.path}/add-to-group", {"group": club.code}).path == club.path
        assert club.standings()["Cem"] == (1, 1)

    def test_the_whole_evening_comes_into_a_group_that_exists(self, api, club, member):
        first = api.open(evening())
        second = tapped(again(first, {"game": "velg-regler", "players": NAMES}))
        member.hold(second).post(f"{second.path}/add-to-group", {"group": club.code})
        assert codes(club) == {first.code, second.code}

    def test_an_older_table_takes_both_keys(self, api, club):
        seat = api.open(evening())
        statuses = [
            api.call("POST", f"{seat.path}/add-to-group", {"group": club.code, "key": key}, bearer)[
                0
            ]
            for key, bearer in [(None, seat.key), (club.key, club.key), (club.key, seat.key)]
        ]
        assert (statuses, codes(club)) == ([403, 403, 200], {seat.code})

    def test_a_table_that_was_taken_out_can_found_another_group(self, api):
        seat = api.open(evening())
        first = Club(api, **api.call("POST", f"{seat.path}/keep-as-group", key=seat.key)[1])
        first.post("remove", table=seat.code)
        second = Club(api, **api.call("POST", f"{seat.path}/keep-as-group", key=seat.key)[1])
        assert (codes(first), codes(second)) == (set(), {seat.code})


def test_using_the_key_keeps_it_from_expiring(club, member):
    for path in (club.path, f"{club.path}/tonight"):
        assert club.key in "".join(member.go(path).response.headers.getlist("Set-Cookie"))


def test_a_link_to_the_season_survives_what_a_chat_app_adds_to_it(club, browser):
    assert "Thursdays" in browser.go(f"{club.path}?fbclid=a&utm_source=b&year=2020").text
    assert browser.go(f"{club.path}?year=soon").status == 400
