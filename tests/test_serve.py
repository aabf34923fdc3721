"""`companion serve` as a process of its own: starting, refusing to start, and stopping."""

import os
import re
import signal
import socket
import sqlite3
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import pytest
from click.testing import CliRunner

from companion import __version__
from companion.cli import main
from companion.server import serving
from companion.tables.database_file import DATABASE
from companion.tables.schema import VERSION
from companion.tables.store import Store
from tests.support.clients import Direct
from tests.support.records import Script
from tests.support.servers import Process, next_board, site


def companion(*arguments):
    command = [sys.executable, "-m", "companion", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=30)


@pytest.fixture
def start(tmp_path, monkeypatch):
    """Runs the command up to the point where it would serve."""
    monkeypatch.setattr(serving, "run", lambda *_arguments, on_ready: on_ready())
    usual = ["--host", "127.0.0.1", "--port", "0", "--data", str(tmp_path)]
    return lambda *arguments: CliRunner().invoke(main, [*usual, *arguments])


@pytest.fixture
def refusal(start):
    """The one line with which the server declines to start."""

    def line_for(folder, port=0):
        result = start("--port", str(port), "--data", str(folder))
        assert (result.exit_code, result.stdout) == (1, "")
        [line] = result.stderr.splitlines()
        return line

    return line_for


def test_it_tells_its_version():
    assert CliRunner().invoke(main, ["--version"]).stdout == f"companion, version {__version__}\n"


def test_help_names_every_command_and_option():
    shown = CliRunner().invoke(main, ["--help"]).stdout
    assert all(
        word in shown
        for word in ("serve", "backup", "replay", "--host", "--port", "--data", "--url")
    )


@pytest.mark.parametrize(
    ("typed", "address"),
    [
        ("192.168.1.20:8000", "http://192.168.1.20:8000"),
        (" HTTPS://Cards.Test/ ", "https://cards.test"),
        ("https://cards.test:443", "https://cards.test"),
        ("http://[fd00::2]:8080", "http://[fd00::2]:8080"),
    ],
)
def test_the_url_is_taken_as_people_type_it(start, typed, address):
    assert f"Open {address}\n" in start("--url", typed).stdout


@pytest.mark.parametrize(
    "typed",
    ["", "ftp://a.test", "a.test/cards", "a.test:port", "me@a.test", "a b", "a" * 300],
    ids=len,
)
def test_a_url_that_cannot_work_is_refused(start, typed):
    result = start("--url", typed)
    assert (result.exit_code, "--url" in result.stderr) == (2, True)


def test_it_starts_in_a_cp1252_console_and_makes_its_folder(tmp_path):
    console = {"env": {**os.environ, "PYTHONIOENCODING": "cp1252"}, "encoding": "cp1252"}
    name = "Åse 🎲 #1" + ("" if os.name == "nt" else "?")  # Windows allows no "?" in a name.
    with Process(tmp_path / "new" / name, **console) as running:
        assert running.call("GET", "/")[0] == 200
        assert "Åse ?" in running.welcome


def test_a_busy_port_gets_one_plain_line(tmp_path, refusal):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        assert f"Port {port} is in use" in refusal(tmp_path, port)


def test_a_folder_that_cannot_be_made_gets_one_plain_line(tmp_path, refusal):
    (tmp_path / "a file").touch()  # Unlike permissions, this stops root too.
    assert "Cannot use the data folder" in refusal(tmp_path / "a file" / "data")


@pytest.mark.everyday
def test_a_file_that_is_no_database_is_refused_untouched(tmp_path, refusal):
    (tmp_path / DATABASE).write_text("a shopping list " * 99)
    assert "not a database" in refusal(tmp_path)
    assert (tmp_path / DATABASE).read_text() == "a shopping list " * 99


