"""Real servers on 127.0.0.1: in a thread with injected time, or as a process of their own."""

import http.client
import json
import os
import re
import subprocess
import sys
import threading
import time
import uuid
from contextlib import closing, contextmanager
from dataclasses import dataclass

from werkzeug.routing import Rule

from companion.server.network import Whereabouts
from companion.server.serving import Server, listen
from companion.tables import keys
from companion.tables.registry import Tables
from companion.tables.store import Store
from companion.tables.timekeeper import Timekeeper
from companion.web import errors, password
from companion.web.app import build_app

HOST_KEY = "the-hosts-key"


class _Rule(Rule):
    """Compiles its part of `url_for` only if it is used. That is most of the time of a new app."""

    def _compile_builder(self, *how):
        def build(rule, *values, **named):
            return Rule._compile_builder(rule, *how)(rule, *values, **named)

        return build


errors.Discreet.url_rule_class = _Rule


class _Keeper(Timekeeper):
    """Takes its pulse under a lock, as a test and its server both take it."""

    lock = threading.RLock()

    def pulse(self):
        with self.lock:
            return super().pulse()


class FakeTime:
    """Two clocks in milliseconds. They stand still, or with `running` go on by themselves too."""

    def __init__(self, running=False):
        self._running = running
        self._skipped = 0
        self._keeper = None
        self.wall_error = 0

    def steady(self):
        return self._skipped + (time.monotonic_ns() // 10**6 if self._running else 0)

    def wall(self):
        return 1_800_000_000_000 + self.steady() + self.wall_error

    def keeper(self):
        self._keeper = _Keeper(self.steady, self.wall)
        return self._keeper

    def advance(self, ms):
        """Time passes with the server awake."""
        for step in [1000] * (ms // 1000) + [ms % 1000]:
            self._skipped += step
            self._keeper.pulse()

    def sleep(self, ms):
        """Time passes with the laptop asleep or the server down."""
        self._skipped += ms


@contextmanager
def site(folder, clock, where=None, words=None):
    """The Flask app and its tables, on a real database in `folder`."""
    with closing(Store(folder)) as store:
        tables = Tables(store, clock.keeper())
        where = where or Whereabouts("127.0.0.1", 8000)
        locked_by = password.kept_in(folder, words) if words else None
        yield build_app(tables, where, keys.digest(HOST_KEY), locked_by), tables


@dataclass
class Seat:
    """A table as its holder knows it."""

    api: "Api"
    code: str
    key: str
    seat_key: str | None = None  # of a player's own phone, if a scene has one

    @property
    def path(self):
        return f"/t/{self.code}"

    def post(self, action):
        return self.api.call("POST", f"{self.path}/actions", action, self.key)

    def do(self, kind, **fields):
        status, state = self.post({"id": uuid.uuid4().hex, "type": kind, **fields})
        assert status == 200, state
        return state

    def state(self):
        return self.api.call("GET", self.path)[1]

    def actions(self):
        return self.api.call("GET", f"{self.path}/record.json")[1]["actions"]


class Api:
    def __init__(self, port):
        self.port = port

    def connect(self):
        return http.client.HTTPConnection("127.0.0.1", self.port, timeout=10)

    def call(self, method, path, body=None, key=None):
        headers = {"Accept": "application/json", "Content-Type": "application/json"}
        if key:
            headers["Authorization"] = f"Bearer {key}"
        with closing(self.connect()) as connection:
            connection.request(method, path, body and json.dumps(body).encode(), headers)
            response = connection.getresponse()
            return response.status, json.load(response)

    def open(self, script):
        """Opens a table that has got as far as this Script, or this record."""
        status, opened = self.call("POST", "/tables/import", getattr(script, "record", script))
        assert status == 201, opened
        return Seat(self, **opened)

    @contextmanager
    def events(self, path, **headers):
        """Yields an iterator of the stream's events, each a dict of its fields."""
        with closing(self.connect()) as connection:
            connection.request("GET", f"{path}/events", headers=headers)
            with connection.getresponse() as response:
                assert response.status == 200
                yield _events(response)


def _events(response):
    event = {}
    for line in response:
        name, _colon, value = line.decode().rstrip("\n").partition(": ")
        if name:
            event[name] = value
        else:
            yield event
            event = {}


def next_board(events):
    return next(event for event in events if event["event"] == "board")


@contextmanager
def serving(folder, clock, port=0, words=None):
    """Yields an Api, with the server's `tables` and Flask `app` on it."""
    listener = listen("127.0.0.1", port)
    api = Api(listener.getsockname()[1])
    with site(folder, clock, Whereabouts("127.0.0.1", api.port), words) as (api.app, api.tables):
        ready = threading.Event()
        server = Server(api.app, api.tables, ready.set)
        api.gateway = server.gateway
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            assert ready.wait(10)
            yield api
        finally:
            server.should_exit = True
            thread.join()


class Process(Api):
    """`companion serve`. After `kill`, `start` brings it back on the same port and folder."""

    def __init__(self, folder, *arguments, command=(sys.executable, "-m", "companion"), **popen):
        super().__init__(0)
        self._command = [*command, "--host", "127.0.0.1", "--data", str(folder), *arguments]
        # wakepy is kept away from the desktop of whoever runs the tests.
        env = {**os.environ, "WAKEPY_FAKE_SUCCESS": "1", **popen.get("env", {})}
        self._popen = {**popen, "env": env}

    def start(self):
        self.process = subprocess.Popen(
            [*self._command, "--port", str(self.port)],
            stdout=subprocess.PIPE,
            text=True,
            **self._popen,
        )
        self.welcome = ""
        for line in self.process.stdout:
            self.welcome += line
            if "Ctrl-C" in line:
                break
        self.port = self.port or int(re.search(r"127\.0\.0\.1:(\d+)", self.welcome)[1])
        self.host_path = re.search(r"/host\S*", self.welcome)[0]
        return self

    def kill(self):
        """Gives the log, if standard error is a pipe."""
        self.process.kill()
        return self.process.communicate()[1]

    def __enter__(self):
        return self.start()

    def __exit__(self, *_error):
        if not self.process.stdout.closed:
            self.kill()


def wait_until(holds, seconds=10):
    deadline = time.monotonic() + seconds
    while not (result := holds()):
        assert time.monotonic() < deadline, "it did not happen in time"
        time.sleep(0.01)
    return result
