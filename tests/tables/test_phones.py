"""What the server makes of several phones that tap at one table."""

import pytest

from tests.support.clients import Direct
from tests.support.records import velg
from tests.support.servers import site


def table(api, **options):
    return api.open(velg(card_seconds=10, **options).do("unknown_card", after=0))


def report(seat, phone, ready):
    state = seat.state()
    pad = {"phone": phone, "seq": state["seq"], "t": state["t"], "ready": ready, "usable": True}
    headers = {"Authorization": f"Bearer {seat.key}"}
    assert seat.api.client.post(f"{seat.path}/pad", json=pad, headers=headers).status_code == 204


def test_where_everyone_taps_only_the_stopwatch_of_the_phone_that_taps_counts(api, clock):
    seat = table(api, everyone_taps=True)
    clock.advance(19_000)
    report(seat, "propped", ready=19_000)
    clock.advance(1000)
    assert seat.do("unknown_card", phone="just woken", ready=500)["penalties"] == [0, 0, 0]


@pytest.mark.parametrize(
    ("envelope", "reason"),
    [({"seq": 0}, "moved on"), ({"seq": 9}, "gone back"), ({"made_in": 2}, "another game")],
)
def test_a_tap_lands_only_on_the_table_that_it_was_made_on(api, envelope, reason):
    status, body = table(api).post({"id": "x", "type": "lose", "player": 1, **envelope})
    assert status == 409
    assert reason in body["error"]


def test_an_echo_says_where_the_table_is_for_the_taps_behind_it(api):
    seat = table(api, everyone_taps=True)
    seat.do("unknown_card", phone="one")
    status, body = seat.post({"id": "x", "type": "unknown_card", "phone": "other", "seq": 2})
    assert (status, body["echo"], body["seq"]) == (409, True, 2)


def test_what_was_undone_is_not_called_already_entered(api):
    seat = table(api, everyone_taps=True)
    seat.do("lose", player=1, phone="one")
    seat.do("undo", phone="one")
    assert seat.do("lose", player=1, phone="other")["losses"] == [0, 1, 0]


def test_an_entry_stands_for_one_tap_of_each_phone_and_only_in_its_own_game(api):
    seat = api.open(velg(everyone_taps=True))
    seat.do("unknown_card", phone="one")
    late = {"type": "unknown_card", "phone": "other", "made_in": 1}
    for _sent_twice in range(2):
        assert seat.post({"id": "x", "seq": 0, **late})[1]["echo"]
    assert seat.post({"id": "y", "seq": 1, **late})[0] == 200

    seat.do("lose", player=1, phone="one")
    seat.do("next_game", phone="one")
    loss = {"id": "z", "type": "lose", "player": 1, "phone": "other", "seq": 4, "made_in": 2}
    assert seat.post(loss)[1]["losses"] == [0, 2, 0]


@pytest.mark.parametrize(("envelope", "points"), [({"ready": 40_000}, 0), ({}, 30)])
def test_a_pads_card_is_not_timed_if_the_server_was_away(tmp_path, clock, envelope, points):
    with site(tmp_path, clock) as (app, _tables):
        seat = table(Direct(app))
    clock.sleep(40_000)
    with site(tmp_path, clock) as (app, _tables):
        seat.api = Direct(app)
        assert seat.do("unknown_card", **envelope)["penalties"] == [0, points, 0]
