import re

import pytest

from tests.support.clients import Browser, Direct
from tests.support.records import Script
from tests.support.scenes import all_vote
from tests.support.servers import site

VOTING = Script(deals=2).deal(1).deal(2)


def vote(seat, *choices, first=0):
    """Returns the answers."""
    return [
        seat.api.call("POST", f"{seat.path}/ballot", {"voter": voter, "choice": choice}, seat.key)
        for voter, choice in enumerate(choices, first)
    ]


@pytest.fixture
def seat(api):
    return api.open(VOTING)


@pytest.mark.parametrize(
    ("choices", "winner"), [([1, 1, 0, None, 1], 1), ([0, 1, 0, 1, None], None), ([None] * 5, None)]
)
def test_the_fifth_vote_writes_the_winner_and_nothing_else(seat, choices, winner):
    _status, state = vote(seat, *choices)[-1]
    [result] = seat.actions()[len(VOTING.record["actions"]) :]
    assert state["phase"] == "finished"
    assert result == {**result, "type": "vote_result", "winner": winner}
    assert set(result) == {"id", "t", "type", "winner"}


def test_votes_leave_no_trace_in_the_data_folder(seat, tmp_path):
    def files():
        return {path.name: path.read_bytes() for path in tmp_path.iterdir()}

    before = files()
    vote(seat, 1, 0, None, 1)
    assert seat.state()["ballot"]["voted"] == 4
    assert files() == before


@pytest.mark.parametrize("voters", [1, 4, 5])
def test_nothing_that_is_sent_out_depends_on_who_chose_whom(api, app, voters):
    def everything_seen(choices):
        seat = api.open(VOTING)
        seen = [str(vote(seat, *choices[:voters]))]
        for browser in (Browser(app), Browser(app).hold(seat)):
            for page in ("", "/story", "/panels/log", "/record.json", "/sheet.csv"):
                seen.append(browser.go(seat.path + page).response.text)
        last_id = seat.actions()[-1]["id"]
        # A board's edition is a checksum of what is shown, the table's code included.
        return [
            re.sub(f'{seat.code[:4]}-?{seat.code[4:]}|{last_id}|data-edition="\\w+"', "", text)
            for text in seen
        ]

    assert everything_seen([1, 1, 1, 1, 1]) == everything_seen([0, None, 1, 1, None])


@pytest.mark.parametrize(("voter", "choice", "status"), [(0, 1, 409), (1, 4, 422)])
def test_a_second_vote_or_one_for_no_referee_is_refused(seat, voter, choice, status):
    vote(seat, 1)
    assert vote(seat, choice, first=voter)[0][0] == status
    assert seat.state()["ballot"]["voted"] == 1


def test_only_the_holders_phone_takes_votes(api, seat):
    assert api.call("POST", f"{seat.path}/ballot", {"voter": 0, "choice": 0})[0] == 403


def test_no_vote_is_taken_before_the_last_deal_is_over(api):
    assert vote(api.open(Script()), 0) == [(422, {"error": "No ballot is open."})]


def test_the_pages_form_may_abstain_and_is_answered_with_nothing(seat, browser):
    fields = {"voter": "0", "choice": ""}
    browser.hold(seat).post(f"{seat.path}/ballot", fields, headers={"HX-Request": "true"})
    assert (browser.status, seat.state()["ballot"]["voted"]) == (204, 1)


def test_votes_outlast_a_penalty_and_whatever_is_undone(seat):
    vote(seat, 0, 0)
    assert seat.do("penalty", player=0, reason="whining")["ballot"]["voted"] == 2
    assert seat.do("add_deals")["ballot"] is None
    assert seat.do("undo")["ballot"]["voted"] == 2
    seat.do("vote_result", winner=1)
    assert seat.do("undo")["ballot"]["voted"] == 2


def test_votes_lapse_when_another_deal_is_played_and_the_board_says_so(seat, browser):
    vote(seat, 0, 0)
    for kind, fields in (
        ("add_deals", {}),
        ("start_deal", {}),
        ("end_deal", {"leftovers": [0] * 5}),
    ):
        seat.do(kind, **fields)
    assert seat.do("end_evening")["ballot"] == {"voted": 0, "restarted": False}
    assert "The earlier votes have lapsed" in browser.go(seat.path).text


