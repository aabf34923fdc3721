"""`flask --app companion run`, as a process of its own."""

import gzip
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
from contextlib import closing, contextmanager, suppress

import pytest

from companion.tables.database_file import DATABASE
from companion.tables.store import Store
from tests.support.clients import HTML, Direct
from tests.support.records import NAMES, ROOT, Script
from tests.support.servers import Api, next_board, site, wait_until

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="moves the data folder by XDG")
FLASK = [sys.executable, "-m", "flask", "--app"]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The folder that `companion` takes by default."""
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    return tmp_path / "companion"


@contextmanager
def flask_run(folder, *options):
    """Yields an Api that answers, and a function that gives each welcome's path to the host."""
    with socket.create_server(("127.0.0.1", 0)) as unused:
        api = Api(unused.getsockname()[1])
    command, printed = (
        [*FLASK, "companion", "run", f"-p{api.port}", *options],
        folder.parent / "out",
    )

    def answers():
        with suppress(ConnectionRefusedError):
            return api.call("GET", "/health")

    with printed.open("w") as out:
        process = subprocess.Popen(
            command,
            stdout=out,
            start_new_session=True,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
    try:
        wait_until(answers, 30)
        yield api, lambda: re.findall(rf":{api.port}(/host\S*)", printed.read_text())
    finally:
        os.killpg(process.pid, signal.SIGINT)  # Ctrl-C reaches the reloader's child too.
        process.wait(10)


def test_it_plays_on_at_the_same_tables_with_a_private_link(folder, clock):
    with site(folder, clock) as (app, _tables):
        seat = Direct(app).open(Script())
    with flask_run(folder) as (seat.api, host_paths):
        seat.do("start_deal")
        with seat.api.events(seat.path) as events:
            assert next_board(events)["id"] == "1"
        [key] = [path.removeprefix("/host/") for path in host_paths()]
        assert seat.api.call("GET", "/host", key=key)[1]["tables"][0]["code"] == seat.code
    assert [each.name for each in folder.glob(f"{DATABASE}*")] == [DATABASE]


def test_the_reloader_hands_the_folder_on_and_the_password_holds(folder, tmp_path, monkeypatch):
    monkeypatch.setenv("COMPANION_PASSWORD", "open sesame")
    (watched := tmp_path / "watched").touch()
    with flask_run(folder, "--debug", "--extra-files", str(watched)) as (api, host_paths):
        assert host_paths() == ["/host"]
        watched.touch()
        wait_until(lambda: len(host_paths()) == 2, 30)
        assert api.call("POST", "/tables", {"game": "olmen", "players": NAMES})[0] == 401


def test_with_debug_an_edited_template_stylesheet_or_script_shows(folder, tmp_path, monkeypatch):
    checkout = tmp_path / "checkout"
    for name in ("companion", "templates", "static"):
        shutil.copytree(ROOT / name, checkout / name)
    monkeypatch.chdir(checkout)

    def fetch(path):
        with closing(api.connect()) as connection:
            connection.request("GET", path, headers={"Accept": HTML, "Accept-Encoding": "gzip"})
            return gzip.decompress(connection.getresponse().read()).decode()

    def address_of(name):
        return re.search(f'"(/static/\\w+/{name})"', fetch(table.path))[1]

    with flask_run(folder, "--debug", "--no-reload") as (api, _host_paths):
        table = api.open(Script())
        for name in ("css/base.css", "js/table.js"):
            cached = address_of(name)
            assert "edited" not in fetch(cached)
            (checkout / "static" / name).write_text("/* edited */")
            assert address_of(name) != cached
            assert fetch(address_of(name)) == "/* edited */"
        template = checkout / "templates" / "base.html"
        template.write_text(template.read_text().replace("</body>", "edited</body>"))
        assert "edited</body>" in fetch(table.path)


def test_a_folder_in_use_gets_one_plain_line(tmp_path):
    command = [*FLASK, f"companion:create_app({str(tmp_path)!r})", "run", "-p0"]
    with closing(Store(tmp_path)):
        result = subprocess.run(command, capture_output=True, text=True, timeout=30)
    assert result.stderr == f"Error: Another Companion is already running on {tmp_path}.\n"
