import socket
import time
from contextlib import ExitStack

import pytest

from companion.drawing import board
from companion.server import connections, stream
from tests.support.records import Script
from tests.support.servers import next_board, wait_until


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(connections, "SILENT_SECONDS", 0.3)


@pytest.fixture
def dial(server):
    with ExitStack() as phones:

        def connect(words=b""):
            phone = phones.enter_context(socket.create_connection(("127.0.0.1", server.port), 10))
            phone.sendall(words)
            return phone

        yield connect


def hung_up(phone):
    try:
        while phone.recv(1 << 20):
            pass
    except ConnectionError:
        pass
    return True


def test_whoever_falls_silent_is_hung_up_on_but_not_a_follower(
    impatient, server, dial, monkeypatch
):
    monkeypatch.setattr(stream, "BEAT_SECONDS", 60)
    seat = server.open(Script())
    with server.events(seat.path) as events:
        next_board(events)
        silent = [
            dial(),
            dial(b"GET / HT"),
            dial(b"GET / HTTP/1.1\r\nHost: x\r\n\r\n"),
            dial(b"POST /tables HTTP/1.1\r\nHost: x\r\nContent-Length: 99\r\n\r\n{"),
        ]
        assert all(map(hung_up, silent))
        seat.do("start_deal")
        assert next_board(events)["id"] == "1"


def test_a_head_that_trickles_is_cut_off_and_a_body_that_trickles_is_not(impatient, dial):
    head = dial(b"GET / HTTP/1.1\r\nCookie: ")
    body = dial(b"POST /tables HTTP/1.1\r\nHost: x\r\nContent-Length: 200\r\n\r\n")
    sent = 0
    with pytest.raises(ConnectionError):
        while sent < 199:
            sent += body.send(b" ")
            head.send(b"x")
            time.sleep(0.03)
    body.sendall(b" " * (200 - sent))
    assert body.recv(12) == b"HTTP/1.1 400"


def test_a_stalled_follower_delays_nobody_and_is_dropped(impatient, server, dial, monkeypatch):
    seat = server.open(Script().do("start_deal"))
    # The stalled phone reads German, and one German board fills every buffer on its way.
    event = board.event

    def swollen(snapshot, to, **options):
        return event(snapshot, to, **options) + b":" * 2**24 * (to.language.code == "de")

    monkeypatch.setattr(board, "event", swollen)
    with server.events(seat.path) as events:
        next_board(events)
        request = f"GET {seat.path}/events HTTP/1.1\r\nHost: x\r\nAccept-Language: de\r\n\r\n"
        stalled = dial(request.encode())
        wait_until(lambda: len(server.gateway.streams) == 2)
        for value in range(1, 5):
            seq = seat.do("card", value=value)["seq"]
            assert next_board(events)["id"] == str(seq)
        wait_until(lambda: len(server.gateway.streams) == 1)
        assert hung_up(stalled)


def test_idle_connections_make_room_for_new_ones(server, dial, monkeypatch):
    monkeypatch.setattr(connections, "MAX_CONNECTIONS", 20)
    seat = server.open(Script())
    with server.events(seat.path) as events:
        next_board(events)
        idle = [dial() for _phone in range(60)]
        seat.do("start_deal")
        assert all(map(hung_up, idle[:40]))
        assert next_board(events)["id"] == "1"
