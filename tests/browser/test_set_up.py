"""The set-up page as names are typed or tapped."""

from playwright.sync_api import expect

from tests.browser.steps import fill_in_names, press
from tests.games.olmen.openings import SEVEN
from tests.support.groups import Club, evening


def test_there_is_room_for_one_more_and_a_sentence_for_this_number(phones):
    page = phones.new()
    page.goto("/new/olmen")
    for size, word in enumerate(["Four", "Five", "Six", "Seven"], 4):
        fill_in_names(page, SEVEN[:size])
        expect(page.locator(".meaning:visible")).to_contain_text(word)
        expect(page.locator(".seat:visible")).to_have_count(min(size + 1, 7))


def test_a_regular_has_a_button_and_only_a_guest_has_a_field(api, phones):
    club, page = Club.found(api), phones.new()
    club.open(evening())
    page.goto(club.key_link)
    page.goto(f"{club.path}/tonight?game=olmen")
    fields = page.locator(".seat input:visible")
    press(page, "As last time")
    expect(fields).to_have_count(1)
    fields.press_sequentially("Adam")  # It passes through "Ada" on the way.
    page.tap('[data-regular="Ben"]')
    assert [field.input_value() for field in fields.all()] == ["", "Adam"]
    press(page, "Open the table")
    page.wait_for_url("/t/*")
    state = api.call("GET", page.url.removeprefix(phones.origin))[1]
    assert state["players"] == ["Ada", "Cem", "Dora", "Emil", "Adam"]


def test_one_tap_leaves_only_the_authors_pairs(api, phones):
    page = phones.new()
    page.goto("/new/velg-regler")
    fill_in_names(page, SEVEN[:2])
    page.tap("#authors-pairs")
    press(page, "Open the table")
    page.wait_for_url("/t/*")
    path = page.url.removeprefix(phones.origin)
    assert api.call("GET", f"{path}/record.json")[1]["options"]["pairs_off"] == ["C", "D", "E"]
    page.goto(f"{path}/again")
    expect(page.locator("#authors-pairs")).to_be_checked()


def test_who_loses_is_not_hidden_under_the_button(phones):
    page = phones.new(size=(375, 553))
    page.goto("/new/olmen")
    fill_in_names(page, SEVEN[:5])
    told, button = (
        page.locator(each).bounding_box() for each in (".meaning:visible", ".setup > .primary")
    )
    assert told["y"] + told["height"] <= button["y"]
