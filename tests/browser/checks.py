"""What is wrong with the page as it stands, each as a list of sentences."""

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
# Only the layout is wanted, and once for each size: the real event would come a frame later.
_ONLY_LAY_OUT = """() => {
    document.documentElement.style.opacity = 0;
    const dropReal = (event) => event.isTrusted && event.stopImmediatePropagation();
    addEventListener("resize", dropReal, true);
}"""
_RESIZED = f"dispatchEvent(new Event('resize'));\n{FAULTS_OF_FIT}"


def violations(page, where):
    if not page.evaluate("'axe' in window"):
        # Unlike `evaluate`, this lets the browser keep axe compiled from page to page.
        devtools = page.context.new_cdp_session(page)
        devtools.send("Runtime.evaluate", {"expression": _AXE})
        devtools.detach()
    return [f"{where}: {each}" for each in page.evaluate(_RUN_AXE)]


def misfits(page, where):
    """At each of the sizes. The page is of no further use."""
    page.evaluate(_ONLY_LAY_OUT)
    faults = []
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        faults += [f"{where} {width}x{height}: {fault}" for fault in page.evaluate(_RESIZED)]
    return faults
