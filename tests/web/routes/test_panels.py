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
            found = {
                button["hx-get"]
                for button in browser.page.select("button[hx-get]:not([data-aimed], [data-if])")
            }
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


def sheet(api, browser, script, panel):
    seat = api.open(script)
    return browser.hold(seat).go(f"{seat.path}/panels/{panel}").page


def test_an_empty_list_of_penalties_says_so(api, browser):
    script = Script().do("start_deal")
    assert "No penalties or overtime so far." in sheet(api, browser, script, "log").text
    script.do("penalty", player=2, reason="other")
    assert "No penalties" not in sheet(api, browser, script, "log").text


def test_the_log_says_what_time_was_not_counted(api, browser):
    script = Script().do("start_deal").do("card", value=5, after=30_000, away=22_000)
    assert "22 seconds not counted" in sheet(api, browser, script, "log").select_one("li").text


def test_a_swap_of_seats_moves_no_penalty_to_another_person(api, browser):
    script = Script().do("penalty", player=2, reason="other").do("swap_seats", players=[2, 3])
    assert "Moved to" not in sheet(api, browser, script, "log").text


def entries(api, browser, script, panel):
    menu = sheet(api, browser, script, panel).select_one(".menu")
    return [each.text.strip() for each in menu.select(":scope > :is(button, a, form), summary")]


def test_only_what_can_be_put_right_now_is_offered(api, browser):
    earlier = "A card, a lead or a winner is wrong"
    in_play = {earlier, "Someone played out of turn", "Redeal"}
    assert not in_play & set(entries(api, browser, Script(), "mend"))
    assert in_play <= set(entries(api, browser, Script().do("start_deal"), "mend"))
    assert in_play & set(entries(api, browser, Script().deal(), "mend")) == {earlier}


@pytest.mark.parametrize("scene", ["olmen-playing", "olmen-light", "velg-all-rules", "velg-judged"])
def test_in_mid_deal_more_has_at_most_eight_entries_and_no_next_table(api, browser, scene):
    offered = entries(api, browser, SCENES[scene], "more")
    assert 4 < len(offered) <= 8
    assert not [entry for entry in offered if "again" in entry or "group" in entry]


def test_play_again_is_offered_once_the_deal_is_over(api, browser):
    assert "Play again, or another game" in entries(api, browser, Script().deal(), "more")


def test_the_rules_are_one_tap_away_with_the_twelve_trumps_in_play(seat, browser):
    page = browser.go(browser.go(seat.path).page.select_one("#rules")["hx-get"]).page
    assert [each.text for each in page.select(".trumps b")][:3] == ["Q", "A", "10"]
    for words in (
        "kings and jokers out",
        "twelve cards to each",
        "to the right",
        "new trump",
        "very high",
    ):
        assert words in browser.text


def test_an_earlier_deals_tricks_name_who_played_them(api, browser):
    script = Script().deal().do("substitute", player=1, name="Frida")
    names = {each.text for each in sheet(api, browser, script, "tricks?deal=1").select(".name")}
    assert names == {"Ben", "Cem", "Dora", "Emil"}


def test_a_card_says_beforehand_what_its_removal_undoes(api, browser):
    script = Script().do("start_deal").cards(5, 6, 7, 4)
    assert "lose its winner" not in sheet(api, browser, script, "card?target=a2").text
    script.do("award_trick", deal=1, trick=1, player=3)
    assert "Trick 1 may be open again" in sheet(api, browser, script, "card?target=a2").text
