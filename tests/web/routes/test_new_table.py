import io
import json
from datetime import datetime

import pytest

from companion.games import GAMES
from companion.tables import keys
from tests.support.clients import Browser
from tests.support.records import NAMES, Script, example, velg
from tests.support.servers import HOST_KEY, Seat

OLMEN = {"game": "olmen", "players": NAMES}
TYPED = {"players[]": NAMES}


def table_count(host):
    return len(host.go("/host/tables").page.select(".hosted"))


def record_at(api, browser):
    return api.call("GET", f"{browser.path}/record.json")[1]


def upload(browser, data, form=None):
    form = form or browser.go("/").form("/tables/import")
    return browser.post("/tables/import", {**form, "record": (io.BytesIO(data), "record.json")})


def test_json_opens_a_table_and_gives_its_code_and_key(api):
    status, opened = api.call("POST", "/tables", {**OLMEN, "options": {"first_referee": 3}})
    assert (status, set(opened)) == (201, {"code", "key"})
    assert set(opened["code"]) <= set(keys.CODE_LETTERS)
    state = api.call("GET", f"/t/{opened['code']}")[1]
    assert (state["seq"], state["phase"], state["referee"]) == (0, "dealing", 3)


@pytest.mark.parametrize(
    ("wrong", "cause"),
    [
        ({"game": "skat"}, "skat"),
        ({"players": NAMES[:3]}, "Expected 4 to 7"),
        ({"players": [*NAMES[:4], " ada "]}, "Two players"),
        ({"players": [*NAMES[:4], 5]}, "players.4"),
        ({"options": {"jokers": True}}, "jokers"),
        ({"options": {"deals": 0}}, "options.deals"),
        ({"options": {"carried": [1, 0, 0, 0, 0]}}, "minus"),
    ],
)
def test_a_wrong_set_up_is_refused_with_the_cause(api, host, wrong, cause):
    status, body = api.call("POST", "/tables", {**OLMEN, **wrong})
    assert (status, table_count(host)) == (400, 0)
    assert cause in body["error"]


@pytest.mark.parametrize("game", GAMES)
def test_names_alone_open_a_table_with_the_usual_rules(api, browser, game):
    browser.go(f"/new/{game}").submit("/tables", TYPED)
    assert browser.role == "holder"
    usual = api.call("GET", f"/new/{game}")[1]["options"]
    assert record_at(api, browser)["options"].items() <= usual.items()


def test_seats_left_empty_at_the_end_are_not_players(api, browser):
    browser.go("/new/velg-regler").submit("/tables", {"players[]": [" Åse ", "Bo", "", " ", ""]})
    assert record_at(api, browser)["players"] == ["Åse", "Bo"]


def test_minus_points_need_no_minus_key_and_may_have_a_comma(api, browser):
    carried = {"minus.names[]": NAMES, "minus.points[]": ["6,5", "-6.5", "−3", "", "0"]}
    browser.go("/new/olmen").submit("/tables", TYPED | carried)
    assert record_at(api, browser)["options"]["carried"] == [-6.5, -6.5, -3, 0, 0]


@pytest.mark.parametrize(
    ("name", "message"), [(" ", "empty"), ("ADA", "Two players"), ("x" * 41, "at most 40")]
)
def test_a_name_is_refused_beside_its_field_and_the_form_is_kept(browser, name, message):
    typed = {
        "players[]": ["Ada", '"<b>Ben', name, "Dora", "", "", ""],
        "options.order": "parity",
        "options.deals": "7",
        "options.first_referee": "2",
    }
    sent = browser.go("/new/olmen").filled("/tables", typed)
    kept = browser.post("/tables", sent).form("/tables")
    assert browser.status == 400
    assert message in browser.error_beside("#player-2")
    kept["once"] = sent["once"]
    assert kept.to_dict(flat=False) == sent.to_dict(flat=False)


def test_a_house_rule_is_refused_beside_its_field_and_the_others_are_kept(browser):
    own = {"options.own_pairs.C[]": ["Sevens win", ""], "options.judged": "true"}
    browser.go("/new/velg-regler").submit("/tables", TYPED | own)
    assert "empty" in browser.error_beside("#own-C2")
    kept = browser.form("/tables")
    assert (kept["options.own_pairs.C[]"], kept["options.judged"]) == ("Sevens win", "true")


@pytest.mark.parametrize("field", ["options.order", "options.carried", "options.jokers", "jokers"])
def test_a_fault_that_has_no_place_in_the_form_is_still_named(browser, field):
    browser.post("/tables", {"game": "olmen", **TYPED, field: "jokers"})
    assert (browser.status, "jokers" in browser.text) == (400, True)


def test_a_form_sent_twice_opens_one_table_and_both_answers_hold_its_key(browser, host):
    form = browser.go("/new/olmen").filled("/tables", TYPED)
    path = browser.post("/tables", form).path
    browser.client.delete_cookie("key", path=path)
    assert (browser.post("/tables", form).path, browser.role) == (path, "holder")
    assert table_count(host) == 1