def test_votes_lapse_when_the_candidates_change(api):
    seat = api.open(Script(deals=2).deal(1).do("start_deal").do("end_deal", leftovers=[0] * 5))
    vote(seat, 1)
    for kind in ("undo", "undo"):
        seat.do(kind)
    seat.do("next_referee", player=3)
    seat.do("start_deal")
    assert seat.do("end_deal", leftovers=[0] * 5)["ballot"]["voted"] == 0
    assert vote(seat, 3)[0][0] == 200


def test_undoing_the_result_opens_an_empty_ballot(seat):
    vote(seat, 0, 0, 0, 0, 0)
    assert seat.do("undo")["ballot"] == {"voted": 0, "restarted": False}


@pytest.mark.parametrize("wall_error", [0, -3_600_000])
def test_a_restart_starts_the_ballot_again_and_says_so(tmp_path, clock, wall_error):
    with site(tmp_path, clock) as (app, _tables):
        seat = Direct(app).open(VOTING)
        vote(seat, 0, 0, 0)
        assert "starts again" not in Browser(app).go(seat.path).text
    clock.sleep(2000)
    clock.wall_error = wall_error
    with site(tmp_path, clock) as (app, _tables):
        seat.api = Direct(app)
        assert seat.state()["ballot"] == {"voted": 0, "restarted": True}
        assert "starts again" in Browser(app).go(seat.path).text
        vote(seat, 1, 1, None, None, None)
        assert seat.actions()[-1]["winner"] == 1


def test_undoing_a_whole_ballot_takes_a_second_tap(seat, browser):
    vote(seat, 0, 0, 0, 0, 0)
    browser.hold(seat)
    [undo] = browser.go(seat.path).page.select("[data-tap='type=undo']")
    assert undo.find_parent("dialog")


def test_the_ballot_asks_about_no_break_of_an_earlier_deal(api, browser):
    script = Script(deals=2).do("start_deal").do("card", value=1, after=90_000)
    script.do("end_deal", leftovers=[0] * 5).deal()
    page = browser.hold(seat := api.open(script)).go(seat.path).page
    assert not page.select("[data-question^=late]")


def reveal(seat, key):
    return seat.api.call("POST", f"{seat.path}/ballot/reveal", {}, key)


def test_guests_phones_alone_cannot_end_an_evening(seat):
    all_vote(seat)
    assert (seat.state()["phase"], seat.state()["ballot"]["voted"]) == ("voting", 5)
    assert [reveal(seat, key)[0] for key in (None, seat.seat_key)] == [403, 403]
    seat.do("penalty", player=1, reason="cheering")
    status, state = reveal(seat, seat.key)
    assert (status, state["phase"], state["scores"][0]["award"]) == (200, "finished", -10)
    assert reveal(seat, seat.key)[1]["seq"] == state["seq"]
    assert seat.do("undo")["ballot"]["voted"] == 0


def test_nothing_is_revealed_before_everyone_has_voted(api, seat):
    vote(seat, 0, 0, 0, 0)
    for table in (seat, api.open(Script())):
        assert reveal(table, table.key) == (409, {"error": "Not everyone has voted yet."})


def test_the_referee_sees_who_voted_on_their_own_phone_and_nobody_how(api, seat, browser):
    vote(seat, 1, 1, 1, 1)
    key = api.call("POST", f"{seat.path}/seats", {"player": 4})[1]["key"]
    api.call("POST", f"{seat.path}/ballot", {"voter": 4, "choice": 1}, key)
    assert "The referee reveals the result." in browser.go(seat.path).text
    assert "Ben is the best" not in browser.text
    notes = browser.hold(seat).go(seat.path).page.select("#totals .remark span")
    assert [each.text for each in notes] == ["has voted"] * 4 + ["voted on own phone"]


def test_whoever_has_left_has_no_vote_and_is_not_waited_for(api):
    seat = api.open(Script(deals=2).deal(1).do("sit_out", player=4).deal(2))
    assert vote(seat, 0, 0, 0, 0)[-1][1]["phase"] == "finished"
