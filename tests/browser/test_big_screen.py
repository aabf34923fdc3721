"""A TV or laptop that everyone sees: its names, its QR code, and staying on."""

from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.steps import dialog, expect_seq, press, scan
from tests.support.phones import open_board
from tests.support.records import NAMES, Script, velg
from tests.support.servers import wait_until

TV = (1280, 720)
SEVEN = [*NAMES, "Finn", "Gro"]
COVERED = """(code) => {
    const box = code.getBoundingClientRect();
    return [...document.querySelectorAll("#board :is(button, .button)")].filter((button) => {
        const { left, right, top, bottom } = button.getBoundingClientRect();
        return left < box.right && right > box.left && top < box.bottom && bottom > box.top;
    }).map((button) => button.innerText);
}"""


@pytest.mark.parametrize("script", [Script(players=SEVEN), velg(SEVEN)], ids=["olmen", "velg"])
def test_a_name_lights_up_after_one_scan_and_one_tap(api, phones, script):
    table = api.open(script)
    tv, phone = phones.follower(table, size=TV), phones.new()
    expect(tv.locator("#room .name")).to_have_text(SEVEN)
    expect(tv.locator("#trumps:visible, #deck:visible, #room .here")).to_have_count(0)
    scan(phone, tv.locator("#room img"))
    press(phone, "Finn")
    expect(tv.locator("#room .here .name")).to_have_text("Finn")
    expect(phone.locator("#room")).to_be_hidden()


def test_someone_who_just_watches_is_asked_once_and_a_big_screen_never(api, phones):
    table = api.open(Script())
    tv, phone = open_board(phones.new(size=TV), f"{table.path}#name"), phones.new()
    scan(phone, tv.locator("#room img"))
    press(phone, "Just watch")
    phone.reload()
    table.do("start_deal")
    for page in (tv, phone):
        expect_seq(page, 1)
        expect(dialog(page)).to_have_count(0)
    assert urlsplit(phone.url).fragment == "name"


@pytest.mark.parametrize("size", [TV, (1024, 1366)])
@pytest.mark.parametrize(
    "script",
    [
        Script(),
        Script().deal(),
        Script().do("start_deal").do("pause"),
        Script(deals=1).deal().do("vote_result", winner=None),
        velg().do("lose", player=0),
        velg().do("lose", player=0).do("end_evening"),
    ],
    ids=["lobby", "between", "paused", "finished", "velg-over", "velg-finished"],
)
def test_no_button_covers_the_code(api, phones, script, size):
    code = phones.follower(api.open(script), size=size).locator("#facts img:visible")
    expect(code).to_be_in_viewport(ratio=1)
    assert code.evaluate(COVERED) == []


def test_the_code_comes_up_when_time_is_up(api, phones, clock):
    tv = phones.follower(api.open(Script(deal_minutes=2).do("start_deal")), size=TV)
    expect(tv.locator("#welcome img")).to_be_hidden()
    clock.advance(121_000)
    expect(tv.locator(".horn")).to_be_visible()
    expect(tv.locator("#welcome img")).to_be_visible()


def test_a_button_with_the_focus_goes_away_like_the_others(api, phones):
    tv = phones.held(api.open(Script()), size=TV, has_touch=False)
    open_board(tv, api.open(Script()).path)
    tv.keyboard.press("Tab")
    expect(tv.locator("#me")).to_have_css("opacity", "1")
    tv.clock.run_for(4100)
    expect(tv.locator("#me")).to_have_css("opacity", "0")


def test_it_keeps_itself_on_to_the_end_of_the_story(api, phones):
    table, tv = api.open(Script(deals=1).deal()), phones.new(size=TV, video=True)
    tv.add_init_script(path=Path(__file__).with_name("listen_in.js"))
    open_board(tv, table.path)
    expect_seq(tv, table.do("vote_result", winner=None)["seq"])
    tv.touchscreen.tap(640, 360)
    wait_until(lambda: tv.evaluate("window.video?.currentTime > 0 && !video.paused"))


def test_a_screen_that_would_stay_silent_says_so_until_it_is_touched(api, phones):
    table, phone = api.open(Script().do("start_deal")), phones.new()
    hint = open_board(phone, table.path).get_by_text("or it stays silent")
    expect(hint).to_be_hidden()
    press(phone, "I am…", "Cem")
    expect(phone.locator("#me")).to_have_text("Cem")
    phone.reload()
    expect(hint).to_be_visible()
    phone.touchscreen.tap(180, 300)
    expect(hint).to_be_hidden()
