"""Checks that Companion works away from its checkout: `python -m tests.tools.installed SOURCE...`.

A source is anything that pip installs, such as a wheel or a git URL.
"""

import re
import subprocess
import sys
import tempfile
import venv
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

from companion.games import GAMES
from tests.support.servers import Process


def fetch(server, path):
    with closing(server.connect()) as connection:
        connection.request("GET", path, headers={"Accept": "text/html", "Accept-Language": "de"})
        response = connection.getresponse()
        assert response.status == 200, path
        return response.read().decode(errors="replace")


def check(source):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        venv.create(folder / "venv", symlinks=True)
        programs = folder / "venv" / "bin"
        pip = [sys.executable, "-m", "pip", "--python", programs / "python"]
        subprocess.run([*pip, "install", "-q", "--no-compile", source], check=True)
        with Process(folder / "data", command=[programs / "companion"], cwd=folder) as server:
            assert "Neuer Tisch" in fetch(server, "/")
            for game in GAMES:
                _status, opened = server.call("POST", f"/practice/{game}")
                page = fetch(server, f"/t/{opened['code']}")
                files = re.findall(r'"(/static/[^"]+)"', page)
                assert any(file.endswith("htmx.min.js") for file in files)
                for path in (*files, f"/rules/{game}", f"/t/{opened['code']}/qr.svg"):
                    fetch(server, path)
    print(f"Works when installed from {source}")


if __name__ == "__main__":
    with ThreadPoolExecutor() as together:
        list(together.map(check, sys.argv[1:]))
