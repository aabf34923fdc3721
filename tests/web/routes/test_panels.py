import pytest

from companion.web.routes import panels
from tests.support.clients import Browser
from tests.support.records import Script
from tests.support.scenes import scenes

SCENES = scenes()


@pytest.mark.parametrize("scene", ["olmen-lobby", "olmen-between-deals", "velg-judged"])
def test_every_dialog_that_a_page_leads_to_opens(api, app, scene):
    seat = api.open(SCENES[scene])
    for browser in (Browser(app).hold(seat), Browser(app)):
        paths = [seat.path]
        for path in paths:
            assert browser.go(path).status == 200, path
            found = {button["hx-get"] for button in browser.page.select("button[hx-get]")}
            paths += sorted(found - set(paths))
        assert f"{seat.path}/panels/log" in paths


def test_anyone_reads_the_log_and_only_the_holder_may_change_it(seat, browser):
    seat.do("penalty", player=2, reason="grumbling")
    log = f"{seat.path}/panels/log"
    assert "Penalty for Cem: Grumbling" in browser.go(log).text
    assert not browser.page.select(".log button")
    assert browser.hold(seat).go(log).page.select(".log button")


def test_a_long_log_comes_in_parts_with_nothing_left_out(api, browser, monkeypatch):
    monkeypatch.setattr(panels, "LOG_LINES", 20)
    script = SCENES["olmen-playing"]
    lines = browser.go(f"{api.open(script).path}/panels/log").page.select(".log li")
    assert len(lines) == 20
    while earlier := browser.page.select_one("[hx-get*=until]"):
        lines += browser.go(earlier["hx-get"]).page.select(".log li")
    assert len(lines) == len(script.record["actions"])


def test_the_log_says_who_has_a_penalty_now(api, browser):
    script = Script().do("penalty", player=2, reason="other")
    assert "Moved to" not in browser.go(f"{api.open(script).path}/panels/log").text
    script.do("move_penalty", target="a1", player=3)
    browser.go(f"{api.open(script).path}/panels/log?booked=true")
    assert "Moved to Dora" in browser.page.select_one(".booked").text
    assert browser.page.select("#only-booked[checked]")
