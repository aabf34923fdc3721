"""No member's slip, lost key or wrong clock costs a group anything."""

from tests.support.clients import Browser
from tests.support.groups import Club, evening
from tests.support.records import NAMES, Script
from tests.support.servers import HOST_KEY

WEEKS_3 = 21 * 24 * 3600_000


def test_the_host_puts_a_deleted_group_back_as_it_was(api, club, member, host):
    club.open(evening())
    out = club.open(evening((1, 2, 3, 4, 5)))
    club.post("remove", table=out.code)
    season = club.season()
    assert club.post("delete")[0] == 200
    assert api.call("GET", club.path)[0] == 404
    listed = api.call("GET", "/host", key=HOST_KEY)[1]
    assert (listed["groups"], [each["code"] for each in listed["deleted_groups"]]) == (
        [],
        [club.code],
    )
    assert member.post(f"/host/groups/{club.code}/put-back").status == 403
    assert host.post(f"/host/groups/{club.code}/put-back").path == club.path
    assert club.season() == season
    assert len(club.post("put-back", table=out.code)[1]["evenings"]) == 2


def test_only_the_host_deletes_for_good(api, club):
    table = club.open(evening())
    club.post("delete")
    assert api.call("POST", f"/host/groups/{club.code}/delete", key=club.key)[0] == 403
    assert api.call("POST", f"/host/groups/{club.code}/delete", key=HOST_KEY)[0] == 200
    assert api.call("POST", f"/host/groups/{club.code}/put-back", key=HOST_KEY)[0] == 404
    assert table.state()["phase"] == "finished"


def test_the_download_keeps_an_evening_that_is_taken_out(api, club):
    club.open(evening())
    club.post("remove", table=club.open(evening((1, 2, 3, 4, 5))).code)
    file = api.client.get(f"{club.path}/group.companion").data
    moved = Club(api, **api.client.post("/groups/import", data=file).json)
    assert moved.standings() == club.standings()
    [link] = Browser(api.app).go(moved.key_link).page.select("a[href$='/story']")[-1:]
    assert len(moved.post("put-back", table=link["href"].split("/")[2])[1]["evenings"]) == 2


def test_a_new_key_ends_those_of_earlier_tables_and_lets_tonights_play_on(api, club):
    earlier = club.open(evening())
    opened = club.post("tonight", game="olmen", players=NAMES)[1]
    assert api.call("POST", f"/host/groups/{club.code}/take", key=HOST_KEY)[0] == 200
    assert earlier.post({"id": "u", "type": "undo"})[0] == 403
    assert api.call("GET", f"{earlier.path}/again", key=earlier.key)[0] == 403
    start = {"id": "s", "type": "start_deal"}
    assert api.call("POST", f"/t/{opened['code']}/actions", start, opened["key"])[0] == 200


def test_each_page_renews_the_groups_key(club, member):
    table = club.open(evening())
    for path in ("/", f"{club.path}/card", f"{table.path}/story", club.path):
        assert club.key in " ".join(member.go(path).response.headers.getlist("Set-Cookie"))


def test_dates_follow_a_clock_that_is_set_right_while_it_runs(api, club, clock):
    def today():
        opened = api.call("POST", "/tables", {"game": "olmen", "players": NAMES})[1]
        return api.call("GET", f"/t/{opened['code']}/record.json")[1]["date"][:10]

    running, wrong = api.open(Script().do("start_deal")), today()
    before = running.state()["t"]
    clock.wall_error = WEEKS_3
    assert (wrong[:7], today()[:7], running.state()["t"]) == ("2027-01", "2027-02", before)
    assert club.post("paper", date=today(), players=NAMES, totals=[5, 4, 3, 2, 1])[0] == 201
