"""The manual's recipe: a server with a password, behind its Caddyfile, on loopback."""

import http.client
import os
import re
import shutil
import socket
import ssl
import subprocess
import sys
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser.steps import expect_seq, fill_in_names, press, tap_cards
from tests.support.phones import HOST
from tests.support.records import NAMES, ROOT
from tests.support.servers import Process, wait_until

WORDS = "Køln på topp"
MANUAL = (ROOT / "docs" / "hosting.md").read_text(encoding="utf-8")
# It asks nobody for a certificate, trusts itself nowhere, and listens on one port of loopback.
ON_LOOPBACK = """{
    admin off
    default_bind 127.0.0.1
    local_certs
    skip_install_trust
    auto_https disable_redirects
    servers {
        protocols h1 h2
    }
"""


def recipe(language):
    return re.search(f"```{language}\n(.*?)```", MANUAL, re.DOTALL)[1]


def program(name):
    stop = pytest.fail if os.environ.get("CI") else pytest.skip
    return shutil.which(name) or stop(f"{name} is not on the PATH")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as unused:
        return unused.getsockname()[1]


def status_through(port, path, **headers):
    unverified = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    unverified.check_hostname, unverified.verify_mode = False, ssl.CERT_NONE
    connection = http.client.HTTPConnection(HOST, port)
    try:
        plain = socket.create_connection(("127.0.0.1", port), 10)
        connection.sock = unverified.wrap_socket(plain, server_hostname=HOST)
        connection.request("GET", path, headers=headers)
        return connection.getresponse().status
    except OSError:
        return None
    finally:
        connection.close()


@contextmanager
def caddy(folder, port, server):
    config = recipe("caddyfile").replace("{\n", ON_LOOPBACK, 1).replace(":8000", f":{server.port}")
    (folder / "Caddyfile").write_text(config.replace("cards.example.org", f"{HOST}:{port}"))
    with (folder / "caddy.log").open("w") as log:
        command = [program("caddy"), "run", "--config", "Caddyfile"]
        process = subprocess.Popen(command, cwd=folder, env={"HOME": str(folder)}, stderr=log)
    try:
        wait_until(lambda: status_through(port, "/health") == 200)
        yield
    finally:
        process.kill()
        process.wait()


def test_the_referee_is_asked_once_and_a_guest_follows_live(tmp_path, phones):
    port = free_port()
    address = f"https://{HOST}:{port}"
    started = Process(tmp_path / "service", "--url", address, env={"COMPANION_PASSWORD": WORDS})
    started.port = free_port()
    with started as server, caddy(tmp_path, port, server):
        referee, guest = (phones.new(base_url=address, ignore_https_errors=True) for _ in range(2))
        referee.goto("/new/olmen")
        referee.get_by_label("The server's password").fill(WORDS)
        press(referee, "Continue")
        fill_in_names(referee, NAMES)
        press(referee, "Open the table")
        expect_seq(referee, 0)
        guest.goto(referee.url)
        press(referee, "Start the deal")
        for seq, value in enumerate((11, 1, 7, 4), 2):
            tap_cards(referee, value)
            expect_seq(guest, seq)
        assert {cookie["secure"] for cookie in referee.context.cookies()} == {True}

        server.process.terminate()
        server.process.communicate()
        secret = {"X-Companion-Password": "a-secret"}
        assert status_through(port, "/host/a-secret", **secret) == 502
        server.start()
        tap_cards(referee, 5)
        expect_seq(guest, 6)
        referee.goto("/host/tables")
        expect(referee.get_by_text("Ada")).to_be_visible()
    logged = (tmp_path / "caddy.log").read_text()
    assert ("502" in logged, "a-secret" in logged) == (True, False)


def test_the_unit_is_sound(tmp_path):
    unit = tmp_path / "companion.service"
    unit.write_text(recipe("ini").replace("/opt/companion/bin/companion", sys.executable))
    verified = subprocess.run(
        [program("systemd-analyze"), "verify", unit], capture_output=True, text=True
    )
    assert (verified.returncode, "companion" in verified.stderr) == (0, False), verified.stderr
