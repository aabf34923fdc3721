import pytest

from tests.support.clients import Browser
from tests.support.records import velg
from tests.support.servers import Seat

PAUSE = {"id": "x", "type": "pause"}


def ask(seat, player=1):
    """The asker's seat, and the id of the request."""
    status, body = seat.api.call("POST", f"{seat.path}/whistle", {"player": player})
    assert status == 202
    return Seat(seat.api, seat.code, body["key"]), seat.state()["whistle_request"]["id"]


def answer(seat, request, agree=True):
    sent = {"request": request, "agree": agree}
    return seat.api.call("POST", f"{seat.path}/whistle/answer", sent, seat.key)[0]


def test_the_whistle_passes_between_browsers_once_the_holder_agrees(app, seat, browser):
    old = Browser(app).hold(seat)
    assert browser.post(f"{seat.path}/whistle", {"player": "1"}).role == "asker"
    assert "Ben asks to keep the score on their phone" in old.go(seat.path).text
    request = seat.state()["whistle_request"]["id"]
    old.post(f"{seat.path}/whistle/answer", {"request": request, "agree": "true"})
    assert (old.go(seat.path).role, browser.go(seat.path).role) == ("follower", "holder")


@pytest.mark.parametrize(("agree", "statuses"), [(True, (403, 200)), (False, (200, 403))])
def test_after_the_answer_exactly_one_key_works(seat, agree, statuses):
    asker, request = ask(seat)
    assert answer(seat, request, agree) == 200
    assert (seat.post(PAUSE)[0], asker.post(PAUSE)[0]) == statuses
    assert seat.state()["whistle_request"] is None


def test_the_asker_can_neither_tap_nor_agree(seat):
    asker, request = ask(seat)
    assert asker.post(PAUSE)[0] == answer(asker, request) == 403


def test_consent_for_one_phone_is_not_consent_for_a_later_one(seat):
    _asker, request = ask(seat)
    intruder, _request = ask(seat)
    assert (answer(seat, request), intruder.post(PAUSE)[0]) == (409, 403)


def test_the_holder_cannot_lose_the_cookie_by_asking(seat, browser):
    assert browser.hold(seat).post(f"{seat.path}/whistle", {"player": "1"}).status == 409
    assert browser.go(seat.path).role == "holder"


def test_where_everyone_taps_the_asker_waits_and_can_still_tap(api, browser):
    seat = api.open(velg(everyone_taps=True))
    assert (
        "Waiting for the other phone" in browser.post(f"{seat.path}/whistle", {"player": "1"}).text
    )
    assert browser.page.select("#rule-red")
