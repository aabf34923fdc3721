"""What people do on a phone, in their words."""

import re
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.support.servers import Seat
from tests.web.routes.test_exports import scanned

_CLICK_CARDS = """(values) => {
    for (const value of values) {
        const key = document.getElementById(`card-${value}`);
        if (key.disabled || !key.checkVisibility()) throw new Error(`The ${value} takes no tap.`);
        key.click();
    }
}"""


def dialog(page):
    return page.locator("dialog[open]")


def control(page, label):
    """A button, link, choice or fold by its text: in the open dialog, if there is one."""
    controls = page.locator(
        ":is(dialog[open], body:not(:has(dialog[open]))) :is(button, a, label, summary):visible"
    )
    return controls.filter(has=page.get_by_text(label, exact=True)).first


def press(page, *labels):
    for label in labels:
        rest(page)  # The sheet that is on its way out may have the same label.
        control(page, label).tap()


def rest(page):
    """Waits for all that the latest tap brings about, on the next page if it leads to one."""
    page.wait_for_function("() => window.finger?.rest() ?? true")


def scan(phone, image):
    """Opens what the QR code on another screen says. Each phone knows its own way to the server."""
    expect(image).to_be_visible()
    address = urlsplit(scanned(image.evaluate("async (qr) => (await fetch(qr.src)).text()")))
    phone.goto(address._replace(scheme="", netloc="").geturl())
    return address.netloc


def pace(page, ms=None):
    """From now on taps come `ms` apart as the page sees it, or without `ms` at leisure again."""
    page.evaluate("(ms) => finger.pace(ms)", ms)


def double_tap(page, selector, apart=120):
    target = page.locator(selector)
    target.tap(trial=True)
    box = target.bounding_box()
    pace(page, apart)
    for _tap in range(2):
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] - 8)
        rest(page)
    pace(page)


def tap_cards(page, *values):
    """A touch takes several frames, so the middle of a long run is clicked by a script."""
    if len(values) > 6:
        tap_cards(page, *values[:4])
        page.evaluate(_CLICK_CARDS, values[4:-2])
        values = values[-2:]
    for value in values:
        page.tap(f"#card-{value}")


def fill_in_names(page, names):
    for seat, name in enumerate(names):
        page.fill(f"#player-{seat}", name)


def seat_of(api, page):
    """The table that this phone referees, for a script to play the rest of its evening."""
    page.wait_for_url(re.compile(r"/t/\w+(#name)?$"))
    [key] = [each["value"] for each in page.context.cookies(page.url) if each["name"] == "key"]
    return Seat(api, urlsplit(page.url).path.removeprefix("/t/"), key)


def expect_seq(page, seq):
    expect(page.locator("#board")).to_have_attribute("data-seq", str(seq))


def expect_totals(page, totals):
    expect(page.locator("#totals .total")).to_have_text([str(total) for total in totals])


def notice(page):
    """The question that shows, or else what has been said."""
    return page.locator(".question:visible, #board:not(:has([data-shown])) #said:visible")


def expect_latest(page, deed):
    """Undo names the latest action, once the server has confirmed it."""
    expect(page.locator("#table:not([data-ahead]) #undo span")).to_have_text(deed)


def let_pass(ms, clock, *pages):
    """For the laptop, and for phones whose clock has been installed."""
    clock.advance(ms)
    for page in pages:
        page.clock.fast_forward(ms)
