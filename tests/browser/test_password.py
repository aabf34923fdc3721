import pytest
from playwright.sync_api import expect

from tests.browser.steps import press


@pytest.fixture
def password():
    return "open sesame"


def type_in(page, words):
    page.fill("#password", words)
    with page.expect_navigation(url=lambda _url: True):
        press(page, "Continue")


def test_back_after_the_password_leads_to_a_page(phones):
    page = phones.new()
    page.goto("/")
    press(page, "Try it")
    type_in(page, "a slip")
    expect(page.get_by_text("That is not the password.")).to_be_visible()
    type_in(page, "open sesame")
    expect(page.locator("#board")).to_be_visible()
    for _password_page in range(2):
        page.go_back()
        expect(page.get_by_text("Try it").first).to_be_visible()