def test_a_form_sent_again_does_not_replace_a_newer_key(browser):
    form = browser.go("/new/olmen").filled("/tables", TYPED)
    path = browser.post("/tables", form).path
    browser.go(f"/host/{HOST_KEY}").post(f"/host/tables/{path[3:]}/take", {})
    assert "Start the deal" in browser.post("/tables", form).text


def test_a_form_that_is_changed_or_fetched_anew_opens_another_table(browser, host):
    form = browser.go("/new/olmen").filled("/tables", TYPED)
    browser.post("/tables", form)
    form["options.deals"] = "3"
    browser.post("/tables", form).go("/new/olmen").submit("/tables", TYPED)
    assert table_count(host) == 3


def test_a_copy_of_the_form_gives_another_browser_no_key_to_the_table(app, browser):
    form = browser.go("/new/olmen").filled("/tables", TYPED)
    assert Browser(app).go("/").post("/tables", form).path != browser.post("/tables", form).path


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_record_saved_by_notepad_opens_from_the_home_page(api, browser, encoding):
    record = {**example("olmen-horn"), "players": ["Åse", *NAMES[1:]]}
    text = json.dumps(record, indent=1, ensure_ascii=False).replace("\n", "\r\n")
    assert upload(browser, text.encode(encoding)).role == "holder"
    assert record_at(api, browser) == record


def test_a_record_saved_as_ansi_is_refused_with_the_remedy(browser):
    record = {**example("olmen-horn"), "players": ["Łukasz", *NAMES[1:]]}
    upload(browser, json.dumps(record, ensure_ascii=False).encode("cp1250"))
    assert (browser.status, "save it as UTF-8" in browser.text) == (400, True)


def test_an_upload_sent_twice_opens_one_table_and_another_file_a_second(browser, host):
    form = browser.go("/").form("/tables/import")
    for value in (1, 1, 2):
        upload(browser, json.dumps(Script().do("start_deal").cards(value).record).encode(), form)
    assert table_count(host) == 2


def test_a_record_opened_by_hand_in_mid_deal_waits_for_its_next_card(api, browser, clock):
    form = browser.go("/").form("/tables/import")
    upload(browser, json.dumps(Script().do("start_deal").cards(5).record).encode(), form)
    clock.advance(60_000)
    state = api.call("GET", browser.path)[1]
    assert (state["paused"], state["clock"]["card_ms"]) == (True, 0)


def test_a_long_record_may_be_posted_the_way_curl_does(api):
    padded = json.dumps(Script().record) + " " * 600_000
    form = "application/x-www-form-urlencoded"
    assert api.client.post("/tables/import", data=padded, content_type=form).status_code == 201


def test_a_bad_record_is_refused_beside_the_field_with_its_action(browser, host):
    record = {**Script().record, "actions": [{"id": "early", "t": 0, "type": "card", "value": 7}]}
    upload(browser, json.dumps(record).encode())
    assert "early" in browser.error_beside("#record")
    assert (browser.status, table_count(host)) == (400, 0)


def test_an_imported_table_goes_on_from_its_last_action(api, clock):
    clock.advance(10_000)
    seat = api.open(Script().do("start_deal", after=500_000).do("card", after=9000, value=7))
    clock.advance(2000)
    state = seat.state()
    assert (state["t"], state["clock"]["card_ms"]) == (511_000, 2000)
    assert not state["clock"]["interrupted"]


def test_a_record_that_leaves_the_clock_no_room_to_run_is_refused(api):
    status, body = api.call("POST", "/tables/import", Script().do("start_deal", 10**15).record)
    assert status == 400
    assert body["error"].startswith('Action "a1": t:')


