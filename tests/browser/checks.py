"""What is wrong with the page as it stands, each as a list of sentences."""

from functools import lru_cache
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe

# What a phone's browser leaves of its screen, then a tall phone, a tablet and a TV.
SIZES = [(375, 553), (360, 560), (320, 454), (667, 331), (390, 750), (1024, 768), (1920, 1080)]
FAULTS_OF_FIT = Path(__file__).with_name("faults_of_fit.js").read_text()
_AXE = Axe().axe_script + ";0"  # The last value is sent back, so it is a small one.
# Preloading would copy the style sheets into the page, which its policy forbids.
_RUN_AXE = """async () => {
    const { violations } = await axe.run({ preload: false, resultTypes: ["violations"] });
    return violations.map(({ id, nodes }) => `${id} at ${nodes[0].target}`);
}"""
# The body is hidden between the checks, so each size costs one layout and no painting.
# The scripts hear of a size at once: the real event would come a frame later.
_DROP_REAL_RESIZES = """() => {
    const dropReal = (event) => event.isTrusted && event.stopImmediatePropagation();
    addEventListener("resize", dropReal, true);
}"""
_FAULTS_AT_THIS_SIZE = f"""async () => {{
    const faultsOfFit = {FAULTS_OF_FIT}
    dispatchEvent(new Event("resize"));
    if (document.querySelector("[data-screen=big]")) {{
        await finger.rest(); // It fetches its chart, and the QR code that phones go without.
        const load = (image) => Object.assign(image, {{ loading: "eager" }}).decode();
        await Promise.all([...document.images].map(load));
    }}
    document.body.hidden = false;
    const faults = faultsOfFit();
    document.body.hidden = true;
    return faults;
}}"""


@lru_cache(maxsize=1)
def _devtools(page):
    return page.context.new_cdp_session(page)


def _resize(page, width, height):
    """Unlike `set_viewport_size`, this leaves the window as it is."""
    screen = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
    _devtools(page).send(
        "Emulation.setDeviceMetricsOverride", screen | {"dontSetVisibleSize": True}
    )


def violations(page, where):
    if not page.evaluate("'axe' in window"):
        # Unlike `evaluate`, this lets the browser keep axe compiled from page to page.
        _devtools(page).send("Runtime.evaluate", {"expression": _AXE})
    return [f"{where}: {each}" for each in page.evaluate(_RUN_AXE)]


def misfits(page, where):
    """At each of the sizes, on a phone of the first. The page is of no use until its next load."""
    page.evaluate(_DROP_REAL_RESIZES)
    faults = []
    for size, following in zip(SIZES, [*SIZES[1:], SIZES[0]], strict=True):
        faults += [f"{where} at {size}: {each}" for each in page.evaluate(_FAULTS_AT_THIS_SIZE)]
        _resize(page, *following)
    return faults
