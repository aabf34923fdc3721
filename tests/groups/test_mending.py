"""An evening's own page puts it right, and pages ask before they count an evening twice."""

import io

import pytest

from tests.groups.test_keys import again, codes
from tests.groups.test_tonight import PAPER
from tests.support.clients import Browser
from tests.support.groups import evening
from tests.support.records import NAMES, Script
from tests.support.servers import Seat

TYPED = {"date": PAPER["date"], "players[]": NAMES, "totals[]": list("54321")}


@pytest.fixture
def night(api, club):
    return Seat(api, **club.post("paper", **PAPER)[1])


def edit(member, night):
    link = member.go(f"{night.path}/story").page.find("a", string="Edit this night")["href"]
    return member.go(link), link


def count_both(member):
    assert (member.status, member.page.h1.text) == (409, "The same evening twice?")
    return member.submit(member.page.main.form["action"], {"anyway": "true"})


def test_a_paper_night_is_edited_in_its_form_and_keeps_its_code_and_key(club, member, night):
    page, link = edit(member, night)
    assert page.form(link).getlist("totals[]") == ["50", "40.5", "30", "-3", "10"]
    mended = {
        "date": "2019-12-31",
        "players[]": ["Ada", "Bo", *NAMES[2:]],
        "totals[]": list("13245"),
    }
    assert page.submit(link, mended).path == f"{night.path}/story"
    [only] = club.season()["evenings"]
    assert (only["code"], only["date"], only["losers"]) == (night.code, "2019-12-31", ["Bo"])
    assert night.do("rename", player=0, name="Ida")["players"][:2] == ["Ida", "Bo"]


def test_a_paper_night_that_was_undone_has_its_totals_in_the_form(club, member, night):
    night.do("undo")
    page, link = edit(member, night)
    page.submit(link)
    assert club.standings()["Cem"] == (1, 1)


def test_a_wrong_edit_changes_nothing_and_stays_an_edit(club, member, night):
    before, (page, link) = club.season(), edit(member, night)
    page.submit(link, {"totals[]": list("1234x")})
    assert (page.status, page.form(link)["date"], club.season()) == (400, PAPER["date"], before)


def test_only_the_groups_own_paper_nights_can_be_edited(api, club, browser, night):
    played = club.open(Script().do("paper_result", totals=[1] * 5).do("undo").do("start_deal"))
    for other in (played, api.open(evening())):
        assert club.post(f"paper?table={other.code}", **PAPER)[0] == 404
    assert "Edit this night" not in browser.hold(night).go(f"{night.path}/story").text
    assert "Take this evening out" not in browser.text


def test_a_member_takes_an_evening_out_is_told_so_and_finds_it_to_put_back(club, member, night):
    before = club.season()
    member.go(f"{night.path}/story").post(f"{club.path}/remove", {"table": night.code})
    assert ("Taken out of the season of Thursdays" in member.text, codes(club)) == (True, set())
    member.go(member.go(club.path).page.select_one("details .evenings a")["href"])
    assert member.page.find("form", action=f"{club.path}/put-back")
    for _tap in range(2):
        assert member.post(f"{club.path}/put-back", {"table": night.code}).status == 200
    assert (club.season(), "Taken out" in member.text) == (before, False)


def test_only_what_the_group_took_out_can_be_put_back(api, club):
    assert club.post("put-back", table=api.open(evening()).code)[0] == 404


def test_what_was_taken_out_does_not_come_along_with_a_linked_table(api, club):
    first = club.open(evening())
    club.post("remove", table=first.code)
    second = again(first)
    api.call(
        "POST", f"{second.path}/add-to-group", {"group": club.code, "key": club.key}, second.key
    )
    assert codes(club) == {second.code}


def test_the_page_asks_before_the_same_night_counts_twice_and_a_script_is_not_asked(
    club, member, night
):
    member.go(f"{club.path}/paper").submit(f"{club.path}/paper", TYPED)
    assert len(codes(club)) == 1
    assert count_both(member).path == club.path
    assert (club.post("paper", **PAPER)[0], len(codes(club))) == (201, 3)


def test_it_asks_when_an_edit_makes_a_double(api, club, member, night):
    other = Seat(api, **club.post("paper", **PAPER | {"date": "2020-03-21"})[1])
    page, link = edit(member, other)
    count_both(page.submit(link, {"date": PAPER["date"]}))
    assert [each["date"] for each in club.season()["evenings"]] == [PAPER["date"]] * 2


def test_it_asks_before_the_groups_own_record_is_added_to_it(api, club, member, night):
    copy = api.open(api.call("GET", f"{night.path}/record.json")[1])
    member.hold(copy).post(f"{copy.path}/add-to-group", {"group": club.code})
    assert codes(club) == {night.code}
    count_both(member)
    assert codes(club) == {night.code, copy.code}


def test_it_asks_before_a_groups_file_is_opened_twice_and_numbers_the_second(api, club, member):
    file = api.client.get(f"{club.path}/group.companion").data
    member.post("/groups/import", {"group": (io.BytesIO(file), "file")})
    assert "Thursdays already" in member.error_beside("#group")
    member.post("/groups/import", {"group": (io.BytesIO(file), "file"), "anyway": "true"})
    tiles = member.go("/").page.select(".group-tile h2")
    assert sorted(each.text for each in tiles) == ["Thursdays", "Thursdays (2)"]


def test_a_phone_that_has_lost_the_group_is_pointed_to_the_host(app, club):
    for path in ("/", f"{club.path}/settings"):
        assert "Recover the key" in Browser(app).go(path).text


def test_a_link_may_be_pasted_in_place_of_a_code(club, browser, night):
    for path in (night.path, club.path):
        browser.go("/join", query_string={"code": f" http://192.168.1.7:8000{path}?x=1 "})
        assert (browser.status, browser.path) == (200, path)
