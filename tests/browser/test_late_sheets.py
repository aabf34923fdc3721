"""A sheet that the network brings late shows only if the person is still waiting for it."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import control, dialog, press
from tests.support.records import Script
from tests.support.servers import wait_until

NOTE_THE_END = """(panel) => {
    window.ended = false;
    document.addEventListener("htmx:finally:request", ({ detail }) => {
        window.ended ||= detail.ctx.request.action.endsWith(panel);
    });
}"""


@pytest.fixture
def referee(api, phones):
    return phones.referee(api.open(Script().do("start_deal")))


def hold_back(page, panel):
    """Gives a function that lets the next request for this panel through, and awaits its end."""
    held = []
    page.route(f"**/panels/{panel}", lambda route: held.append(route))
    page.evaluate("htmx.config.defaultTimeout = 60_000")  # A busy machine holds it for longer.

    def let_through():
        wait_until(lambda: page.wait_for_timeout(10) or held)
        page.evaluate(NOTE_THE_END, panel)
        held.pop(0).continue_()
        page.wait_for_function("() => window.ended")

    return let_through


def test_a_sheet_that_was_closed_stays_closed(referee):
    let_through = hold_back(referee, "mend")
    press(referee, "More", "Put something right")
    referee.tap("#panel .close")
    let_through()
    assert dialog(referee).count() == 0


def test_it_does_not_take_the_place_of_a_sheet_that_was_opened_meanwhile(referee):
    let_through = hold_back(referee, "more")
    press(referee, "More")
    control(referee, "Penalty").tap()
    let_through()
    assert dialog(referee).get_attribute("id") == "penalty-dialog"


def test_it_does_not_take_the_place_of_a_later_choice(referee):
    let_through = hold_back(referee, "mend")
    press(referee, "More", "Put something right")
    control(referee, "Players").tap()
    expect(referee.locator("#panel-title")).to_have_text("Players")
    let_through()
    assert referee.locator("#panel-title").inner_text() == "Players"


def test_two_impatient_taps_open_it_once(referee):
    let_through = hold_back(referee, "more")
    press(referee, "More")
    control(referee, "More").tap()
    let_through()
    referee.tap("#panel .close")
    let_through()
    assert dialog(referee).count() == 0
