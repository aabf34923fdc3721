"""A person's page is a sum over the group's records."""

import pytest

from tests.groups.evenings import played
from tests.support.groups import evening
from tests.support.records import NAMES, Script, velg
from tests.support.velg_scenes import after_losses


def career(browser, club, name, game="olmen", **query):
    browser.go(f"{club.path}/person", query_string={"name": name, **query})
    return browser.page.select_one(f"[data-game={game}]")


def figures(section):
    return [each.get_text(" ", strip=True) for each in section.select(".figures li")]


def records(section):
    return {link.b.text: link["href"].split("/")[2] for link in section.select(".bests a")}


def sums(section):
    return {row.dt.text: row.dd.text.strip() for row in section.select(".records div")}


def evenings(section):
    return [(link.b.text, link["href"].split("/")[2]) for link in section.select(".outings a")]


@pytest.fixture
def codes(club):
    """Ada is first, last, shares the loss, is second by 2 as best referee, and fourth."""
    scripts = [
        evening([612, 40, 30, 20, 10]),
        evening([-31, 40, 30, 20, 10]),
        evening([20, 40, 30, 10], NAMES[:4]),
        played([42, 50, 30, 20, 10], best_referee=0),
        evening([15, 40, 30, 20, 10], ["ada", *NAMES[1:]]),
    ]
    days = ["2020-05-01", "2020-06-01", "2021-01-01", "2021-02-01", "2021-03-01"]
    return [club.open(each, date=day).code for each, day in zip(scripts, days, strict=True)]


def test_it_has_the_figures_the_places_and_the_records_with_their_evenings(club, browser, codes):
    ada = career(browser, club, " ADA")
    assert figures(ada) == ["5 evenings", "½ lost", "2 safe in a row"]
    assert evenings(ada) == [
        ("Place 4 of 5", codes[4]),
        ("Place 2 of 5", codes[3]),
        ("Place 3 of 4: ½ of a loss", codes[2]),
        ("Place 5 of 5", codes[1]),
        ("Place 1 of 5", codes[0]),
    ]
    assert [each.b.text for each in ada.select(".loser")] == ["Place 3 of 4: ½ of a loss"]
    assert records(ada) == {
        "Highest total: 612": codes[0],
        "Lowest total: −31": codes[1],
        "Narrowest escape: 2": codes[3],
    }
    assert sums(ada) == {"Longest safe run": "2", "Best referee": "1"}


def test_a_sum_is_never_shown_as_the_record_of_one_evening(club, browser):
    def fined(times):
        script = velg()
        for _penalty in range(times):
            script.do("penalty", player=0, reason="other")
        return club.open(script.do("lose", player=1)).code

    worst, _other = fined(3), fined(2)
    ada = career(browser, club, "Ada", "velg-regler")
    assert records(ada) == {"Most penalty points in one evening: 3": worst}
    assert sums(ada)["Penalties and overtime"] == "5"


def test_the_season_leads_to_it_under_the_year_that_is_chosen(club, browser, codes):
    browser.go(browser.go(f"{club.path}?year=2020").page.find("a", string="Ada")["href"])
    assert figures(browser.page)[:2] == ["2 evenings", "0 lost"]
    browser.go(browser.page.find("a", string="2021")["href"])
    assert figures(browser.page)[:2] == ["3 evenings", "½ lost"]
    assert browser.go(club.path).page.select_one(".records a")["href"].endswith("name=Ada")


def test_corrections_merges_and_evenings_taken_out_show_at_once(club, browser, codes):
    club.open(evening([3, 1, 2, 4, 5], ["A/B & <i>", *NAMES[1:]]))
    club.post("people/merge", name="Ada", into="A/B & <i>")
    club.post("remove", table=codes[0])
    club.post(f"paper?table={codes[1]}", date="2020-06-01", players=NAMES, totals=[99, 1, 2, 3, 4])
    merged = career(browser, club, "Ada")
    assert browser.page.h1.text == "A/B & <i>"
    assert figures(merged) == ["5 evenings", "1½ lost", "0 safe in a row"]
    assert records(merged)["Highest total: 99"] == codes[1]


def test_in_velg_regler_the_evening_is_lost_by_whoever_lost_most(club, browser):
    script = velg().do("lose", player=0).do("next_game").do("lose", player=0).do("next_game")
    table = club.open(script.do("lose", player=1).do("next_game"))
    ada, ben = (career(browser, club, name, "velg-regler") for name in ("Ada", "Ben"))
    assert figures(ada) == ["1 evening", "3 games", "2 lost", "0 safe in a row"]
    assert records(ada) == {"Most losses in one evening: 2": table.code}
    assert evenings(ada) == [("Place 3 of 3: lost", table.code)]
    assert evenings(ben) == [("Place 2 of 3", table.code)]


def test_finishing_an_evening_of_velg_regler_changes_nothing_in_the_season(club):
    table = club.open(after_losses(velg(), 0, 1, 0))
    before = club.season()
    table.do("end_evening")
    assert club.season() == before
    assert before["evenings"][0]["losers"] == ["Ada"]


def test_somebody_who_left_early_has_an_evening_and_no_place(club, browser):
    script = Script().deal().do("substitute", player=0, name="Frida").do("end_evening")
    club.open(script.do("vote_result", winner=None))
    ada = career(browser, club, "Ada")
    assert (figures(ada)[0], evenings(ada)[0][0]) == ("1 evening", "Left early")


def test_a_stranger_and_a_person_without_a_result_are_told_so(club, browser):
    club.open(Script().do("start_deal"))
    assert (career(browser, club, "Ada"), "No result yet" in browser.text) == (None, True)
    career(browser, club, "Zoe")
    assert (browser.status, "Nobody in this group is called Zoe" in browser.text) == (404, True)


def test_whoever_held_no_card_or_was_replaced_gets_no_safe_evening_or_record(club, browser):
    script = Script(players=[*NAMES, "Finn", "Gro"]).deal(1).do("substitute", player=1, name="Fay")
    club.open(script.do("end_evening").do("vote_result", winner=None))
    for name in ("Gro", "Ben"):
        section = career(browser, club, name)
        assert (figures(section)[-1], records(section)) == ("0 safe in a row", {})


def test_a_regular_who_comes_late_brings_their_minus_points(club):
    club.open(evening([-31, 40, 30, 20, 10]))
    table = club.open(Script(players=NAMES[1:]).deal(1))
    score = table.do("join", name=" ada ")["scores"][4]
    assert (score["carried"], score["missed"], score["total"]) == (-31, 78, 47)


def test_a_person_keeps_their_colour_in_the_season_when_their_rank_changes(club, browser):
    for totals in ([1, 2, 3, 4, 5], [1, 2, 4, 3, 5], [1, 2, 4, 3, 5]):
        club.open(evening(totals))
    ends = browser.go(club.path).page.select(".ends g")
    assert {each["data-short"]: each["class"] for each in ends} == {
        "Dora": ["line-3"],
        "Cem": ["line-2"],
    }
