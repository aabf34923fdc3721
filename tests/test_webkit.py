"""Both games, a sheet and the story in WebKitGTK, which shares its engine with every iPhone."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.support.wait import WebDriverWait

from tests.support.records import Script, velg
from tests.support.servers import FakeTime, serving

DRIVER, SCREEN = shutil.which("WebKitWebDriver"), shutil.which("Xvfb")
BROWSER = next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), None)


@pytest.fixture
def webkit():
    if not (DRIVER and SCREEN and BROWSER):
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("Debian's webkit2gtk-driver and xvfb are not installed")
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


@pytest.mark.exhaustive
def test_both_games_a_sheet_and_the_story(webkit, tmp_path):
    def first(selector):
        return WebDriverWait(webkit, 20, 0.05).until(
            lambda _: webkit.execute_script(
                "return [...document.querySelectorAll(arguments[0])].find((e) => e.offsetWidth)",
                selector,
            )
        )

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
