"""How long a tap takes while others do the worst that the limits allow."""

import asyncio
import json
import math
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from statistics import median

from companion.core.record import MAX_ACTIONS, MAX_RECORD_BYTES
from companion.server.connections import MAX_STREAMS
from tests.bench.checkouts import compared, running
from tests.bench.taps import evening, table_at
from tests.support.records import Script
from tests.support.servers import Seat


async def ordinary(checkouts):
    async for line in _beside("ordinary neighbours", _ordinary_neighbours, checkouts):
        yield line


async def extreme(checkouts):
    async for line in _beside("the extremes", _extreme_neighbours, checkouts):
        yield line


def _ordinary_neighbours(server):
    long, junk = server.open(evening(60)), _junk()
    return {
        "10 phones load a 60-deal table": lambda: _get(server, [long.path] * 10),
        "30 phones read its log": lambda: _get(server, [f"{long.path}/panels/log"] * 30),
        "it takes 300 undos": lambda: _undo(long, 300),
        "24 junk files of 16 MB are uploaded": lambda: _upload(server, junk * 4, {400, 413}),
    }


def _extreme_neighbours(server):
    full = _full_record()
    stored = [_open(server, full) for _table in range(3)]
    return {
        "3 tables of 48,000 actions are loaded": lambda: _get(server, [t.path for t in stored]),
        "6 such records are uploaded": lambda: _upload(server, [full] * 6, {201}),
        "30 downloads of one are left unread": lambda: _leave_unread(stored[0], 30),
        f"{MAX_STREAMS - 6:,} follow one table": lambda: _crowd(server, MAX_STREAMS - 6),
        "2,000 connections say nothing until closed": lambda: _keep_silent(server, 2000),
    }


async def _beside(title, prepare, checkouts):
    worst, peaks = [], []
    for checkout in checkouts:
        with running(checkout) as server:
            neighbours, longest = prepare(server), 0
            server.kill()  # So that their tables have to be loaded.
            server.start()
            table, actions = await table_at(server.port, 0, deals=199)
            actions = iter(actions)
            for name, others in neighbours.items():
                times, line = await taps_while(name, others, table, actions)
                longest = max(longest, *times)
                whose = "The other checkout: " if worst else ""
                yield f"{whose}{line}; peak memory so far {server.peak_megabytes():.0f} MB"
            table.close()
            worst.append(longest)
            peaks.append(server.peak_megabytes())
    yield f"Another table's worst tap beside {title}: {compared(worst, 'ms')}"
    yield f"Peak memory with {title}: {compared(peaks, 'MB')}"


async def taps_while(name, others, table, actions):
    """The time of each tap until `others` returns, and a line that sums them up."""
    began, times = time.perf_counter(), []
    busy = asyncio.ensure_future(asyncio.to_thread(others))
    while not (times and busy.done()):
        times.append(await table.tap(next(actions)) or math.inf)
        await asyncio.sleep(0.03)
    await busy
    return times, (
        f"A tap while {name} ({time.perf_counter() - began:.1f} s):"
        f" median {median(times):.0f} ms, longest {max(times):.0f} ms"
    )


def _full_record():
    """Nearly as many actions as a table holds, with ids as long as they may be."""
    record, actions = evening(200), []
    extras = [{"type": "penalty", "player": 0, "reason": "other"}, {"type": "undo"}]
    for action in record["actions"][:-1]:
        more = [{"type": "pause"}, {"type": "resume"}, *extras]
        ends_a_deal = int(action["id"][1:]) % 49 == 0
        for each in [action, *(extras if ends_a_deal else more)]:
            actions.append({**each, "id": f"{len(actions):0100}", "t": action["t"]})
    assert len(actions) <= MAX_ACTIONS
    return json.dumps({**record, "actions": actions}).encode()


def _junk():
    def filled(start, piece, end):
        return start + piece * ((MAX_RECORD_BYTES - 100) // len(piece)) + end

    return [
        filled(b'{"format": 1, "actions": [', b"[],", b"[]]}"),
        filled(b'{"format": 1, "actions": [', b'{"a":{}},', b"{}]}"),
        filled(b"[", b"1,", b"1]"),
        filled(b'{"format": "', b"x", b'"}'),
        filled(b'["', b'\\"', b'"]'),
        filled(b"", b"\x89PNG", b""),
    ]


def _ask(server, method, path, body=None):
    with closing(server.connect()) as connection:
        connection.timeout = 300
        connection.request(method, path, body, {"Content-Type": "application/json"} if body else {})
        response = connection.getresponse()
        return response.status, response.read()


def _open(server, record):
    return Seat(server, **json.loads(_ask(server, "POST", "/tables/import", record)[1]))


def _at_once(ask, things):
    with ThreadPoolExecutor(len(things)) as phones:
        return set(phones.map(lambda thing: ask(thing)[0], things))


def _get(server, paths):
    assert _at_once(lambda path: _ask(server, "GET", path), paths) == {200}


def _upload(server, files, statuses):
    assert _at_once(lambda file: _ask(server, "POST", "/tables/import", file), files) <= statuses


def _undo(seat, count):
    for _undo in range(count):
        seat.do("undo")


def _dial(server, sockets, path=None):
    phone = sockets.enter_context(socket.create_connection(("127.0.0.1", server.port), 120))
    if path:
        phone.sendall(f"GET {path} HTTP/1.1\r\nHost: table.test\r\n\r\n".encode())
    return phone


def _ask_and_leave_open(server, sockets, path, count):
    for phone in [_dial(server, sockets, path) for _phone in range(count)]:
        assert phone.recv(12) == b"HTTP/1.1 200"


def _leave_unread(seat, count):
    with ExitStack() as sockets:
        _ask_and_leave_open(seat.api, sockets, f"{seat.path}/record.json", count)


def _crowd(server, count):
    seat = server.open(Script().do("start_deal"))
    with ExitStack() as sockets:
        for start in range(0, count, 100):
            _ask_and_leave_open(server, sockets, f"{seat.path}/events", min(100, count - start))
        for value in (1, 2, 3):
            seat.do("card", value=value)
            time.sleep(1.5)


def _keep_silent(server, count):
    with ExitStack() as sockets:
        for phone in [_dial(server, sockets) for _phone in range(count)]:
            with suppress(ConnectionResetError):
                assert phone.recv(1) == b""
