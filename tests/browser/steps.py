"""What people do on a phone, in their words."""

from playwright.sync_api import expect

UNTIL_IT_TAKES_A_TAP = """(control) => new Promise((resolve) => {
    const check = () => control.hasAttribute("data-fresh") || resolve();
    new MutationObserver(check).observe(control, { attributes: true });
    check();
})"""


def dialog(page):
    return page.locator("dialog[open]")


def press(page, *labels):
    """Taps buttons, links, choices and folds by their text: in the open dialog, if there is one."""
    for label in labels:
        controls = page.locator(
            ":is(dialog[open], body:not(:has(dialog[open]))) :is(button, a, label, summary):visible"
        )
        control = controls.filter(has=page.get_by_text(label, exact=True)).first
        # Playwright would wait for a held control by itself, but in steps of half a second.
        control.evaluate(UNTIL_IT_TAKES_A_TAP)
        control.tap()


def tap_cards(page, *values):
    for value in values:
        page.tap(f"#card-{value}")


def fill_in_names(page, names):
    for seat, name in enumerate(names):
        page.fill(f"#player-{seat}", name)


def expect_seq(page, seq):
    expect(page.locator("#board")).to_have_attribute("data-seq", str(seq))


def expect_totals(page, totals):
    expect(page.locator(".tiles .total")).to_have_text([str(total) for total in totals])


def notice(page):
    """The question or alarm that shows, or else the news."""
    return page.locator(".ask:visible, .doubt:visible, .news:visible .said")


def let_pass(ms, clock, *pages):
    """For the laptop, and for phones whose clock has been installed."""
    clock.advance(ms)
    for page in pages:
        page.clock.fast_forward(ms)
