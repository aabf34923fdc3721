"""A real server is killed, or runs out of disk, and no confirmed action is lost."""

import http.client
import subprocess
import sys
import threading
from contextlib import closing, suppress
from itertools import count

import pytest

from companion.tables.store import Store
from tests.support.clients import Direct
from tests.support.records import Script
from tests.support.servers import Process, next_board, site, wait_until


def penalty(number):
    return {"id": f"p{number}", "seq": number, "type": "penalty", "player": 0, "reason": "other"}


def test_a_commit_waits_for_the_disk(tmp_path):
    """A killed process leaves its writes with the system; only a power cut would show this."""
    with closing(Store(tmp_path)) as store:
        assert store._db.execute("PRAGMA synchronous").fetchone() == (3,)


def test_kill_9_in_mid_play_loses_no_confirmed_action_and_doubles_none(tmp_path):
    confirmed = []

    def tap_until_it_dies():
        with suppress(OSError, http.client.HTTPException):
            for number in count(len(confirmed)):
                assert seat.post(penalty(number))[0] == 200
                confirmed.append(f"p{number}")

    with Process(tmp_path) as server:
        seat = server.open(Script())
        for goal in (5, 40, 80):
            referee = threading.Thread(target=tap_until_it_dies)
            referee.start()
            wait_until(lambda goal=goal: len(confirmed) >= goal)
            server.kill()
            referee.join()
            server.start()
            stored = [action["id"] for action in seat.actions()]
            assert stored in (confirmed, [*confirmed, f"p{len(confirmed)}"])


@pytest.mark.skipif(sys.platform != "linux", reason="limits the files of a running process")
def test_a_full_disk_refuses_the_tap_says_so_and_takes_it_when_there_is_room(tmp_path, clock):
    import resource

    with Process(tmp_path, stderr=subprocess.PIPE) as server:
        seat, pid = server.open(Script()), server.process.pid
        room = resource.prlimit(pid, resource.RLIMIT_FSIZE)
        resource.prlimit(pid, resource.RLIMIT_FSIZE, (1000, room[1]))

        status, body = seat.post(penalty(0))
        assert (status, "disk is full" in body["error"]) == (507, True)
        assert (seat.post(penalty(0))[0], server.call("GET", "/health")[0]) == (507, 503)
        assert server.call("POST", "/practice/olmen")[0] == 507
        with server.events(seat.path) as events:
            assert next_board(events)["id"] == "0"

        resource.prlimit(pid, resource.RLIMIT_FSIZE, room)
        assert server.call("GET", "/health")[0] == 200
        assert seat.post(penalty(0))[0] == 200
        assert server.kill().count(f"POST {seat.path}/actions: Not saved") == 1
    with site(tmp_path, clock) as (app, _tables):
        seat.api = Direct(app)
        assert [action["id"] for action in seat.actions()] == ["p0"]
