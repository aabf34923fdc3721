"""What the server makes of several phones that tap at one table."""

import random
import uuid
from contextlib import ExitStack
from dataclasses import replace
from itertools import accumulate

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


def tap(kind, seq, t, made_in=1, after=0, **fields):
    """As a page sends it."""
    envelope = {"seq": seq, "t": t, "made_in": made_in, "after": after, "phone": "p", "ready": 0}
    return {"id": uuid.uuid4().hex, "type": kind, **envelope, **fields}


@pytest.fixture
def shared(api, clock):
    seat = api.open(velg(everyone_taps=True))
    clock.sleep(100_000)
    return seat


@pytest.mark.parametrize(
    ("seq", "later", "twin"), [(1, 2000, 1), (1, 2001, None), (0, 5000, 1), (0, -5000, 1)]
)
def test_the_same_report_within_a_few_seconds_is_one_entry(shared, seq, later, twin):
    shared.post(tap("unknown_card", 0, 10_000))
    status, body = shared.post(tap("unknown_card", seq, 10_000 + later))
    assert (status, body.get("twin")) == (409 if twin else 200, twin)


def test_the_same_loss_a_minute_later_goes_to_a_person_with_what_the_log_has(shared):
    shared.post(tap("lose", 0, 1000, player=1))
    shared.post(tap("next_game", 1, 5000))
    body = shared.post(tap("lose", 0, 61_000, player=1))[1]
    assert body == {
        "error": "This tap was made in another game or deal.",
        "beside": [f"{shared.state()['players'][1]} cannot beat it", "Game 2 starts"],
    }


def test_what_was_undone_is_not_called_already_entered(shared):
    shared.post(tap("lose", 0, 1000, player=1))
    shared.post(tap("undo", 1, 1000))
    assert "twin" not in shared.post(tap("lose", 0, 1000, player=1))[1]
    assert shared.post(tap("lose", 2, 1000, player=1))[1]["losses"] == [0, 1, 0]


def test_an_entry_stands_for_one_tap_of_each_phone_and_only_in_its_own_game(shared):
    shared.post(tap("unknown_card", 0, 1000))
    assert shared.post(tap("unknown_card", 0, 1000))[1]["twin"] == 1
    assert shared.post(tap("unknown_card", 1, 1000, after=1))[0] == 200
    shared.post(tap("lose", 2, 1000, player=1))
    shared.post(tap("next_game", 3, 1000))
    assert shared.post(tap("lose", 4, 1000, made_in=2, player=1))[1]["losses"] == [0, 2, 0]


@pytest.mark.parametrize("envelope", [{"ready": 40_000}, {}])
def test_a_card_costs_what_the_stopwatch_showed_though_the_server_was_away(
    tmp_path, clock, envelope
):
    with site(tmp_path, clock) as (app, _tables):
        seat = table(Direct(app))
    clock.sleep(40_000)
    with site(tmp_path, clock) as (app, _tables):
        seat.api = Direct(app)
        assert seat.do("unknown_card", **envelope)["penalties"] == [0, 30, 0]


class Phone:
    """Keeps its taps as static/js/queue.js does, and notes what became of each."""

    def __init__(self):
        self.online, self.queue, self.fates = True, [], []
        self.seq, self.round, self.own = 0, 1, 0

    def report(self, kind, fields, t, event):
        seq = self.seq + len(self.queue)
        made_in = self.round + sum(each["type"] == "next_game" for each, _event in self.queue)
        after = seq if self.queue else self.own
        self.queue.append((tap(kind, seq, t, made_in, after, **fields), event))

    def sync(self, seat):
        while self.online and self.queue:
            sent, event = self.queue.pop(0)
            seat.post(sent)  # Its answer is lost.
            status, body = seat.post(sent)
            self.fates.append((sent, event, status, body.get("twin")))
            self.own = sent["seq"] + 1 if status == 200 else body.get("twin", self.own)
            if status != 200:
                first = max(sent["seq"], body.get("twin", 0))
                for seq, (other, _event) in enumerate(self.queue, first):
                    other |= {"seq": seq, "after": seq}
        if self.online:
            state = seat.state()
            self.seq, self.round = state["seq"], state["game_number"]


def happenings(rng):
    for _game in range(12):
        yield from [("unknown_card", {})] * rng.randrange(4)
        yield "lose", {"player": rng.randrange(2)}
        yield "next_game", {"if_over": True}


@pytest.mark.parametrize("seed", range(8))
def test_phones_that_miss_whole_games_lose_no_tap_and_double_none(tmp_path, clock, seed):
    rng, phones, seat = random.Random(seed), [Phone() for _ in range(3)], None
    with ExitStack() as server:
        for event, (kind, fields) in enumerate(happenings(rng)):
            if seat is None or rng.random() < 0.15:
                server.close()
                api = Direct(server.enter_context(site(tmp_path, clock))[0])
                seat = replace(seat, api=api) if seat else api.open(velg(everyone_taps=True))
            clock.sleep(rng.randrange(8000, 60_000))
            for phone in phones:
                phone.online ^= phone is not phones[0] and rng.random() < 0.15
                phone.sync(seat)
            for phone in rng.sample(phones, 3):
                clock.sleep(rng.randrange(600))
                if rng.random() < 0.8:
                    phone.report(kind, fields, clock.steady(), event)
                phone.sync(seat)
        for phone in phones:
            phone.online = True
            phone.sync(seat)
        log = seat.actions()

    fates = [fate for phone in phones for fate in phone.fates]
    entered = {sent["id"]: event for sent, event, status, _twin in fates if status == 200}
    assert [action["id"] for action in log] == sorted(entered, key=entered.get)
    assert len(set(entered.values())) == len(entered), "something was entered twice"
    games = list(accumulate([1] + [action["type"] == "next_game" for action in log]))
    for sent, event, status, twin in fates:
        if status == 200:
            assert games[sent["seq"]] == sent["made_in"]
        elif twin:  # The only tap that no person is asked about.
            assert entered[log[twin - 1]["id"]] == event
    assert {(status, bool(twin)) for *_tap, status, twin in fates} >= {(409, True), (409, False)}
