"""What is wrong with the page as it stands, each as a list of sentences."""

from pathlib import Path

from axe_playwright_python.sync_playwright import Axe

# What a phone's browser leaves of its screen, then a tall phone, a tablet and a TV.
SIZES = [(375, 553), (360, 560), (320, 454), (667, 331), (390, 750), (1024, 768), (1920, 1080)]
FAULTS_OF_FIT = Path(__file__).with_name("faults_of_fit.js").read_text()
# Preloading would copy the style sheets into the page, which its policy forbids.
_RUN_AXE = """async () => {
    const { violations } = await axe.run({ preload: false, resultTypes: ["violations"] });
    return violations.map(({ id, nodes }) => `${id} at ${nodes[0].target}`);
}"""


def violations(page, where):
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    return [f"{where}: {each}" for each in page.evaluate(_RUN_AXE)]


def misfits(page, where):
    """At each of the sizes."""
    faults = []
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("dispatchEvent(new Event('resize'))")  # The real one waits for a frame.
        faults += [f"{where} {width}x{height}: {fault}" for fault in page.evaluate(FAULTS_OF_FIT)]
    return faults
