"""An evening's own page puts it right, and pages ask before they count an evening twice."""

import io
import threading

import pytest

from companion.groups import paper
from tests.groups.evenings import played
from tests.groups.test_keys import again, codes, tapped
from tests.groups.test_tonight import PAPER
from tests.support.clients import Browser
from tests.support.groups import Club, evening
from tests.support.records import NAMES, Script, velg
from tests.support.servers import Seat

TYPED = {"date": PAPER["date"], "players[]": NAMES, "totals[]": list("54321")}


@pytest.fixture
def night(api, club):
    return Seat(api, **club.post("paper", **PAPER)[1])


def edit(member, night):
    link = member.go(f"{night.path}/story").page.find("a", string="Edit this night")["href"]
    return member.go(link), link


def answer(member, button):
    assert member.page.h2.text == "The same evening twice?"
    assert member.response.request.method == "GET"  # So Back sends nothing again.
    pressed = member.page.find("button", string=button)
    return member.submit(member.page.main.form["action"], {pressed["name"]: pressed["value"]})


def count_both(member):
    return answer(member, "No, count both")


def test_a_paper_night_is_edited_in_its_form_and_keeps_its_code_and_key(club, member, night):
    page, link = edit(member, night)
    assert page.form(link).getlist("totals[]") == ["50", "40.5", "30", "-3", "10", "", ""]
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
    live = club.open(Script().do("paper_result", totals=[1] * 5).do("undo").do("start_deal"))
    for other in (live, api.open(evening())):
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


def test_play_again_after_an_evening_was_taken_out_is_in_the_season_without_its_points(
    club, member
):
    club.open(played([1, -7, 2, 3, 4]))
    out = club.open(played([-50, 1, 2, 3, 4]))
    club.post("remove", table=out.code)
    assert "Keep as a group" not in member.hold(out).go(f"{out.path}/story").text
    member.go(f"{out.path}/again").submit(f"{out.path}/again").tap()
    options = club.api.call("GET", f"{member.path}/record.json")[1]["options"]
    assert options["carried"] == [0, -7, 0, 0, 0]
    assert (member.path[3:] in codes(club), out.code in codes(club)) == (True, False)
    member.post(f"{out.path}/keep-as-group")  # from a page that was left open
    assert (club.post("put-back", table=out.code)[0], len(codes(club))) == (200, 3)


def test_an_evening_in_the_wrong_group_can_be_moved(api, club, member):
    other, table = Club.found(api, "Sundays"), club.open(played())
    club.post("remove", table=table.code)
    member.hold(table).go(other.key_link).go(f"{table.path}/story")
    member.go(member.page.find("a", string="Move it to another group")["href"])
    member.submit(f"{table.path}/add-to-group", {"group": other.code})
    assert (codes(club), codes(other)) == (set(), {table.code})


def test_what_was_taken_out_does_not_come_along_with_a_linked_table(api, club):
    first = club.open(evening())
    second = tapped(again(first))
    for table in (first, second):
        club.post("remove", table=table.code)
    joining = {"group": club.code, "key": club.key}
    api.call("POST", f"{second.path}/add-to-group", joining, second.key)
    assert codes(club) == {second.code}


def test_an_edited_night_stays_if_its_double_was_taken_out_meanwhile(api, club, member, night):
    other = Seat(api, **club.post("paper", **PAPER | {"date": "2020-03-21"})[1])
    page, link = edit(member, other)
    page.submit(link, {"date": PAPER["date"]})
    club.post("remove", table=night.code)
    page.submit(link, {"anyway": "take-out"})
    assert codes(club) == {other.code}


def test_keeping_only_the_double_of_an_edit_takes_the_edited_night_out(api, club, member, night):
    other = Seat(api, **club.post("paper", **PAPER | {"date": "2020-03-21"})[1])
    page, link = edit(member, other)
    page.submit(link, {"date": PAPER["date"], "totals[]": list("31245")})
    form = page.filled(link, {"anyway": "take-out"})
    assert answer(page, "Yes, take out the night that I am editing").post(link, form).status == 200
    assert ("Taken out of the season" in page.text, codes(club)) == (True, {night.code})
    page.post(f"{club.path}/put-back", {"table": other.code})
    count_both(page)
    assert [(each["date"], each["losers"]) for each in club.season()["evenings"]] == [
        (PAPER["date"], ["Ada"]),
        (PAPER["date"], ["Cem"]),
    ]


def test_a_paper_night_has_no_board_and_keeps_its_form_after_an_adjustment(member, night):
    night.do("adjust", player=0, points=5)
    assert member.hold(night).go(night.path).path == f"{night.path}/story"
    assert not member.page.select(f'a[href="{night.path}"], a[href$=again]')
    page, link = edit(member, night)
    assert page.form(link)["totals[]"] == "55"


