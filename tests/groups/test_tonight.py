import pytest

from companion.groups.registry import Groups
from companion.tables.registry import QUIET_MS
from tests.support.groups import evening
from tests.support.records import NAMES, Script, velg
from tests.support.servers import Seat

PAPER = {"date": "2020-03-14", "players": NAMES, "totals": [50, "40,5", 30, "−3", 10]}


def offered(page):
    return {each["value"] for each in page.page.select("[name='minus.names[]']")} - {""}


def opened(api, page):
    record = api.call("GET", f"{page.path}/record.json")[1]
    return dict(zip(record["players"], record["options"]["carried"], strict=True))


def test_each_game_remembers_its_house_rules_but_not_who_refereed(api, club):
    club.open(evening(order="parity", deals=3, first_referee=2), date="2020-01-08")
    club.open(evening(), date="2020-01-01")
    club.open(velg(ace="low").do("unknown_card"))
    olmen = api.call("GET", f"{club.path}/tonight?game=olmen", key=club.key)[1]["options"]
    assert (olmen["order"], olmen["deals"], olmen["first_referee"]) == ("parity", 3, 0)
    assert api.call("GET", f"{club.path}/tonight", key=club.key)[1]["options"]["ace"] == "low"


def test_minus_points_wait_for_their_owner_and_are_offered_once(club, member):
    club.open(evening([-52, -7, -3, 20, 10]))
    club.open(evening([5, -1, 30, 20, 10], ["Frida", "ben", *NAMES[2:]]))
    club.open(Script().do("adjust", player=3, points=-9))
    club.post("people/rename", name="Ada", to="Adele")
    assert offered(member.go(f"{club.path}/tonight")) == {"Adele", "Ben"}
    chips = [each.get_text(" ", strip=True) for each in member.page.select("[data-regular]")]
    assert chips == ["Adele −52", "Ben −1", "Cem", "Dora", "Emil", "Frida"]


def test_a_refused_form_is_still_the_groups(club, member):
    club.open(evening())
    tonight = f"{club.path}/tonight"
    member.go(tonight).submit(tonight, {"players[]": ["Ada", "ada", *NAMES[2:]]})
    assert (member.status, len(member.page.select("[data-regular]"))) == (400, 5)
    assert member.submit(tonight, {"players[]": NAMES}).tap().role == "holder"
    assert len(club.season()["evenings"]) == 2


def test_only_the_whistle_of_the_current_table_starts_the_next_evening(club, browser):
    setup = {"game": "olmen", "players": NAMES}
    earlier, current = (Seat(club.api, **club.post("tonight", **setup)[1]) for _table in "ab")
    assert browser.hold(earlier).go(f"{club.path}/tonight").status == 403
    browser.hold(current).go(f"{club.path}/tonight?game=olmen")
    new = browser.submit(f"{current.path}/again", {"players[]": NAMES}).path
    assert (browser.role, browser.go(f"{club.path}/now").path) == ("holder", new)


def test_a_whistle_is_asked_before_it_takes_everyone_from_its_table(club, browser, clock):
    held = Seat(club.api, **club.post("tonight", game="olmen", players=NAMES)[1])
    held.do("start_deal")
    assert "in the middle of Olmen" in browser.hold(held).go(f"{club.path}/tonight").text
    clock.sleep(QUIET_MS)
    assert "Open the table" in browser.go(f"{club.path}/tonight").text


@pytest.mark.parametrize(
    ("totals", "losses"),
    [
        ([100, 100, 200, 300], ["¼", "¼", "½", "0"]),
        ([1, 2, 3, 4, 5, 6], ["0", "0", "½", "½", "0", "0"]),
        ([1, 2, 3, 4, 5, 6, 7], ["0", "0", "0", "1", "0", "0", "0"]),
    ],
)
def test_a_night_on_paper_takes_four_to_seven_and_passes_over_empty_rows(
    club, member, totals, losses
):
    club.open(evening(players=list("VWXYZ")), date="2019-01-01")
    paper, names = f"{club.path}/paper", [*NAMES, "Frida", "Gus"][: len(totals)]
    member.go(paper).submit(paper, {"players[]": ["", *names], "totals[]": [" ", *totals]})
    shown = {row.th.text: row("td")[1].text for row in member.page.select(".standings tbody tr")}
    assert [shown[name] for name in names] == losses
    losers = [name for name, share in zip(names, losses, strict=True) if share != "0"]
    assert club.season()["evenings"][0]["losers"] == losers
    member.go(member.page.select_one(".evenings a")["href"])
    shares = sorted(each.text for each in member.page.select(".loser small"))
    assert shares == sorted(f"loses {share}" for share in losses if share not in "01")
    assert (",0.25," in member.go(f"{club.path}/season.csv").text) == ("¼" in losses)


def test_a_night_on_paper_counts_on_its_date_and_keeps_the_house_rules(api, club):
    club.open(evening(order="parity"), date="2020-01-01")
    assert club.post("paper", **PAPER)[0] == 201
    assert club.standings()["Cem"] == (2, 2)
    assert club.season()["evenings"][0]["date"] == "2020-03-14"
    assert api.call("GET", f"{club.path}/tonight", key=club.key)[1]["options"]["order"] == "parity"


@pytest.mark.parametrize(
    ("wrong", "cause"),
    [
        ({"date": "2999-01-01"}, "not come yet"),
        ({"totals": [1, 2, 3, 4, "many"]}, "totals.4"),
        ({"players": ["Ada", "ada", *NAMES[2:]]}, "Two players"),
        ({"totals": [1, 2, 3, 4]}, "totals"),
        ({"players": NAMES[:3], "totals": [1, 2, 3]}, "players"),
        ({"game": "velg-regler"}, "game"),
    ],
)
def test_a_wrong_paper_night_is_refused_with_the_cause(club, wrong, cause):
    status, body = club.post("paper", **PAPER | wrong)
    assert (status, cause in body["error"], club.season()["evenings"]) == (400, True, [])


