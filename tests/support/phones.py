"""Chromium as a phone on home Wi-Fi: plain HTTP, so not a secure context."""

import os
import shutil
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import sync_playwright

HOST = "table.test"
PATIENCE_MS = 30_000  # Only a test that fails waits so long, or one on a very busy machine.
# The headless shell is the same engine with no window around it, and takes half the time.
_PREFERRED = os.environ.get("CHROMIUM", "chromium-headless-shell")
_PROGRAMS = (_PREFERRED, "chromium", "chromium-browser", "google-chrome")
CHROMIUM = next(filter(None, map(shutil.which, _PROGRAMS)), None)
_FLAGS = [
    f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--font-render-hinting=none",  # as on phones
    "--no-proxy-server",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    # A phone keeps one process and one frame for all its pages, so its fonts and code stay warm.
    "--renderer-process-limit=1",
    "--process-per-site",
    "--enable-features=RenderDocument:level/crashed-frame",
]
_HERE = Path(__file__).parent


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=_FLAGS)
        yield browser
        browser.close()


class Phones:
    """Hands out new phones, and notes every script error and every request to another host."""

    def __init__(self, browser, port):
        self.origin = f"http://{HOST}:{port}"
        self.faults = []
        self._browser = browser
        self._contexts = []

    def new(self, size=(360, 640), locale="en", real_time=False, video=False, **options):
        """Unless it has `real_time`, its clock is held, and it has a patient finger."""
        usual = {"base_url": self.origin, "has_touch": True, "reduced_motion": "reduce"}
        viewport = {"width": size[0], "height": size[1]}
        context = self._browser.new_context(viewport=viewport, locale=locale, **usual | options)
        self._contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.on("weberror", lambda fault: self.faults.append(f"script error: {fault.error}"))
        context.on("console", self._note_policy_violation)
        context.on("requestfailed", self._note_other_host)  # No other host has an address.
        if not real_time:
            context.add_init_script(path=_HERE / "held_clock.js")
            context.add_init_script(path=_HERE / "finger.js")
        if not (real_time or video):
            context.add_init_script(path=_HERE / "no_video.js")
        return context.new_page()

    def follower(self, table, **options):
        return open_board(self.new(**options), table.path)

    def referee(self, table, **options):
        page = self.new(**options)
        give_key(page, table)
        return open_board(page, table.path)

    def held(self, table, **options):
        """A referee whose timers wait too, the guard's among them, for `page.clock.run_for`."""
        page = self.new(real_time=True, **options)
        page.clock.install(time=0)
        page.clock.pause_at(60)
        give_key(page, table)
        open_board(page, table.path)
        page.clock.run_for(500)
        return page

    def close(self):
        for context in self._contexts:
            context.close()

    def _note_policy_violation(self, message):
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)

    def _note_other_host(self, request):
        address = urlsplit(request.url)
        if address.scheme != "data" and address.hostname not in (HOST, "127.0.0.1"):
            self.faults.append(f"request to {request.url}")


def open_board(page, path):
    """A table's scripts start a moment after its page has loaded, so this waits for them."""
    page.goto(path)
    page.locator("#table[data-drawn]").wait_for(state="attached")
    return page


def give_key(page, table):
    cookie = {"name": "key", "value": table.key, "path": table.path, "httpOnly": True}
    page.context.add_cookies([{**cookie, "domain": host} for host in (HOST, "127.0.0.1")])
