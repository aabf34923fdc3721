"""Starting on a desktop: the browser that opens, and the starter for next week."""

import os
import re
import shlex
import socket
import subprocess
import sys
from contextlib import contextmanager

import pytest

from companion.server import desktop
from tests.support.records import ROOT
from tests.support.servers import Api, Process, wait_until

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's terminal and desktop")
AWKWARD = "Zoë's 100% $HOME & (cards)"
ON_A_DESKTOP = {"DISPLAY": ":nowhere", "WAKEPY_FAKE_SUCCESS": "1"}


@pytest.fixture(autouse=True)
def _no_desktop(monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "SSH_TTY", "XDG_CONFIG_HOME", "XDG_DESKTOP_DIR"):
        monkeypatch.delenv(name, raising=False)


@contextmanager
def in_a_terminal(folder, *options, **env):
    """Yields the server, and the file to which its "browser" writes the address."""
    opened, (ours, theirs) = folder / "opened", os.openpty()
    browser = f"sh -c 'echo $0 > {opened}' %s"
    command = [sys.executable, "-m", "companion", "--host", "127.0.0.1", "--port", "0", *options]
    env = {**os.environ, "BROWSER": browser, **env}
    with subprocess.Popen([*command, "--data", folder], stdout=theirs, env=env) as process:
        try:
            printed = b""
            while b"Ctrl-C" not in printed:
                printed += os.read(ours, 9999)
            yield Api(int(re.search(rb"127\.0\.0\.1:(\d+)", printed)[1])), opened
        finally:
            process.terminate()
    os.close(ours)
    os.close(theirs)


@on_linux
def test_in_a_terminal_on_a_desktop_it_opens_the_hosts_page(tmp_path):
    with in_a_terminal(tmp_path, **ON_A_DESKTOP) as (api, opened):
        address = wait_until(lambda: opened.exists() and opened.read_text().strip())
        base, _host, key = address.rpartition("/host/")
        assert base == f"http://127.0.0.1:{api.port}"
        assert api.call("GET", "/host", key=key)[0] == 200


@on_linux
@pytest.mark.parametrize(
    ("options", "env"),
    [
        (["--no-browser"], ON_A_DESKTOP),
        ([], {}),
        ([], ON_A_DESKTOP | {"COMPANION_PASSWORD": "sesame"}),
        ([], ON_A_DESKTOP | {"SSH_TTY": "/dev/pts/9"}),
    ],
    ids=["no-browser", "no desktop", "password", "ssh"],
)
def test_elsewhere_it_opens_nothing(tmp_path, options, env):
    with in_a_terminal(tmp_path, *options, **env) as (api, opened):
        assert api.call("GET", "/health")[0] == 200
    assert not opened.exists()


def double_click(file):
    if file.suffix != ".desktop":
        return [str(file)]
    # As the Desktop Entry specification unescapes it.
    value = file.read_text("utf-8").partition("Exec=")[2].replace("\\\\", "\\").replace("%%", "%")
    return ["sh", "-c", re.sub(r"\\(.)", r"\1", value.strip().removeprefix('sh -c "')[:-1])]


@pytest.mark.parametrize("platform", ["win32"] if os.name == "nt" else ["linux", "darwin"])
def test_a_starter_that_fails_leaves_its_reason_readable(tmp_path, platform):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        options = ["--host", "127.0.0.1", "--port", str(taken.getsockname()[1])]
        name, content = desktop.starter(platform, [sys.executable, "-m", "companion", *options])
        (file := tmp_path / name).write_bytes(content)
        file.chmod(0o755)
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        with subprocess.Popen(double_click(file), cwd=tmp_path, text=True, **pipes) as window:
            assert "is in use. If Companion is not running already" in window.stderr.readline()
            with pytest.raises(subprocess.TimeoutExpired):
                window.wait(1)
            window.communicate("\n")


@pytest.mark.parametrize("platform", ["win32"] if os.name == "nt" else ["linux", "darwin"])
def test_a_starter_passes_on_a_folder_of_any_name(tmp_path, platform):
    note = "import sys; open(sys.argv[1], 'x').close()"
    name, content = desktop.starter(platform, [sys.executable, "-c", note, str(tmp_path / AWKWARD)])
    (file := tmp_path / name).write_bytes(content)
    file.chmod(0o755)
    subprocess.run(double_click(file), input=b"", capture_output=True, check=True)
    assert (tmp_path / AWKWARD).exists()


@on_linux
def test_the_hosts_page_writes_a_starter_for_this_data_folder(tmp_path):
    with Process(
        "cards", env=ON_A_DESKTOP | {"HOME": str(tmp_path), "PYTHONPATH": str(ROOT)}, cwd=tmp_path
    ) as running:
        key = running.host_path.split("/")[-1]
        status, refusal = running.call("POST", "/host/starter", key=key)
        assert (status, "The desktop takes no file" in refusal["error"]) == (507, True)
        (tmp_path / "Desktop").mkdir()
        assert running.call("POST", "/host/starter", key=key)[0] == 200
    words = shlex.split(double_click(tmp_path / "Desktop" / "Companion.desktop")[2])
    assert words[words.index("--data") + 1] == str(tmp_path / "cards")
