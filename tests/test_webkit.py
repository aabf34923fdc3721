"""Both games, a sheet and the story in WebKitGTK, which shares its engine with every iPhone."""

import os
import shutil
import subprocess
from functools import partial
from importlib.util import find_spec
from pathlib import Path

import pytest

from tests.support.records import Script, velg
from tests.support.servers import FakeTime, serving, wait_until

DRIVER, SCREEN = shutil.which("WebKitWebDriver"), shutil.which("Xvfb")
BROWSER = next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), None)


@pytest.fixture
def webkit():
    if not (DRIVER and SCREEN and BROWSER and find_spec("selenium")):
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("It takes the webkit extra, and Debian's webkit2gtk-driver and xvfb")
    from selenium import webdriver

    with subprocess.Popen([SCREEN, "-displayfd", "1"], stdout=subprocess.PIPE, text=True) as screen:
        try:
            env = {**os.environ, "DISPLAY": f":{screen.stdout.readline().strip()}", "LANG": "C"}
            options = webdriver.WebKitGTKOptions()
            options.binary_location = str(BROWSER)
            options.add_argument("--automation")
            with webdriver.WebKitGTK(
                options, webdriver.WebKitGTKService(DRIVER, env=env)
            ) as driver:
                driver.set_window_size(447, 700)
                yield driver
        finally:
            screen.terminate()


def shown(webkit, selector):
    """Waits for the first visible element that matches."""
    find = "return [...document.querySelectorAll(arguments[0])].find((e) => e.offsetWidth)"
    return wait_until(lambda: webkit.execute_script(find, selector), seconds=20)


def test_both_games_a_sheet_and_the_story(webkit, tmp_path):
    first = partial(shown, webkit)

    def tap(*selectors):
        for selector in selectors:
            first(f"[data-drawn] ~ dialog {selector}, [data-drawn] {selector}")
            first(f"{selector}:not([data-fresh], :disabled)").click()

    def referee(script):
        table = api.open(script)
        webkit.get(f"{origin}/health")
        webkit.add_cookie({"name": "key", "value": table.key, "path": table.path})
        webkit.get(origin + table.path)
        return table

    with serving(tmp_path, FakeTime(running=True)) as api:
        origin = f"http://127.0.0.1:{api.port}"
        table = referee(velg())
        tap("#rule-red", "#revers")
        first("#board[data-seq='2']")
        assert table.state()["rules"] == ["black"]
        tap("#lose", "#lose-1")
        first("#board[data-seq='3'] #next-game")
        assert table.state()["losses"] == [0, 1, 0]

        table = referee(Script(card_seconds=600))
        tap("#start", "#card-5", "#card-12", "#card-3", "#card-12")
        assert first("#board[data-seq='5'] #seat-2 .total").text == "32"
        tap("#more", "#to-log")
        assert "Cem takes 32 with the first queen." in first("dialog .log").text
        webkit.get(f"{origin}{table.path}/story")
        assert first(".ranking li").get_property("innerText").split() == ["Cem", "32"]


def test_reloading_a_refused_set_up_shows_the_form(webkit, tmp_path):
    """WebKit posts the form again, to the address that the page has now."""
    with serving(tmp_path, FakeTime(running=True)) as api:
        webkit.get(f"http://127.0.0.1:{api.port}/new/olmen")
        webkit.execute_script("document.querySelector('.setup').submit()")
        wait_until(
            lambda: (
                webkit.current_url.endswith("/new/olmen")
                and webkit.find_elements("css selector", ".error")
            ),
            seconds=20,
        )
        webkit.refresh()
        shown(webkit, "#player-0")
