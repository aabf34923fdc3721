"""No test meets what another has left on a phone."""

import pytest

from tests.support.records import Script


def test_a_phone_comes_back_wiped(api, phones):
    table = api.open(Script())
    used = phones.referee(table, size=(320, 454))
    used.evaluate("localStorage.sound = sessionStorage.draft = window.name = true")
    used.context.set_offline(True)
    phones.take_back()
    again = phones.new(size=(375, 553))
    assert again is used
    assert again.context.cookies() == []
    again.goto(table.path)
    assert again.evaluate("[localStorage.sound, sessionStorage.draft, name]") == [None, None, ""]
    assert again.evaluate("[innerWidth, innerHeight]") == [375, 553]


@pytest.mark.parametrize(
    "alter",
    [
        lambda page: page.add_init_script("window.altered = true"),
        lambda page: page.route("**/*", lambda route: route.abort()),
        lambda page: page.context.new_cdp_session(page),
    ],
    ids=["script", "route", "DevTools"],
)
def test_an_altered_tab_is_replaced(phones, alter):
    used = phones.new()
    alter(used)
    phones.take_back()
    assert used.is_closed()
    assert phones.new().context is used.context


def test_a_phone_with_playwrights_clock_is_not_handed_out_again(phones):
    used = phones.new()
    used.clock.install()
    phones.take_back()
    assert phones.new().context is not used.context
