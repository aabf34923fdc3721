"""Sound, the buzz, and keeping the screen on."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.steps import dialog, expect_seq, press, tap_cards
from tests.support.phones import HOST, give_key, open_board
from tests.support.records import Script
from tests.support.servers import wait_until

TICK, WARNING, OVERTIME, HORN, WHISTLE = 1800, 880, 247, 196, 2800


@pytest.fixture
def overheard(api, phones):
    def referee_at(script, **options):
        table, page = api.open(script), phones.new(**options)
        page.add_init_script(path=Path(__file__).with_name("listen_in.js"))
        give_key(page, table)
        open_board(page, table.path)
        return table, page

    return referee_at


def test_a_phone_only_buzzes_until_sound_is_switched_on(overheard, clock):
    _table, referee = overheard(Script().do("start_deal"))
    tap_cards(referee, 1, 2, 3, 4)
    expect_seq(referee, 5)
    clock.advance(20_000)
    expect(referee.locator(".stopwatch")).to_contain_text("+")
    assert referee.evaluate("heard") == {"pitches": [], "words": [], "buzzes": 4}


def test_the_tick_the_warning_overtime_the_horn_and_the_call(overheard, clock):
    _table, referee = overheard(Script(deal_minutes=2).do("start_deal").cards(1, 2, 3))
    press(referee, "More", "Sound, screen and language")
    referee.get_by_label("Sound").check()
    dialog(referee).get_by_label("Close").tap()
    tap_cards(referee, 4)
    expect_seq(referee, 5)
    referee.evaluate("heard.pitches = []")

    def hears(pitch):
        wait_until(lambda: pitch in referee.evaluate("heard.pitches"), seconds=20)

    clock.advance(1000)
    hears(TICK)
    clock.advance(11_000)
    hears(WARNING)
    clock.advance(4000)
    hears(OVERTIME)
    clock.advance(120_000)
    hears(HORN)
    assert referee.evaluate("heard.words") == ["Ben takes 10 with the ace. Trump ace, last wins."]


def test_after_a_reload_any_tap_unlocks_speech_and_the_whistle(overheard):
    table, referee = overheard(Script().do("start_deal").cards(1, 2, 3))
    referee.evaluate("localStorage.sound = true")
    referee.reload()
    tap_cards(referee, 4)
    wait_until(
        lambda: (
            referee.evaluate("heard.words") == ["Ben takes 10 with the ace. Trump ace, last wins."]
        )
    )
    table.do("penalty", player=1, reason="other")
    wait_until(lambda: WHISTLE in referee.evaluate("heard.pitches"))
    assert referee.evaluate("navigator.audioSession.type") == "playback"


@pytest.mark.parametrize("host", [HOST, "127.0.0.1"], ids=["video", "Safari's Wake Lock"])
def test_it_says_so_while_the_screen_needs_a_touch_to_stay_on(overheard, api, host):
    in_play = Script().do("start_deal").cards(2, 3, 4, 5, 6)
    _table, referee = overheard(in_play, video=True, base_url=f"http://{host}:{api.port}")
    referee.add_init_script("window.lockNeedsTouch = true")
    referee.reload()
    hint = referee.get_by_text("Touch the screen once to keep it on")
    expect(hint).to_be_visible()
    tap_cards(referee, 1)
    wait_until(lambda: referee.evaluate("window.locked || window.video?.currentTime > 0"))
    expect(hint).to_be_hidden()


def test_on_plain_http_a_silent_video_plays_until_the_evening_ends(overheard):
    table, referee = overheard(Script(deals=1).deal(), video=True)
    press(referee, "More", "Sound, screen and language")
    expect(referee.get_by_label("Keep the screen on")).to_be_checked()
    wait_until(lambda: referee.evaluate("window.video?.currentTime > 0"))
    assert referee.evaluate("[video.muted, video.loop, video.paused]") == [False, False, False]
    table.do("vote_result", winner=None)
    wait_until(lambda: referee.evaluate("video.paused"))


def test_wake_lock_is_used_where_it_exists_and_let_go_at_the_end(overheard, api):
    table, referee = overheard(Script(deals=1).deal(), base_url=f"http://127.0.0.1:{api.port}")
    wait_until(lambda: referee.evaluate("window.locked"))
    table.do("vote_result", winner=None)
    wait_until(lambda: not referee.evaluate("locked"))
    assert referee.evaluate("window.video") is None


def test_where_neither_works_the_phone_says_how_to_turn_off_auto_lock(api, phones):
    page = phones.referee(api.open(Script()), video=True)
    page.route("**/awake.*", lambda route: route.abort())
    press(page, "More", "Sound, screen and language")
    expect(page.get_by_text("Turn off auto-lock")).to_be_visible()
