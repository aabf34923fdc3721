"""What the server makes of several phones that tap at one table."""

import pytest

from tests.support.records import velg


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
