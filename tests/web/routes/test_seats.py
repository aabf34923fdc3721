"""A player's own phone, as a script sees it."""

import pytest

from companion.tables.disputes import OPEN_MS
from tests.support.clients import Direct
from tests.support.records import NAMES, Script, velg
from tests.support.servers import Seat, site

VOTING = Script(deals=2).deal(1).deal(2)


def post(table, route, key=None, **body):
    return table.api.call("POST", f"{table.path}/{route}", body, key)


def take(table, player):
    status, body = post(table, "seats", player=player)
    assert status == 201
    return body["key"]


def seat_of(table, key):
    stream = table.api.client.get(
        f"{table.path}/events?once", headers={"Authorization": f"Bearer {key}"}
    )
    return int(stream.text.partition("event: seat\ndata: ")[2].split()[0])


def objections(table):
    tables = table.api.app.extensions["companion"].tables
    return {each.target: each.against for each in tables.find(table.code).snapshot.disputes}


@pytest.mark.parametrize("script", [Script(), velg()], ids=["olmen", "velg"])
def test_the_first_to_ask_has_the_seat_until_they_or_the_referee_free_it(api, script):
    table = api.open(script)
    key, other = take(table, 1), take(table, 2)
    assert post(table, "seats", player=1)[0] == 409
    assert post(table, "seats/free", other, player=1)[0] == 403
    assert post(table, "seats/free", key, player=1)[0] == 200
    assert post(table, "seats/free", table.key, player=2)[0] == 200
    assert (seat_of(table, key), seat_of(table, other), seat_of(table, take(table, 1))) == (
        -1,
        -1,
        1,
    )


def test_a_seat_follows_its_person_and_ends_with_a_substitute(api):
    table = api.open(Script().deal())
    ben, cem = take(table, 1), take(table, 2)
    table.do("swap_seats", players=[1, 4])
    table.do("rename", player=4, name="Benno")
    table.do("substitute", player=2, name="Frida")
    assert (seat_of(table, ben), seat_of(table, cem)) == (4, -1)
    assert seat_of(table, take(table, 2)) == 2

    players = ["benno", "Cem", "Ada"]
    again = post(table, "again", table.key, game="velg-regler", players=players)[1]
    assert [seat_of(Seat(api, **again), key) for key in (ben, cem)] == [0, -1]


def test_a_seat_outlasts_a_restart_and_its_key_is_stored_nowhere(tmp_path, clock):
    with site(tmp_path, clock) as (app, _tables):
        table = Direct(app).open(Script())
        key = take(table, 3)
    assert not any(key.encode() in path.read_bytes() for path in tmp_path.iterdir())
    with site(tmp_path, clock) as (app, _tables):
        table.api = Direct(app)
        assert seat_of(table, key) == 3
        assert table.api.call("GET", f"{table.path}/record.json")[1]["actions"] == []


def test_a_seats_key_changes_nothing_that_a_follower_cannot(seat):
    key = take(seat, 1)
    assert post(seat, "actions", key, id="x", type="pause")[0] == 403
    assert post(seat, "again", key, game="olmen", players=NAMES)[0] == 403
    assert post(seat, "ballot/begin", key)[0] == 403


def test_seats_vote_in_any_order_and_so_does_the_referees_phone(api, tmp_path):
    table = api.open(VOTING)
    keys = {seat: take(table, seat) for seat in (0, 3, 4)}
    files = {path: path.read_bytes() for path in tmp_path.iterdir()}
    assert post(table, "ballot", keys[3], voter=0, choice=1)[0] == 403
    for voter, choice in ((3, 1), (3, 0), (0, 1)):
        assert post(table, "ballot", keys[voter], voter=voter, choice=choice)[0] == 200
    assert table.state()["ballot"]["voted"] == 2
    answers = [post(table, "ballot", table.key, voter=n, choice=0)[0] for n in (0, 2, 1, 2)]
    assert answers == [409, 200, 200, 409]
    assert files == {path: path.read_bytes() for path in tmp_path.iterdir()}
    for _twice in range(2):
        assert post(table, "ballot", keys[4], voter=4, choice=1)[0] == 200
    table.api.call("POST", f"{table.path}/ballot/reveal", {}, table.key)
    assert [each["winner"] for each in table.actions() if "winner" in each] == [1]


