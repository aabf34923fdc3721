import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.records import EXAMPLES, Script, example, velg
from tests.support.servers import Seat

SEVEN = {"id": "x", "type": "card", "value": 7}


@pytest.mark.parametrize("name", [path.stem for path in sorted(EXAMPLES.glob("*-*.json"))])
def test_an_example_sent_tap_by_tap_comes_to_the_state_of_its_record(api, clock, name):
    record = example(name)
    setup = {part: record[part] for part in ("game", "players", "options")}
    seat = Seat(api, **api.call("POST", "/tables", setup)[1])
    clock.advance(record["actions"][-1]["t"])
    for seq, action in enumerate(record["actions"]):
        assert seat.post({**action, "seq": seq})[0] == 200
    stored = zip(seat.actions(), record["actions"], strict=True)
    assert all(action == {**action, **sent} for action, sent in stored)
    assert {**seat.state(), "code": None} == {**api.open(record).state(), "code": None}


def test_an_action_is_answered_with_the_new_state(seat):
    status, state = seat.post(SEVEN)
    assert (status, state["seq"], state["turn"]) == (200, 2, 2)
    assert state == seat.state()


@pytest.mark.parametrize(
    ("sent", "stored", "dealer"), [({}, True, "Ada"), ({"fair_turns": False}, False, "Ben")]
)
def test_a_new_action_is_stamped_with_the_right_meaning_unless_it_declines(
    api, sent, stored, dealer
):
    table, swap = api.open(Script()), {"id": "s", "type": "swap_seats", "players": [0, 1], **sent}
    assert [table.post(swap)[0] for _again in range(2)] == [200, 200]
    state, [action] = table.state(), table.actions()
    assert (action["fair_turns"], state["players"][state["referee"]]) == (stored, dealer)


def test_an_imported_action_gets_no_stamp(api):
    script = Script().do("swap_seats", players=[0, 1])
    assert api.open(script).actions() == script.record["actions"]


def test_the_state_gives_the_time_and_the_clocks(seat, clock):
    clock.advance(4000)
    seat.post(SEVEN)
    clock.advance(1500)
    state = seat.state()
    assert (state["t"], state["clock"]["deal_ms"], state["clock"]["card_ms"]) == (5500, 5500, 1500)


def test_the_horn_books_nothing_and_does_not_pause(seat, clock):
    clock.advance(16 * 60_000)
    state = seat.state()
    assert (state["clock"]["horn"], state["paused"], state["seq"]) == (True, False, 1)


@pytest.mark.parametrize("again", [{}, {"seq": 1}, {"seq": 99}, {"t": 500}])
def test_the_same_action_again_changes_nothing_whatever_its_seq(seat, clock, again):
    seat.post({**SEVEN, "seq": 1})
    clock.advance(1000)
    state = seat.do("card", value=3)
    assert seat.post({**SEVEN, **again}) == (200, state)


def test_an_action_sent_again_after_its_undo_stays_undone(seat):
    seat.post(SEVEN)
    state = seat.do("undo")
    assert seat.post(SEVEN) == (200, state)


def test_equal_taps_with_different_ids_are_two_taps(seat):
    seat.post(SEVEN)
    assert seat.post({**SEVEN, "id": "y"})[1]["seq"] == 3


def test_of_taps_that_race_for_one_seq_exactly_one_lands(seat):
    with ThreadPoolExecutor(8) as pool:
        answers = pool.map(seat.post, [{**SEVEN, "id": f"x{n}", "seq": 1} for n in range(8)])
    assert sorted(status for status, _body in answers) == [200] + [409] * 7


@pytest.mark.parametrize(
    ("action", "status", "cause"),
    [
        ({**SEVEN, "id": "a1"}, 409, "a1"),
        ({**SEVEN, "seq": 0}, 409, "moved on"),
        ({**SEVEN, "seq": 2}, 409, "gone back"),
        ({"id": "x", "type": "undo", "target": "other"}, 409, "latest"),
        ({"id": "x", "type": "resume"}, 422, "running already"),
        ({**SEVEN, "value": 13}, 400, "value"),
        ({**SEVEN, "value": "7"}, 400, "value"),
        ({**SEVEN, "value": True}, 400, "value"),
        ({**SEVEN, "seq": "1"}, 400, "seq"),
        ({**SEVEN, "t": "soon"}, 400, "soon"),
        ({**SEVEN, "suit": "hearts"}, 400, "suit"),
        ({"id": "x", "type": "revers"}, 400, "revers"),
        ({"type": "pause"}, 400, "id"),
        ([SEVEN], 400, "object"),
    ],
)
def test_a_refusal_names_its_cause_and_changes_nothing(seat, action, status, cause):
    before = seat.state()
    answered, body = seat.post(action)
    assert (answered, list(body)) == (status, ["error"])
    assert cause in body["error"]
    assert seat.state() == before