def test_the_paper_form_keeps_what_was_typed_and_counts_once_if_sent_twice(club, member):
    paper = f"{club.path}/paper"
    member.go(paper).submit(paper, {"players[]": NAMES, "totals[]": ["5", "4", "x", "2", "1"]})
    assert "half points" in member.error_beside("[aria-invalid]")
    assert member.form(paper).getlist("players[]") == [*NAMES, "", ""]
    form = member.filled(paper, {"totals[]": ["5", "4", "3,5", "2", "1"]})
    assert member.post(paper, form).post(paper, form).path == club.path
    assert club.standings()["Cem"] == (1, 1)


def test_a_guest_with_a_regulars_old_name_is_asked_for_an_initial(club, member):
    club.open(evening())
    club.post("people/rename", name="Ada", to="Adele")
    players = ["Adele", "Ada", *NAMES[2:]]
    for form, more in (("tonight", {}), ("paper", {"totals[]": list("12345")})):
        path = f"{club.path}/{form}"
        member.go(path).submit(path, {"players[]": players, **more})
        assert "Add an initial" in member.error_beside("[aria-invalid][value=Ada]")
    assert len(club.season()["evenings"]) == 1


def test_minus_points_follow_the_name_through_a_refusal_and_under_any_spelling(api, club, member):
    club.open(evening([-14, 40, 30, 20, -20]))
    club.post("people/rename", name="Emil", to="Emil B")
    tonight = f"{club.path}/tonight"
    member.go(tonight).submit(tonight, {"players[]": [*NAMES[:3], "", ""]})
    member.submit(tonight, {"players[]": ["Hanna", *NAMES[1:]]})
    assert opened(api, member) == {"Hanna": 0, "Ben": 0, "Cem": 0, "Dora": 0, "Emil": -20}


def test_points_that_are_typed_or_cleared_belong_to_the_name_too(api, club, member):
    club.open(evening([-14, 40, 30, 20, 10]))
    tonight = f"{club.path}/tonight"
    typed = {"minus.names[]": ["Ada", " dora"], "minus.points[]": ["", "3"]}
    member.go(tonight).submit(tonight, {"players[]": NAMES[::-1], **typed})
    assert opened(api, member) == {"Ada": 0, "Ben": 0, "Cem": 0, "Dora": -3, "Emil": 0}


def test_play_again_on_an_older_or_broken_off_evening_starts_as_tonight_does(api, club):
    older = club.open(evening([-5, 1, 2, 3, 4], deals=2), date="2020-01-01")
    club.open(evening([1, -7, 2, 3, 4], deals=3), date="2020-01-08")
    broken_off = club.open(Script(deals=4).do("adjust", player=2, points=-9), date="2020-01-15")
    for seat in (older, broken_off):
        options = api.call("GET", f"{seat.path}/again", key=seat.key)[1]["options"]
        assert (options["deals"], options["carried"]) == (3, [0, -7, 0, 0, 0])
    assert api.call("GET", f"{club.path}/tonight", key=club.key)[1]["options"]["deals"] == 3


def test_within_a_day_evenings_keep_the_order_in_which_they_were_entered(club, member):
    live = club.open(evening([-9, 1, 2, 3, 4]), date="2020-03-14T19:00:00+01:00")
    paper = club.post("paper", **PAPER)[1]
    assert [each["code"] for each in club.season()["evenings"]] == [paper["code"], live.code]
    assert offered(member.go(f"{club.path}/tonight")) == {"Dora"}


def test_as_last_time_passes_over_an_abandoned_table_and_names_who_has_no_seat(club, member):
    club.open(velg([*NAMES, "Gus", "Hanne", "Frida"]).do("lose", player=0))
    club.open(Script(players=list("VWXYZ")))
    button = member.go(f"{club.path}/tonight?game=olmen").page.select_one("[data-seat-all]")
    assert "Frida" in button["data-seat-all"]
    assert button["data-remark"] == "This game has no seat for Frida."


@pytest.mark.parametrize(("zone", "day"), [("-600", "2027-01-14"), ("60", "2027-01-15")])
def test_an_evening_has_the_day_of_the_phone_that_opened_it(api, club, member, zone, day):
    member.client.set_cookie("zone", zone)  # The server's clock says 08:00 UTC on the 15th.
    assert member.go(f"{club.path}/paper").form(f"{club.path}/paper")["date"] == day
    member.go(f"{club.path}/tonight").submit(f"{club.path}/tonight", {"players[]": NAMES}).tap()
    assert club.season()["evenings"][0]["date"].startswith(day)


@pytest.mark.parametrize("zone", ["", "soon", "1440", "9" * 30])
def test_a_zone_that_is_none_is_passed_over(club, member, zone):
    member.client.set_cookie("zone", zone)
    assert member.go(f"{club.path}/paper").status == 200


def test_a_group_that_is_deleted_during_play_again_leaves_a_table_of_its_own(
    api, club, browser, monkeypatch
):
    seat, open_table = club.open(evening()), Groups.open_table

    def too_late(groups, group, *arguments):
        groups.set_deleted(group.code, True)
        return open_table(groups, group, *arguments)

    monkeypatch.setattr(Groups, "open_table", too_late)
    browser.hold(seat).go(f"{seat.path}/again").submit(f"{seat.path}/again")
    assert "Keep as a group" in browser.go(f"{browser.path}/story").text
