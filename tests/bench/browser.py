"""What a phone downloads, and how soon a guest's phone shows the referee's tap."""

from contextlib import ExitStack, closing
from statistics import median

from tests.bench.checkouts import compared, running
from tests.support.phones import Phones, chromium
from tests.support.records import Script, shuffled_deck, velg

SLOWED = 4
REAL = {"real_time": True, "reduced_motion": "no-preference"}
_NOTE_THE_FINGER = """addEventListener(
    "pointerup", (event) => (window.lifted = performance.timeOrigin + event.timeStamp), true
)"""
# Resolves in the first frame that has this board, once it is laid out.
_AWAIT_THE_FRAME = """(seq) => {
    window.shown = new Promise((resolve, reject) => {
        setTimeout(reject, 10000, `Board ${seq} did not come.`);
        new MutationObserver((_changes, observer) => {
            if (!document.querySelector(`#board[data-seq="${seq}"]`)) return;
            observer.disconnect();
            requestAnimationFrame(() => {
                document.body.getBoundingClientRect();
                resolve(performance.timeOrigin + performance.now());
            });
        }).observe(document, { subtree: true, childList: true, attributeFilter: ["data-seq"] });
    });
}"""


class Pair:
    """A referee's phone and a guest's, at a table whose deal has just begun."""

    def __init__(self, phones, server):
        table = server.open(Script().do("start_deal"))
        self._referee, self._guest = phones.referee(table, **REAL), phones.follower(table, **REAL)
        self._referee.evaluate(_NOTE_THE_FINGER)
        pages = (self._referee, self._guest)
        self._devtools = [page.context.new_cdp_session(page) for page in pages]
        self.times = []

    def tap(self, value):
        key = self._referee.locator(f"#card-{value}").bounding_box()
        self._guest.evaluate(_AWAIT_THE_FRAME, len(self.times) + 2)
        self._slow_down(SLOWED)
        self._referee.touchscreen.tap(key["x"] + key["width"] / 2, key["y"] + key["height"] / 2)
        self.times.append(self._guest.evaluate("shown") - self._referee.evaluate("lifted"))
        self._slow_down(1)  # Chromium slows a page by keeping a core busy.
        self._referee.wait_for_timeout(400)

    def _slow_down(self, rate):
        for devtools in self._devtools:
            devtools.send("Emulation.setCPUThrottlingRate", {"rate": rate})


def finger_to_frame(checkouts):
    with chromium() as browser, ExitStack() as stack:
        pairs = []
        for checkout in checkouts:
            server = stack.enter_context(running(checkout))
            pairs.append(Pair(stack.enter_context(closing(Phones(browser, server.port))), server))
        browser.contexts[0].pages[0].wait_for_timeout(1000)
        for value in shuffled_deck(0)[:47]:
            for pair in pairs:
                pair.tap(value)
    figures = compared([median(pair.times) for pair in pairs], "ms")
    yield f"Finger to a follower's next frame, both slowed {SLOWED}x, median: {figures}"


def first_load(_checkouts):
    playing = Script().do("start_deal").cards(*shuffled_deck(0)[:18])
    with (
        running() as server,
        chromium() as browser,
        closing(Phones(browser, server.port)) as phones,
    ):
        for name, script in [
            ("Olmen before play", Script()),
            ("Olmen in play", playing),
            ("Velg regler before play", velg()),
        ]:
            page, table = phones.new(**REAL), server.open(script)
            first, again = (_kilobytes(page, table.path) for _visit in range(2))
            yield f"A follower's first load, {name}: {first:.1f} KB, then {again:.1f} KB"


def _kilobytes(page, path):
    """Headers and bodies as Chromium received them, the stream's first board included."""
    page.goto("about:blank")
    devtools, received = page.context.new_cdp_session(page), {}

    def add(event):
        size = event.get("response", event)["encodedDataLength"]
        received[event["requestId"]] = received.get(event["requestId"], 0) + size

    def finish(event):
        received[event["requestId"]] = event["encodedDataLength"]

    devtools.on("Network.responseReceived", add)
    devtools.on("Network.dataReceived", add)
    devtools.on("Network.loadingFinished", finish)
    devtools.send("Network.enable")
    page.goto(path)
    page.wait_for_timeout(1000)
    devtools.detach()
    return sum(received.values()) / 1000
