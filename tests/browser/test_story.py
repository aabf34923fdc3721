"""The story of the evening, on a phone and on a TV."""

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.steps import press
from tests.support.records import NAMES, Script, example, velg

CORAL = (255, 142, 122)
WIDE_NAMES = ["Hammerman", "MAGDALENA", "Sebastian", "Marianne", "Marianna"]
CUT = """(selector) => [...document.querySelectorAll(selector)]
  .filter((each) => each.scrollWidth > each.clientWidth).map((each) => each.textContent)"""


def open_story(api, phones, script, **options):
    page, table = phones.new(**options), api.open(script)
    page.goto(f"{table.path}/story")
    page.evaluate("document.fonts.ready")
    return page, table


@pytest.mark.parametrize(
    ("date", "zone", "shown"),
    [
        ("2025-03-14T23:30:00Z", "Europe/Oslo", "Freitag, 14. März 2025"),
        ("2025-03-14T23:30:00Z", "America/Denver", "Freitag, 14. März 2025"),
        ("2025-03-14", "America/Denver", "Freitag, 14. März 2025"),
    ],
)
def test_the_day_is_the_same_in_every_zone(api, phones, date, zone, shown):
    record = {**Script().record, "date": date}
    page, _table = open_story(api, phones, record, locale="de", timezone_id=zone)
    expect(page.locator("time")).to_have_text(shown)


def test_wide_names_and_totals_are_whole_on_a_small_phone(api, phones):
    script = Script(players=WIDE_NAMES, carried=[-120.5, -20_000, -0.5, 0, 0]).deal()
    page, _table = open_story(api, phones, script)
    assert page.evaluate(CUT, ".name > span, .cell, .ranking li") == []
    expect(page.locator(".part").first).to_be_hidden()
    page.tap(".grid summary")
    expect(page.locator(".part").first).to_be_visible()


def test_right_to_left_names_keep_the_order_of_their_words(api, phones):
    page, _table = open_story(api, phones, Script(players=["محمد علي", "محمد عمر", *NAMES[2:]]))
    first, second = (word.bounding_box()["x"] for word in page.locator(".name > *").all()[:2])
    assert first > second


def test_velg_regler_tells_each_game_and_gives_twelve_people_twelve_colours(api, phones):
    script = velg("ABCDEFGH").do("rule", rule="lower").do("revers").do("lose", player=1)
    for seat, name in enumerate("IJKL"):
        script.do("sit_out", player=seat).do("join", name=name)
    page, _table = open_story(api, phones, script.do("next_game").do("lose", player=11))
    expect(page.locator(".told")).to_have_text(["Lower Revers B lost.", "L lost."])
    strokes = "(lines) => new Set(lines.map((line) => getComputedStyle(line).stroke)).size"
    assert page.locator("polyline").evaluate_all(strokes) == 12


def test_it_fills_a_tv_without_scrolling(api, phones):
    page, _table = open_story(api, phones, example("olmen-whole-evening"), size=(1920, 1080))
    box = page.locator("#story").bounding_box()
    assert box["width"] > 1800
    assert (
        1000
        < box["y"] + box["height"]
        < page.evaluate("document.documentElement.scrollHeight")
        == 1080
    )


def test_it_is_saved_as_one_picture_with_the_loser_in_coral(api, phones):
    page, table = open_story(api, phones, example("olmen-whole-evening"))
    with page.expect_download() as download:
        press(page, "Save as picture")
    assert download.value.suggested_filename == f"companion-{table.code}.png"
    with Image.open(download.value.path()) as picture:
        edge = picture.convert("RGB").crop((1000, 0, 1001, picture.height)).get_flattened_data()
    assert (picture.width, edge.count(CORAL) > 90) == (1080, True)


def test_a_reader_is_kept_up_to_date_and_taken_along_to_the_next_table(api, phones):
    page, table = phones.new(real_time=True), api.open(Script().do("start_deal"))
    page.clock.install()
    page.goto(f"{table.path}/story")
    table.do("penalty", player=1, reason="grumbling")
    with page.expect_event("load"):
        page.clock.fast_forward(3000)
    expect(page.locator(".highlights")).to_contain_text("Most grumbling")
    again = api.call("POST", f"{table.path}/again", {"game": "olmen", "players": NAMES}, table.key)
    page.clock.fast_forward(3000)
    expect(page).to_have_url(f"/t/{again[1]['code']}")
