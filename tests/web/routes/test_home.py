import pytest

from companion.games import GAMES
from tests.support.clients import Browser
from tests.support.records import Script


def test_home_offers_every_game(api, browser):
    assert all(browser.go("/").page.find("a", href=f"/new/{game}") for game in GAMES)
    assert api.call("GET", "/") == (200, {"games": list(GAMES)})


def test_a_code_may_be_typed_in_any_case_and_with_spaces(seat, browser):
    typed = f" {seat.code[:2].lower()} -{seat.code[2:]} "
    assert browser.go("/join", query_string={"code": typed}).path == seat.path


def test_a_wrong_code_is_kept_with_a_message_beside_it(browser):
    browser.go("/join?code=nope")
    assert (browser.status, browser.form("/join")["code"]) == (404, "nope")
    assert "no table" in browser.error_beside("#code")


def test_a_wrong_code_is_json_for_a_script(api):
    assert api.call("GET", "/join?code=nope")[1] == {"error": "There is no table with this code."}


def test_home_lists_the_tables_that_this_browser_saw_latest_first(api, browser):
    first, second, _unseen = (api.open(Script()) for _table in range(3))
    browser.go(first.path).go(second.path).go(first.path).go("/")
    assert [link["href"] for link in browser.page.select(".listing a")] == [first.path, second.path]


@pytest.mark.parametrize(
    ("accepted", "language"),
    [("de-AT,en;q=0.5", "de"), ("nn", "nb"), ("fr, no;q=0.8", "nb"), ("de;q=0", "en"), ("", "en")],
)
def test_a_page_is_in_the_browsers_language(app, accepted, language):
    assert Browser(app, accepted).go("/").page.html["lang"] == language


def test_switching_language_stays_on_the_page_and_is_remembered(seat, browser):
    browser.post(
        "/language", {"language": "de"}, headers={"Referer": f"http://localhost{seat.path}"}
    )
    assert (browser.path, browser.page.html["lang"]) == (seat.path, "de")


@pytest.mark.parametrize("came_from", ["http://other.test/t/A", "http://localhost//other.test"])
def test_switching_language_never_leads_to_another_site(api, came_from):
    response = api.client.post("/language", data={"language": "nb"}, headers={"Referer": came_from})
    assert response.location == "/"


def test_the_rules_go_by_a_tables_house_rules(api, browser):
    seat = api.open(Script(order="direction"))
    assert browser.go("/rules/olmen").text != browser.go(f"/rules/olmen?table={seat.code}").text
    assert browser.status == 200
    assert browser.go(f"/rules/velg-regler?table={seat.code}").status == 404


def test_the_rules_list_a_trump_for_each_deal_where_the_table_plays_so(api, browser):
    text = browser.go(f"/rules/olmen?table={api.open(Script(trump_changes='deal')).code}").text
    assert ("Deal 12" in text, "Trick 12" in text) == (True, False)
