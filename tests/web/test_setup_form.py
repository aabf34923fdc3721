"""The set-up form tells every fault beside its field, in the table's words."""

import io

import pytest

from tests.games.olmen.openings import table_of
from tests.support.records import NAMES, Script

BLANKS = ["\u3164", "\u2800\u2800", "\u115f \u200b"]


def test_all_faults_are_told_at_once(browser):
    typed = {
        "players[]": ["Ada", "", "ada", "Dora", ""],
        "options.deals": "0",
        "options.card_seconds": "soon",
        "minus.names[]": ["Dora", "", "Zoe", "", ""],
        "minus.points[]": ["x", "", "5", "", ""],
    }
    browser.go("/new/olmen").submit("/tables", typed)
    told = {
        each["id"]: browser.error_beside(f"#{each['id']}")
        for each in browser.page.select("[aria-invalid]")
    }
    assert set(told) == {"player-1", "player-2", "deals", "card_seconds", "minus-0", "owner-2"}
    assert told["player-1"] == "This seat is empty. It takes 4 to play."
    assert told["deals"] == "Type a whole number from 1 to 200."
    assert len(browser.page.select(".error")) == len(told)
    assert not browser.page.select("details:not([open]) .error")


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ({"options.pairs_off[]": list("ABCDEF")}, "Keep at least one pair in play."),
        ({"options.own_pairs.C[]": ["Up", "Up"]}, "The two sides need different words."),
        ({"players[]": ["", "", "Ada"]}, "This seat is empty. It takes 2 to play."),
        (
            {"players[]": ["Ada", "Ben", *[""] * 5, "ben"]},
            "Two players are called ben. Add an initial.",
        ),
    ],
)
def test_a_fault_is_told_in_the_tables_words_and_unfolded(browser, typed, told):
    browser.go("/new/velg-regler").submit("/tables", {"players[]": NAMES} | typed)
    assert [error.text for error in browser.page.select(".error")] == [told]
    assert not browser.page.select("details:not([open]) .error")


def test_an_empty_field_between_names_is_passed_over(api, browser):
    browser.go("/new/velg-regler").submit("/tables", {"players[]": ["Ada", "", "Cem"]})
    assert api.call("GET", browser.path)[1]["players"] == ["Ada", "Cem"]


def test_own_words_outlast_their_pair_being_switched_off(browser):
    own = {"options.own_pairs.C[]": ["Sevens win", "Sevens lose"], "options.pairs_off[]": ["C"]}
    table = browser.go("/new/velg-regler").submit("/tables", {"players[]": NAMES} | own).path
    offered = browser.go(f"{table}/again").form(f"{table}/again")
    assert {name: offered.getlist(name) for name in own} == own
    rules = browser.go(f"/rules/velg-regler?table={table[3:]}").text
    assert "Pair C is switched off: Sevens win / Sevens lose." in rules


@pytest.mark.parametrize("blank", BLANKS, ids=ascii)
def test_a_name_that_looks_blank_is_refused_when_new_but_opens_from_a_record(api, browser, blank):
    names = [blank, *NAMES[1:]]
    browser.go("/new/olmen").submit("/tables", {"players[]": names})
    assert "empty" in browser.error_beside("#player-0")
    assert api.call("POST", "/tables", {"game": "olmen", "players": names})[0] == 400
    seat = api.open(Script(players=names))
    assert browser.go(f"{seat.path}/story").status == 200
    assert seat.post({"id": "x", "type": "rename", "player": 1, "name": "\uffa0"})[0] == 400


def test_the_way_back_is_offered_only_to_tonights_unfinished_table(api, browser, clock):
    def offered():
        return [link["href"] for link in browser.go("/new/olmen").page.select(".way-back a")]

    playing, over = api.open(Script()), api.open(Script().do("paper_result", totals=[1] * 5))
    browser.go(playing.path).go(over.path)
    assert offered() == [playing.path]
    clock.sleep(13 * 3600 * 1000)
    assert offered() == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("language", ["en", "de"])
def test_a_score_sheet_opened_as_a_record_is_told_what_it_is(
    api, seat, browser, language, encoding
):
    sheet = api.client.get(f"{seat.path}/sheet.csv", headers={"Accept-Language": language}).text
    browser.post("/tables/import", {"record": (io.BytesIO(sheet.encode(encoding)), "sheet.csv")})
    assert "This is a score sheet (CSV)" in browser.error_beside("#record")


def test_a_fault_in_a_name_leaves_the_house_rules_folded(browser):
    browser.go("/new/olmen").submit("/tables", {"players[]": NAMES[:3]})
    assert (browser.status, browser.page.select("details[open]")) == (400, [])


@pytest.mark.parametrize(
    ("field", "start", "told"),
    [
        ("record", b"PK\x03\x04\x90\x81group.json", "Open a saved group"),
        ("record", b"SQLite format 3\0\x90\x81", "a backup"),
        ("group", b"SQLite format 3\0\x90\x81", "a backup"),
    ],
)
def test_a_groups_file_or_a_backup_in_the_wrong_place_is_told_what_it_is(
    browser, field, start, told
):
    path = "/tables/import" if field == "record" else "/groups/import"
    browser.post(path, {field: (io.BytesIO(start), "file")})
    assert told in browser.error_beside(f"#{field}")


def opened_from(api, browser):
    return api.call("GET", browser.path)[1]


@pytest.mark.parametrize(
    ("typed", "referee"),
    [
        (["", "Ben", "Cem", "Dora", "Emil", "Frida", ""], "Cem"),
        (["Ada", "Ben", "", "Dora", "Emil", "Frida", "Gus"], "Dora"),
    ],
)
def test_play_again_with_another_number_keeps_a_deal_each_and_the_turn(
    api, browser, typed, referee
):
    seat = api.open(Script(first_referee=2).do("paper_result", totals=[1, -7, 3, 4, 5]))
    again = f"{seat.path}/again"
    state = opened_from(api, browser.hold(seat).go(again).submit(again, {"players[]": typed}))
    names = list(filter(None, typed))
    assert (state["players"], state["deals"]) == (names, len(names))
    assert names[state["referee"]] == referee
    assert [score["total"] for score in state["scores"]] == [-7 * (n == "Ben") for n in names]


def test_a_number_of_deals_that_was_chosen_stays_for_any_number_of_people(api, browser):
    seat = api.open(Script(deals=3))
    again = f"{seat.path}/again"
    browser.hold(seat).go(again).submit(again, {"players[]": NAMES[:4]})
    assert opened_from(api, browser)["deals"] == 3


@pytest.mark.parametrize("size", range(4, 8))
def test_what_play_again_suggests_to_a_script_opens_a_table(api, size):
    seat = api.open(table_of(size))
    offered = api.call("GET", f"{seat.path}/again", key=seat.key)[1]
    assert (offered["options"]["deals"], offered["options"]["carried"]) == (size, [0] * size)
    assert api.call("POST", f"{seat.path}/again", offered, seat.key)[0] == 201


def test_a_real_set_up_does_not_offer_the_way_back_to_a_practice_table(api, browser):
    browser.post("/practice/olmen", {})
    assert not browser.go("/new/olmen").page.select(".way-back")
    assert browser.go(api.open(Script()).path).go("/new/olmen").page.select(".way-back")
