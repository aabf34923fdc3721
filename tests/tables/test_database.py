"""The upgrade from version 1, and a disk with no room."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import datetime
from functools import partial
from pathlib import PurePosixPath, PureWindowsPath

import pytest

from companion.tables.database_file import DATABASE, CannotOpen, back_up, file_uri
from companion.tables.schema import VERSION
from companion.tables.store import Store
from tests.support.clients import Browser, Direct
from tests.support.records import ROOT, velg
from tests.support.servers import Process, site

OLD = ROOT / "tests" / "fixtures" / "format-1" / DATABASE
COPY = "companion-version-1.sqlite3"
TALLY = {"Dora": 0, "=Emil": 1, "Åse": 0, "Bendik": 1, "Zoë": 1}  # as version 1 showed it
# Upgrades copy after copy, and dies one SQL statement later in each, until one gets through.
KILLING = """
import itertools, os, pathlib, shutil, signal, sqlite3, sys
from companion.tables.store import Store

def connect(*arguments, real=sqlite3.connect, **options):
    db = real(*arguments, **options)
    db.set_trace_callback(lambda _sql: next(left, 0) or os.kill(os.getpid(), signal.SIGKILL))
    return db

for statements in itertools.count(1):
    folder = pathlib.Path(sys.argv[2], f"{statements:03}")
    folder.mkdir(parents=True)
    shutil.copy(sys.argv[1], folder)
    if os.fork() == 0:
        left, sqlite3.connect = iter(range(1, statements)), connect
        Store(folder).close()
        os._exit(0)
    if os.waitstatus_to_exitcode(os.wait()[1]) != -signal.SIGKILL:
        break
"""


def contents(path):
    with closing(sqlite3.connect(path)) as db:
        tables = [row[:7] for row in db.execute("SELECT * FROM tables")]
        return tables, db.execute("SELECT * FROM actions").fetchall()


def shape(path):
    with closing(sqlite3.connect(path)) as db:
        return [*db.execute("PRAGMA user_version"), *db.execute("SELECT sql FROM sqlite_master")]


@pytest.fixture
def old(tmp_path):
    return shutil.copy(OLD, tmp_path / "old.sqlite3")


@pytest.mark.skipif(sys.platform == "win32", reason="forks")
def test_a_kill_at_any_statement_of_the_upgrade_leaves_one_version_whole(tmp_path, old):
    subprocess.run([sys.executable, "-c", KILLING, OLD, tmp_path / "killed"], cwd=ROOT, check=True)
    shapes = []
    for folder in sorted((tmp_path / "killed").iterdir()):
        shapes.append(shape(shutil.copytree(folder, tmp_path / folder.name) / DATABASE))
        Store(folder).close()
        assert contents(folder / DATABASE) == contents(folder / COPY) == contents(old)
        assert shape(folder / COPY) == shape(old)
    assert (len(shapes) > 15, shapes[0][0], shapes[-1][0]) == (True, (1,), (VERSION,))
    assert all(each in (shape(old), shapes[-1]) for each in shapes)


def test_the_tally_is_as_it_was_and_old_tables_are_dated_by_their_opening(tmp_path, clock):
    shutil.copy(OLD, tmp_path)
    with site(tmp_path, clock) as (app, tables):
        rows = Browser(app).go("/t/KMNPR/story").page.select(".tally tbody tr")
        assert {row.th.text: sum(int(cell.text) for cell in row("td")) for row in rows} == TALLY
        [listing] = tables.listings(["CDFHJ"])
        assert datetime.fromisoformat(listing.date).timestamp() == listing.opened // 1000


def test_a_new_database_leaves_no_copy(tmp_path):
    Store(tmp_path).close()
    assert not (tmp_path / COPY).exists()


@pytest.mark.skipif(sys.platform != "linux", reason="limits the files of a running process")
def test_on_a_full_disk_it_starts_and_reads_and_writes_again_when_there_is_room(tmp_path, clock):
    import resource

    room = resource.getrlimit(resource.RLIMIT_FSIZE)
    with site(tmp_path, clock) as (app, _tables):
        seat = Direct(app).open(velg().do("lose", player=0))
    full = {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (0, room[1]))}
    with Process(tmp_path, stderr=subprocess.DEVNULL, **full) as seat.api:
        assert seat.state()["seq"] == 1
        assert seat.post({"id": "x", "type": "undo"})[0] == 507
        resource.prlimit(seat.api.process.pid, resource.RLIMIT_FSIZE, room)
        assert seat.do("undo")["seq"] == 2


@pytest.mark.skipif(sys.platform != "linux", reason="limits the files of a process")
@pytest.mark.parametrize("room", [0, 8192])
def test_with_no_room_for_the_upgrade_it_says_so_and_upgrades_when_there_is(tmp_path, old, room):
    import resource

    (folder := tmp_path / "data").mkdir()
    shutil.copy(OLD, folder)
    result = subprocess.run(
        [sys.executable, "-m", "companion", "--host", "127.0.0.1", "--port", "0", "--data", folder],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
        capture_output=True,
        text=True,
        timeout=30,
    )
    [line] = result.stderr.splitlines()
    assert (result.returncode, "make room" in line) == (1, True), line
    assert (shape(folder / DATABASE), list(folder.glob("*version*"))) == (shape(old), [])
    Store(folder).close()
    assert contents(folder / DATABASE) == contents(folder / COPY) == contents(old)


def test_a_backup_gives_up_on_a_database_that_stays_locked(tmp_path, monkeypatch):
    Store(tmp_path).close()
    monkeypatch.setattr(sqlite3, "connect", partial(sqlite3.connect, timeout=0))
    with closing(sqlite3.connect(tmp_path / DATABASE)) as server:
        server.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT")
        with pytest.raises(CannotOpen, match="locked"):
            back_up(tmp_path, tmp_path / "copy")


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (PureWindowsPath(r"\\nas\cards\a b.db"), "file:////nas/cards/a%20b.db?mode=ro"),
        (PureWindowsPath(r"C:\cards\a.db"), "file:///C:/cards/a.db?mode=ro"),
        (PurePosixPath("/cards/a?.db"), "file:///cards/a%3F.db?mode=ro"),
    ],
)
def test_sqlite_is_given_a_uri_without_a_host(path, uri):
    assert file_uri(path, "mode=ro") == uri