def test_seats_cannot_start_a_ballot_on_a_score_in_doubt_but_a_script_can(api):
    script = Script(deals=1).do("start_deal").do("trick_winner", player=1)
    script.do("end_deal", leftovers=[0] * 5)
    table = api.open(script)
    key = take(table, 2)
    assert post(table, "ballot", key, voter=2, choice=0)[0] == 409
    assert post(table, "ballot", table.key, voter=0, choice=0)[0] == 200
    assert post(table, "ballot", key, voter=2, choice=0)[0] == 200


def test_an_objection_writes_nothing_and_is_for_the_four_players(seat):
    ada, ben = take(seat, 0), take(seat, 1)
    seat.post({"id": "fine", "type": "penalty", "player": 2, "reason": "other"})
    answers = [
        post(seat, "objection", key, target="fine", objects=True) for key in (ada, None, ben)
    ]
    assert [status for status, _body in answers] == [403, 403, 200]
    assert (objections(seat), seat.state()["seq"]) == ({"fine": [1]}, 2)
    seat.do("card", value=5)
    assert objections(seat) == {"fine": [1]}
    post(seat, "objection", ben, target="fine", objects=False)
    assert objections(seat) == {"fine": []}


@pytest.mark.parametrize(
    "ending",
    [
        {"type": "waive", "target": "fine"},
        {"type": "appeal", "target": "fine", "against": [1]},
        {"type": "move_penalty", "target": "fine", "player": 3},
    ],
)
def test_objections_end_with_the_referees_answer_and_come_back_if_it_is_undone(seat, ending):
    ben = take(seat, 1)
    seat.post({"id": "fine", "type": "penalty", "player": 2, "reason": "other"})
    assert post(seat, "objection", ben, target="fine", objects=True)[0] == 200
    seat.post({"id": "x", **ending})
    assert post(seat, "objection", ben, target="fine", objects=True)[0] == 409
    seat.do("undo")
    assert objections(seat) == {"fine": [1]}
    seat.do("undo")
    assert objections(seat) == {}


def test_an_objection_waits_for_its_answer_but_the_first_must_come_in_time(seat, clock):
    ben, cem = take(seat, 1), take(seat, 2)
    for fine in ("first", "second"):
        seat.post({"id": fine, "type": "penalty", "player": 2, "reason": "other"})
    assert post(seat, "objection", ben, target="first", objects=True)[0] == 200
    clock.advance(OPEN_MS + 1)
    assert post(seat, "objection", ben, target="second", objects=True)[0] == 409
    seat.do("pause")
    assert post(seat, "objection", cem, target="first", objects=True)[0] == 200
    assert objections(seat) == {"first": [1, 2]}


def test_a_seat_is_told_when_the_passed_phone_has_voted_for_it(api):
    table = api.open(VOTING)
    ada = take(table, 0)
    assert post(table, "ballot", table.key, voter=0, choice=1)[0] == 200
    status, body = post(table, "ballot", ada, voter=0, choice=0)
    assert (status, "is in already" in body["error"]) == (409, True)


def test_overtime_and_a_ruling_can_be_objected_to(seat, clock):
    ben = take(seat, 1)
    clock.advance(20_000)
    seat.post({"id": "late", "type": "card", "value": 5})
    assert post(seat, "objection", ben, target="late", objects=True)[0] == 200
    seat.do("trick_winner", player=2)
    seat.post({"id": "ruled", "type": "award_trick", "deal": 1, "trick": 1, "player": 3})
    assert post(seat, "objection", ben, target="ruled", objects=True)[0] == 200
