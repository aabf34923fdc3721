"""The phones of these tests report what goes wrong on them."""

import pytest
from playwright.sync_api import Error

from tests.browser.steps import press, rest
from tests.support.records import Script
from tests.support.servers import wait_until


def test_a_script_error_is_noted_in_any_tab(phones):
    tab = phones.new().context.new_page()
    tab.goto("/")
    tab.evaluate("setTimeout(() => { throw new Error('a slip'); })")
    wait_until(lambda: tab.wait_for_timeout(10) or phones.faults)
    assert phones.faults.pop() == "script error: a slip"


def test_a_page_that_never_comes_to_rest_fails_the_test(api, phones):
    page = phones.follower(api.open(Script()))
    page.route("**/panels/more", lambda _route: None)
    press(page, "More")
    page.set_default_timeout(500)
    with pytest.raises(Error, match="Timeout"):
        rest(page)