def test_a_refused_action_does_not_use_up_its_id(seat):
    seat.post({"id": "x", "type": "resume"})
    assert seat.post(SEVEN)[0] == 200


def test_undo_with_a_target_takes_back_that_action_and_stays_in_the_log(seat):
    seat.post(SEVEN)
    assert seat.do("undo", target="x")["turn"] == 1
    assert [action["type"] for action in seat.actions()] == ["start_deal", "card", "undo"]


@pytest.mark.parametrize(
    ("sent", "held"), [(None, 9000), (6000, 6000), (3999, 4000), (-5, 4000), (10**13, 9000)]
)
def test_the_time_of_a_tap_is_held_between_the_last_action_and_now(seat, clock, sent, held):
    clock.advance(9000)
    seat.do("card", value=1, t=4000)
    seat.do("card", value=2, t=sent)
    assert seat.actions()[-1]["t"] == held


def test_taps_that_arrive_late_cost_the_overtime_of_when_they_were_made(seat, clock):
    clock.advance(90_000)
    seat.do("card", value=1, t=15_999)
    state = seat.do("card", value=2, t=15_999 + 20_400)
    assert [score["penalties"] for score in state["scores"]] == [0, 0, 5, 0, 0]


def test_an_action_may_be_a_form_sent_with_the_cookie(seat, browser):
    fields = {"id": "x", "seq": "1", "t": "0", "type": "adjust", "player": "2", "points": "6,5"}
    browser.hold(seat).post(f"{seat.path}/actions", fields)
    assert seat.state()["scores"][2]["total"] == 6.5


@pytest.mark.parametrize("label", ["application/x-www-form-urlencoded", "text/plain", None])
def test_json_is_understood_however_it_is_labelled(api, seat, label):
    headers = {"Authorization": f"bearer {seat.key}"}
    response = api.client.post(
        f"{seat.path}/actions", data=json.dumps(SEVEN), content_type=label, headers=headers
    )
    assert response.json["seq"] == 2


@pytest.mark.parametrize(
    ("headers", "mimetype"),
    [
        ({}, "text/html"),
        ({"Accept": "*/*"}, "text/html"),
        ({"Accept": "text/html, application/json;q=0.9"}, "text/html"),
        ({"Accept": "application/json"}, "application/json"),
        ({"Accept": "application/json, text/plain, */*"}, "application/json"),
        ({"Accept": "application/json, text/html;q=0.5"}, "application/json"),
        ({"Accept": "*/*", "Content-Type": "application/json"}, "application/json"),
    ],
)
def test_a_table_is_a_page_unless_json_is_asked_for(api, seat, headers, mimetype):
    assert api.client.get(seat.path, headers=headers).mimetype == mimetype


def test_a_code_works_in_any_case(api, seat, browser):
    path = seat.path.lower()
    assert api.call("POST", f"{path}/actions", SEVEN, seat.key)[0] == 200
    assert api.call("GET", path)[1]["code"] == seat.code
    assert api.call("GET", f"{path}/record.json")[0] == 200
    assert browser.hold(seat).go(path).role == "holder"


def test_only_the_holders_page_has_controls(seat, browser):
    assert not browser.go(seat.path).page.select("[data-tap]")
    assert browser.hold(seat).go(seat.path).page.select("[data-tap]")


def test_anyone_may_tap_where_the_host_allows_it(api, browser):
    seat = api.open(velg(everyone_taps=True))
    red = {"id": "x", "type": "rule", "rule": "red"}
    assert api.call("POST", f"{seat.path}/actions", red)[1]["rules"] == ["red"]
    assert browser.go(seat.path).page.select("[data-tap]")
    assert browser.go(f"{seat.path}/again").status == 403


@pytest.mark.parametrize("page", ["", "/story", "/panels/log", "/panels/players", "/again"])
def test_markup_in_a_name_stays_text(api, browser, page):
    names = ['"><blink>', "<blink>B", "Åse 🎲", "{{ 7*7 }}", "%(name)s"]
    seat = api.open(Script(players=names).do("penalty", player=0, reason="other"))
    browser.hold(seat).go(seat.path + page)
    assert "blink" in browser.response.text
    assert not browser.page.find("blink")
