"""Chromium as a phone on home Wi-Fi: plain HTTP, so not a secure context."""

import os
import shutil
from collections import defaultdict
from contextlib import contextmanager
from functools import partial
from itertools import chain
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import Page, sync_playwright

HOST = "table.test"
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
_STARTED = """async () => {
    const script = document.querySelector("script[src$='/table.js']");
    if (script) await import(script.src).then(({ started }) => started).catch(() => {});
}"""
# Playwright has no way to take its own clock out again.
_WIPE = """() => {
    for (const storage of [localStorage, sessionStorage]) storage.clear();
    window.name = "";
    return String(requestAnimationFrame).includes("[native code]");
}"""
# What these do to a page outlasts a wiping, and so does a DevTools session.
_LASTING = ("add_init_script", "emulate_media", "on", "route")
_HELD_CLOCK = Path(__file__).with_name("held_clock.js").read_text()
_NO_VIDEO = Path(__file__).with_name("no_video.js").read_text()


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=_FLAGS)
        yield browser
        browser.close()


class Phones:
    """Hands out phones, and notes every script error and every request to another host."""

    def __init__(self, browser, port):
        self.origin = f"http://{HOST}:{port}"
        self.faults = []
        self._browser = browser
        self._in_use = []
        self._wiped = defaultdict(list)
        self._altered = set()

    def new(self, size=(360, 640), locale="en", real_time=False, video=False, **options):
        """Unless it has `real_time`, held_clock.js holds its clock and no_video.js its video."""
        plain = not (real_time or video or options)
        kind = locale if plain else None  # Only plain phones are used again.
        if self._wiped[kind]:
            page = self._wiped[kind].pop()
        else:
            usual = {"base_url": self.origin, "has_touch": True, "reduced_motion": "reduce"}
            context = self._browser.new_context(
                viewport=_viewport(*size), locale=locale, **usual | options
            )
            context.set_default_timeout(10_000)
            if not real_time:
                context.add_init_script(_HELD_CLOCK)
            if not (real_time or video):
                context.add_init_script(_NO_VIDEO)
            context.new_cdp_session = partial(self._alter, context.new_cdp_session)
            page = self._open(context)
        self._in_use.append((kind, page))
        if page.viewport_size != _viewport(*size):
            page.set_viewport_size(_viewport(*size))
        return page

    def follower(self, table, **options):
        page = self.new(**options)
        page.goto(table.path)
        return page

    def referee(self, table, **options):
        page = self.new(**options)
        give_key(page, table)
        page.goto(table.path)
        return page

    def held(self, table, **options):
        """A referee whose timers wait too, the guard's among them, for `page.clock.run_for`."""
        page = self.new(real_time=True, **options)
        page.clock.install(time=0)
        page.clock.pause_at(60)
        give_key(page, table)
        page.goto(table.path)
        page.clock.run_for(500)
        return page

    def take_back(self):
        """A wiped phone still has its tab and the static files, so its next page shows sooner."""
        while self._in_use:
            kind, page = self._in_use.pop()
            if kind and (page.is_closed() or page in self._altered):
                page = self._open(page.context)
            if kind and _wipe(page):
                self._wiped[kind].append(page)
            else:
                page.context.close()
        self._altered.clear()

    def close(self):
        for page in chain((page for _kind, page in self._in_use), *self._wiped.values()):
            page.context.close()

    def _open(self, context):
        page = context.new_page()
        page.goto, page.reload = _until_drawn(page, page.goto), _until_drawn(page, page.reload)
        page.on("pageerror", lambda error: self.faults.append(f"script error: {error}"))
        page.on("console", self._note_policy_violation)
        page.on("requestfailed", self._note_other_host)  # No other host has an address.
        for name in _LASTING:
            setattr(page, name, partial(self._alter, getattr(Page, name), page))
        return page

    def _alter(self, method, page, *arguments, **options):
        self._altered.add(page)
        return method(page, *arguments, **options)

    def _note_policy_violation(self, message):
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)

    def _note_other_host(self, request):
        address = urlsplit(request.url)
        if address.scheme != "data" and address.hostname not in (HOST, "127.0.0.1"):
            self.faults.append(f"request to {request.url}")


def _viewport(width, height):
    return {"width": width, "height": height}


def _wipe(page):
    """Leaves only this tab, on a page without scripts. Gives whether all else is as new."""
    page.context.set_offline(False)
    page.goto("/health")
    for other in set(page.context.pages) - {page}:
        other.close()
    page.context.clear_cookies()
    return page.evaluate(_WIPE)


def _until_drawn(page, load):
    """A table's scripts start a moment after its page has loaded."""

    def load_and_wait(*arguments, **options):
        response = load(*arguments, **options)
        page.evaluate(_STARTED)
        return response

    return load_and_wait


def give_key(page, table):
    cookie = {"name": "key", "value": table.key, "path": table.path, "httpOnly": True}
    page.context.add_cookies([{**cookie, "domain": host} for host in (HOST, "127.0.0.1")])
