"""Slow work is held up on purpose here, and everything else has to get past it."""

import json
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from itertools import cycle

from companion.core.log import Log
from companion.server import bodies, gateway
from companion.tables.table import Table
from tests.support.records import Script
from tests.support.servers import next_board, serving, wait_until

CROWD = 20


@contextmanager
def stuck(monkeypatch, owner, name, request, when=lambda *_arguments: True):
    """A crowd makes the request, which gets as far as this method until the block ends."""
    entered, go_on, method = threading.Event(), threading.Event(), getattr(owner, name)

    def held_up(*arguments):
        if when(*arguments):
            entered.set()
            go_on.wait()
        return method(*arguments)

    monkeypatch.setattr(owner, name, held_up)
    with ThreadPoolExecutor(CROWD) as phones:
        answers = [phones.submit(request) for _phone in range(CROWD)]
        try:
            assert entered.wait(10)
            yield
        finally:
            go_on.set()
    assert {answer.result()[0] for answer in answers} <= {200, 201}


def plays_on(seat):
    with seat.api.events(seat.path) as events:
        for seq in range(CROWD):
            assert next_board(events)["id"] == str(seq) == str(seat.state()["seq"])
            seat.do("penalty", player=0, reason="other")
    return True


def test_uploads_hold_up_no_table(server, monkeypatch):
    seat, record = server.open(Script()), Script().deal().record
    with stuck(monkeypatch, Log, "replay", lambda: server.call("POST", "/tables/import", record)):
        assert plays_on(seat)


def test_phones_that_wait_for_long_tables_to_load_hold_up_no_other(tmp_path, clock, monkeypatch):
    with serving(tmp_path, clock) as before:
        long = cycle([before.open(Script().deal()) for _table in range(5)])
        short = before.open(Script())
    with (
        serving(tmp_path, clock, before.port) as server,
        stuck(
            monkeypatch,
            Log,
            "replay",
            lambda: server.call("GET", next(long).path),
            lambda record: record.actions,
        ),
    ):
        assert plays_on(short)


def test_taps_that_pile_up_at_one_table_hold_up_no_other(server, monkeypatch):
    busy, seat = server.open(Script()), server.open(Script())
    with stuck(
        monkeypatch,
        Table,
        "act",
        lambda: busy.post({"id": "a", "type": "start_deal"}),
        lambda table, *_rest: table.code == busy.code,
    ):
        assert plays_on(seat)


def test_readers_of_one_log_hold_up_no_other_table(server, monkeypatch):
    read, seat = server.open(Script().deal()), server.open(Script())

    def read_the_log():
        with closing(server.connect()) as connection:
            connection.request("GET", f"{read.path}/panels/log")
            return [connection.getresponse().status]

    with stuck(monkeypatch, Table, "history", read_the_log):
        assert plays_on(seat)
        assert read.do("start_deal")["seq"] == 50


def test_a_large_record_goes_up_and_comes_down_whole(server):
    script = Script(deals=30)
    for deal in range(30):
        script.deal(deal)
    assert len(json.dumps(script.record)) > bodies.PIECE
    assert server.open(script).actions() == script.record["actions"]


def test_past_the_limit_a_large_file_is_refused_until_another_has_gone(server, monkeypatch):
    monkeypatch.setattr(gateway, "MAX_FILES", 1)
    seat = server.open(Script())

    def download():
        return server.call("GET", f"{seat.path}/record.json")[0]

    with ExitStack() as phones:
        phone = phones.enter_context(socket.create_connection(("127.0.0.1", server.port)))
        phone.sendall(b"POST /tables/import HTTP/1.1\r\nHost: x\r\nContent-Length: 999999\r\n\r\n")
        wait_until(lambda: download() == 429)
        assert plays_on(server.open(Script()))
    wait_until(lambda: download() == 200)