@pytest.mark.everyday
def test_a_database_from_a_newer_version_is_refused_untouched(tmp_path, refusal):
    Store(tmp_path).close()
    with closing(sqlite3.connect(tmp_path / DATABASE)) as db:
        db.execute(f"PRAGMA user_version = {VERSION + 1}")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    assert "newer version" in refusal(tmp_path)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_a_second_server_on_the_same_folder_is_refused_and_the_first_goes_on(tmp_path, refusal):
    with Process(tmp_path) as first:
        seat = first.open(Script())
        assert "already running" in refusal(tmp_path)
        assert seat.do("start_deal")["seq"] == 1


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize("stop", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_a_signal_stops_it_quietly_with_phones_connected_and_leaves_one_file(tmp_path, stop):
    stop = signal.Signals[stop]

    def hear_it():  # A background job may inherit deafness to it.
        signal.signal(stop, signal.SIG_DFL)

    started = Process(tmp_path, stderr=subprocess.STDOUT, preexec_fn=hear_it)
    with started as running, ExitStack() as phones:
        seat = running.open(Script())
        assert running.call("GET", "/host", key=running.host_path.split("/")[-1])[0] == 200
        for _phone in range(6):
            next_board(phones.enter_context(running.events(seat.path)))
        for words in (
            b"",
            b"nonsense\r\n\r\n",
            b"POST / HTTP/1.1\r\nHost: x\r\nContent-Length: 9\r\n\r\n",
        ):
            phones.enter_context(socket.create_connection(("127.0.0.1", running.port))).send(words)
        seat.do("start_deal")
        running.process.send_signal(stop)
        printed, _errors = running.process.communicate(timeout=3)
    assert (running.process.returncode, printed) == (0, "")


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_under_nohup_it_outlasts_the_terminal(tmp_path):
    with Process(tmp_path, command=("nohup", sys.executable, "-m", "companion")) as running:
        running.process.send_signal(signal.SIGHUP)
        with pytest.raises(subprocess.TimeoutExpired):
            running.process.wait(0.6)


def test_with_a_password_it_prints_no_secret(start, monkeypatch):
    monkeypatch.setenv("COMPANION_PASSWORD", "open sesame")
    printed = start().output
    assert "/host\n" in printed
    assert not re.search("/host/|sesame", printed)


def test_an_empty_password_is_none_and_it_says_so(start, monkeypatch):
    monkeypatch.setenv("COMPANION_PASSWORD", " ")
    result = start()
    assert "/host/" in result.stdout
    assert "anyone can open tables" in result.stderr


@pytest.mark.everyday
def test_a_backup_made_during_play_opens_with_its_keys(tmp_path, clock):
    copy = tmp_path / "restored" / DATABASE
    copy.parent.mkdir()
    with Process(tmp_path / "live") as running, ThreadPoolExecutor() as others:
        seat = running.open(Script().deal())
        backup = others.submit(companion, "backup", copy, "--data", tmp_path / "live")
        while not backup.done():
            seat.do("penalty", player=0, reason="other")
            time.sleep(0.01)
        played = seat.actions()
    assert "checked 1 table from" in backup.result().stdout
    with site(copy.parent, clock) as (app, _tables):
        seat.api = Direct(app)
        restored = seat.actions()
        assert len(restored) > 49 and restored == played[: len(restored)]
        assert seat.do("start_deal")["seq"] == len(restored) + 1


@pytest.mark.everyday
def test_a_backup_of_nothing_is_refused_in_one_line(tmp_path):
    result = CliRunner().invoke(main, ["backup", str(tmp_path / "copy"), "--data", str(tmp_path)])
    assert (result.exit_code, list(tmp_path.iterdir())) == (1, [])
    assert result.stderr == f"Error: There is no database in {tmp_path}.\n"


@pytest.mark.parametrize("target", [".", "..", "/"])
@pytest.mark.everyday
def test_a_backup_to_a_folder_is_refused_in_one_line(tmp_path, monkeypatch, target):
    Store(tmp_path).close()
    monkeypatch.chdir(tmp_path)
    result = CliRunner().invoke(main, ["backup", "--data", str(tmp_path), target])
    [line] = result.stderr.splitlines()
    assert (result.exit_code, "is a folder. Name the file" in line) == (1, True)
