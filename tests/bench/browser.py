"""What a phone downloads, and how soon it shows a tap."""

import tempfile
from statistics import median

from tests.support.phones import CHROMIUM, Phones, chromium
from tests.support.records import Script, shuffled_deck, velg
from tests.support.servers import Process

# Resolves in the first frame after a click on the pad, just before it is painted.
_NEXT_FRAME = """() => {
    window.shown = new Promise((resolve) => addEventListener("click", () => {
        const tapped = performance.now();
        requestAnimationFrame(() => {
            const card = document.querySelector("[data-pending]");
            card?.getBoundingClientRect();
            resolve({ pending: Boolean(card), ms: performance.now() - tapped });
        });
    }, { once: true, capture: true }));
}"""


def measure():
    if not CHROMIUM:
        yield "No Chromium, so nothing is measured in a browser."
        return
    with tempfile.TemporaryDirectory() as folder, Process(folder) as server, chromium() as browser:
        phones = Phones(browser, server.port)
        playing = Script().do("start_deal").cards(*shuffled_deck(0)[:18])
        for name, script in [
            ("Olmen before play", Script()),
            ("Olmen in play", playing),
            ("Velg regler before play", velg()),
        ]:
            page, table = phones.new(), server.open(script)
            first, again = (_kilobytes(page, table.path) for _visit in range(2))
            yield f"A follower's first load, {name}: {first:.1f} KB, then {again:.1f} KB"
        yield _tap_to_frame(phones.referee(server.open(Script().do("start_deal"))))
        phones.close()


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


def _tap_to_frame(page):
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 4})
    frames = []
    for value in shuffled_deck(0)[:40]:
        page.evaluate(_NEXT_FRAME)
        page.tap(f"#card-{value}")
        frames.append(page.evaluate("shown"))
        page.locator("[data-pending]").wait_for(state="detached")
    shown, times = sum(frame["pending"] for frame in frames), [frame["ms"] for frame in frames]
    return (
        f"Taps shown as pending in the next frame, CPU slowed 4x: {shown} of {len(frames)},"
        f" median {median(times):.0f} ms, longest {max(times):.0f} ms"
    )