def test_the_latest_record_that_opens_still_has_a_running_clock(api, clock, browser):
    seat = api.open(Script().do("start_deal", after=10**15 // 2))
    clock.advance(17_000)
    assert seat.do("card", value=7)["scores"][1]["penalties"] == 2
    assert browser.go(f"{seat.path}/panels/log").status == 200


@pytest.mark.parametrize("game", GAMES)
def test_one_tap_opens_a_practice_table_in_play(api, browser, game):
    browser.go("/").submit(f"/practice/{game}")
    state = api.call("GET", browser.path)[1]
    assert (browser.role, state["game"], state["phase"]) == ("holder", game, "playing")
    assert state["seq"] > 0


def test_a_seat_left_empty_in_the_middle_is_not_a_player(api, browser):
    browser.go("/new/velg-regler").submit("/tables", {"players[]": ["Åse", " ", "Bo"]})
    assert record_at(api, browser)["players"] == ["Åse", "Bo"]


def test_a_new_table_has_the_date_on_which_it_was_opened(api, clock):
    code = api.call("POST", "/tables", OLMEN)[1]["code"]
    [listed] = api.call("GET", "/host", key=HOST_KEY)[1]["tables"]
    date = api.call("GET", f"/t/{code}/record.json")[1]["date"]
    assert datetime.fromisoformat(date).timestamp() == listed["opened"] // 1000
    assert listed["date"] == date


@pytest.mark.parametrize("date", ["2024-02-29", "2024-12-31T23:30:00+01:00", "2024-01-01T10:00Z"])
def test_a_record_keeps_its_date_on_another_day(api, date):
    seat = api.open({**Script().record, "date": date})
    assert api.call("GET", f"{seat.path}/record.json")[1]["date"] == date


@pytest.mark.parametrize("date", ["2023-02-29", "31.12.2024", "2024-01-01T10:00", "0001-01-01", 7])
def test_a_date_that_is_none_is_refused(api, date):
    status, body = api.call("POST", "/tables/import", {**Script().record, "date": date})
    assert (status, body["error"].startswith("date: Expected a date")) == (400, True)


class TestPlayAgain:
    @pytest.fixture
    def seat(self, api):
        """Ada refereed, and ends on -10."""
        return api.open(Script(deals=1, order="parity").deal().do("vote_result", winner=0))

    def test_it_offers_the_names_house_rules_and_minus_points(self, api, seat, browser):
        browser.hold(seat).go(f"{seat.path}/again").submit(f"{seat.path}/again")
        record = record_at(api, browser)
        assert (browser.role, record["players"]) == ("holder", NAMES)
        assert record["options"]["carried"] == [-10, 0, 0, 0, 0]
        assert (record["options"]["order"], record["options"]["first_referee"]) == ("parity", 1)

    def test_it_can_switch_game(self, api, seat, browser):
        browser.hold(seat).go(f"{seat.path}/again?game=velg-regler").submit(f"{seat.path}/again")
        state = api.call("GET", f"/t/{seat.state()['next_table']}")[1]
        assert (state["game"], state["players"]) == ("velg-regler", NAMES)

    def test_a_script_can_send_back_what_it_is_offered(self, api, seat):
        again = f"{seat.path}/again"
        offer = api.call("GET", again, key=seat.key)[1]
        assert api.call("POST", again, offer)[0] == 403
        status, opened = api.call("POST", again, offer, seat.key)
        assert (status, seat.state()["next_table"]) == (201, opened["code"])
        assert api.call("POST", again, offer, seat.key) == (201, opened)

    def test_a_script_whose_answer_was_lost_learns_the_key_by_sending_again(self, api, seat):
        again = f"{seat.path}/again"
        opened = api.call("POST", again, OLMEN, seat.key)[1]
        assert api.call("POST", again, OLMEN, seat.key)[1] == opened
        other = api.call("POST", again, {**OLMEN, "players": NAMES[::-1]}, seat.key)
        assert (other[0], set(other[1])) == (409, {"error"})

    @pytest.mark.parametrize("moved", ["earlier", "next"])
    def test_once_a_whistle_has_moved_on_nobody_learns_that_key(self, api, seat, moved):
        again = f"{seat.path}/again"
        opened = api.call("POST", again, OLMEN, seat.key)[1]
        code = seat.code if moved == "earlier" else opened["code"]
        new_key = api.call("POST", f"/host/tables/{code}/take", key=HOST_KEY)[1]["key"]
        for key in (seat.key, new_key):
            learnt = api.call("POST", again, OLMEN, key)[1].get("key")
            assert api.call("GET", f"/t/{opened['code']}/again", key=learnt)[0] == 403

    def test_rules_and_points_outlast_another_game_and_follow_the_person(self, api, seat):
        between = {"game": "velg-regler", "players": ["Frida", "Ben", "ADA", "Cem", "Dora"]}
        second = Seat(api, **api.call("POST", f"{seat.path}/again", between, seat.key)[1])
        offer = api.call("GET", f"{second.path}/again?game=olmen", key=second.key)[1]
        assert offer["options"]["carried"] == [0, 0, -10, 0, 0]
        assert offer["options"]["order"] == "parity"

    def test_it_offers_no_more_minus_points_than_it_takes(self, api):
        seat = api.open(Script(carried=[-100_000, 0, 0, 0, 0]).do("adjust", player=0, points=-5))
        offer = api.call("GET", f"{seat.path}/again", key=seat.key)[1]
        assert offer["options"]["carried"][0] == -100_000
        assert api.call("POST", f"{seat.path}/again", offer, seat.key)[0] == 201

    def test_a_second_visit_or_sending_leads_to_the_same_table(self, seat, browser):
        again = f"{seat.path}/again"
        form = browser.hold(seat).go(again).form(again)
        path = browser.post(again, form).path
        assert browser.post(again, form).path == browser.go(again).path == path

    def test_it_says_who_has_no_seat_in_the_other_game(self, api, browser):
        seat = api.open(velg([*NAMES, "Frida", "Gus", "Hanne"]))
        assert "no seat for Hanne" in browser.hold(seat).go(f"{seat.path}/again?game=olmen").text


def test_the_lesson_has_no_horn_after_an_hour_on_the_rules_page_and_passes_none_on(api, clock):
    seat = Seat(api, **api.call("POST", "/practice/olmen")[1])
    clock.sleep(3600_000)
    assert seat.state()["clock"]["horn"] is False
    assert api.call("GET", f"{seat.path}/again", key=seat.key)[1]["options"]["deal_minutes"] == 15
