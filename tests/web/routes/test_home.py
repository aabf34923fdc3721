import pytest

from companion.games import GAMES
from tests.support.clients import Browser
from tests.support.records import Script, velg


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


@pytest.mark.parametrize(
    ("came_from", "goes_to"),
    [
        ("/t/CDFHJ/keep-as-group", "/t/CDFHJ"),
        ("/g/CDFHJ/people/rename", "/g/CDFHJ"),
        ("/g/CDFHJ/paper?game=olmen", "/g/CDFHJ/paper?game=olmen"),
        ("/groups/import", "/"),
        ("/host/tables/CDFHJ/take", "/"),
    ],
)
def test_switching_language_on_the_answer_to_a_form_leads_to_a_page(api, came_from, goes_to):
    headers = {"Referer": f"http://localhost{came_from}"}
    assert (
        api.client.post("/language", data={"language": "nb"}, headers=headers).location == goes_to
    )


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


def test_home_gives_each_table_its_date_its_current_names_and_a_mark_for_practice(api, browser):
    seat = api.open({**Script().record, "date": "2025-03-14"})
    seat.do("rename", player=0, name="Adele")
    browser.go(seat.path).go("/").submit("/practice/olmen").go("/")
    practice, real = browser.page.select(".listing a")
    assert ("Practice" in practice.text, "Practice" in real.text) == (True, False)
    assert (real.time["datetime"], real.span.text[:10]) == ("2025-03-14", "Adele, Ben")


def test_the_rules_give_a_tables_choices_and_mark_those_that_differ(api, browser):
    seat = api.open(Script(card_seconds=20, penalties="subtract"))
    page = browser.go(f"/rules/olmen?table={seat.code}").page
    own = ["You have 20 seconds for a card.", "Penalty points are subtracted from your total."]
    assert set(own) < {choice.text for choice in page.select(".chosen li")}
    assert "15 seconds" not in page.select_one(".chosen").text
    assert [mark.contents[0].strip() for mark in page.select(".here")] == own


def test_the_blank_sheet_has_every_trick_of_the_tables_order_and_each_deal(api, browser):
    seat = api.open(Script(order="direction", deals=3, first_referee=4))
    page = browser.go(f"/rules/olmen/sheet?table={seat.code}").page
    tricks = page.select(".blank-tricks tbody tr")
    orders = [[int(value.contents[0]) for value in row.select("b")] for row in tricks]
    assert [order[0] for order in orders] == [12, 1, 10, 3, 8, 5, 6, 7, 4, 9, 2, 11]
    assert orders[2] == [10, 12, 11, 9, 8, 7, 6, 5, 4, 3, 2, 1]
    assert [row.select("td")[-1].text for row in tricks] == ["FIRST", "LAST"] * 6
    deals = [[cell.text for cell in row.select("td")] for row in page.select("tr:has([rowspan])")]
    assert [cells.index("Referee") for cells in deals] == [4, 0, 1]


def test_only_the_authors_cards_are_printed_under_his_name(api, browser):
    seat = api.open(velg(own_pairs={"A": ["Sevens win", "Sevens lose"]}))
    cards = browser.go(f"/rules/velg-regler/cards?table={seat.code}").page.select(".rule")
    assert [card.i.text for card in cards if "Kjetil Hope" in card.text] == list("BBFFG")