@pytest.mark.parametrize("meanwhile", ["edit", "tap"])
def test_an_outdated_form_is_refused_with_its_typing_and_can_then_be_saved(
    club, member, night, meanwhile
):
    page, link = edit(member, night)
    if meanwhile == "edit":
        club.post(f"paper?table={night.code}", **PAPER | {"totals": [55, 4, 3, 2, 1]})
    else:
        night.do("adjust", player=0, points=5)
    page.submit(link, {"totals[]": list("31245")})
    assert (page.status, "Ada 55" in page.text, night.state()["scores"][0]["total"]) == (
        409,
        True,
        55,
    )
    assert page.submit(link).path == f"{night.path}/story"
    assert club.standings()["Ada"] == (1, 1)


def test_an_edit_does_not_overwrite_a_tap_that_comes_while_it_is_read(club, night, monkeypatch):
    record = paper.record
    tap = lambda: night.do("adjust", player=0, points=5)  # noqa: E731
    monkeypatch.setattr(paper, "record", lambda *given: tap() and record(*given))
    assert club.post(f"paper?table={night.code}", **PAPER)[0] == 409
    assert night.state()["scores"][0]["total"] == 55


def test_a_download_during_an_edit_has_one_version(app, club, night, monkeypatch):
    store = app.extensions["companion"].tables.store
    mended = PAPER | {"date": "2020-01-01", "totals": [1, 2, 3, 4, 5]}
    editor = threading.Thread(target=lambda: club.post(f"paper?table={night.code}", **mended))
    actions = store.actions

    def edited_halfway(code):
        monkeypatch.undo()
        editor.start()
        editor.join(0.3)
        return actions(code)

    monkeypatch.setattr(store, "actions", edited_halfway)
    record = club.api.call("GET", f"{night.path}/record.json")[1]
    editor.join()
    assert (record["date"], record["actions"][0]["totals"][0]) == (PAPER["date"], 50)
    assert club.season()["evenings"][0]["date"] == "2020-01-01"


def test_an_edit_keeps_the_nights_own_house_rules_and_may_change_its_number(club, night):
    club.open(evening(order="parity"))
    club.post(f"paper?table={night.code}", **PAPER | {"players": NAMES[:4], "totals": [1, 2, 3, 4]})
    assert club.api.call("GET", f"{night.path}/record.json")[1]["options"]["order"] == "ladder"
    assert club.season()["evenings"][-1]["losers"] == ["Ben", "Cem"]


def test_an_empty_table_code_adds_no_night(club):
    assert (club.post("paper?table=", **PAPER)[0], codes(club)) == (404, set())


@pytest.mark.parametrize("spell", [str.lower, str.upper])
def test_an_older_night_does_not_respell_the_regulars(club, spell):
    club.open(played())
    club.post("paper", **PAPER | {"players": list(map(spell, NAMES))})
    assert club.season()["people"] == NAMES


def test_nor_does_an_edit_of_the_first_night_in_small_letters(club, night):
    club.open(played())
    club.post(f"paper?table={night.code}", **PAPER | {"players": list(map(str.lower, NAMES))})
    assert club.season()["people"] == NAMES


def test_a_groups_file_opens_with_the_same_people_after_a_merge_into_a_look_alike(api, club):
    for name in ("O’Brien", "O´Brien", "Obrien"):
        club.open(velg([name, "Ada"]).do("lose", player=0))
    club.post("people/merge", name="Obrien", into="O’Brien")
    file = api.client.get(f"{club.path}/group.companion").data
    copy = Club(api, **api.client.post("/groups/import", data=file).json)
    assert copy.season()["people"] == ["Ada", "O’Brien"]
    assert copy.standings("velg-regler") == club.standings("velg-regler")


def test_the_settings_offer_only_an_older_table_that_can_be_added(api, club, member):
    tapped(club.open(velg()))
    club.post("people/rename", name="Ada", to="Adele")
    fits, followed, twice = (api.open(velg([name, "Ada"])) for name in ("Ben", "Cem", "Adele"))
    for table in (fits, followed, twice):
        member.hold(fits).hold(twice).go(table.path)
    forms = member.go(f"{club.path}/settings").page.select("form[data-if-allowed][hidden]")
    offered = [each["action"] for each in forms if member.go(each["data-if-allowed"]).status == 200]
    assert offered == [f"{fits.path}/add-to-group"]


def test_the_host_can_tell_two_groups_of_one_name_apart(api, club, host):
    club.open(played(), date="2020-01-02")
    club.open(played(), date="2019-12-24")
    other = Club.found(api)
    shown = {
        each.h2.small.text: " ".join(each.p.text.split())
        for each in host.go("/host/tables").page.select("details .hosted")
    }
    assert shown == {
        f"{club.code[:4]}…": "2 evenings · 2020-01-02 · Ada, Ben, Cem, Dora and Emil",
        f"{other.code[:4]}…": "0 evenings",
    }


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
        assert "the computer that runs Companion" in Browser(app).go(path).text


def test_a_link_may_be_pasted_in_place_of_a_code(club, browser):
    for path in (club.open(played()).path, club.path):
        browser.go("/join", query_string={"code": f" http://192.168.1.7:8000{path}?x=1 "})
        assert (browser.status, browser.path) == (200, path)
