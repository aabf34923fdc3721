"""What the story of an evening tells."""

from tests.support.records import NAMES, Script, shuffled_deck, velg
from tests.web.routes.test_exports import spreadsheet


def story(api, browser, script):
    return browser.go(f"{api.open(script).path}/story").page


def texts(page, selector):
    return [" ".join(each.get_text(" ").split()) for each in page.select(selector)]


def numbers(row):
    """An empty cell counts as nothing."""
    cells = (text.split() or ["0"] for text in texts(row, ".cell"))
    return [float(cell[-1].replace("−", "-")) for cell in cells]


def test_the_loser_is_named_and_stands_in_the_middle(api, browser):
    page = story(api, browser, Script().do("paper_result", totals=[312, 312.5, -120.5, 4, 5.5]))
    assert page.h1.text == "Emil is third and loses."
    assert texts(page, ".ranking li") == [
        "Ben 312.5",
        "Ada 312",
        "Emil 5.5",
        "Dora 4",
        "Cem −120.5",
    ]
    assert texts(page, ".loser") == ["Emil 5.5"]


def test_nobody_is_marked_while_all_are_level(api, browser):
    assert not story(api, browser, Script()).select(".loser, .loses, .chart")


def test_the_grid_adds_up_to_the_totals(api, browser):
    script = Script(deals=2, carried=[0, -120.5, 0, 0, 0]).deal(1)
    script.do("penalty", player=3, reason="whining").do("adjust", player=2, points=6.5)
    page = story(api, browser, script.deal(2).do("vote_result", winner=0))
    rows = map(numbers, page.select(".grid summary, .grid > div:not(.heads, .sum)"))
    assert [sum(column) for column in zip(*rows, strict=True)] == script.scores()
    assert numbers(page.select_one(".sum")) == script.scores()
    assert texts(page.select(".grid details")[1], ".part .label") == [
        "Tricks",
        "Penalties",
        "Adjustments",
    ]


def test_what_stood_out_is_told_of_whoever_sat_there_then(api, browser):
    script = Script().do("duel", player=1, opponent=2).do("start_deal")
    script.do("card", value=12, after=19_000).cards(11, 11, 10, 1, 2, 3, 4)
    script.do("penalty", player=1, reason="grumbling").do("penalty", player=4, reason="cheering")
    script.do("waive", target=script.last_id).do("end_deal", leftovers=[0] * 5)
    page = story(api, browser, script.do("substitute", player=1, name="Frida"))
    assert texts(page, ".highlights > div") == [
        "Biggest trick Ben 44 points",
        "Most tricks Ben 2 tricks",
        "Slowest Ben 4 seconds over",
        "Most grumbling Ben 1 penalty",
        "Duel in deal 1 Ben won against Cem, 54 to 0",
    ]
    assert texts(page, ".remark") == [
        "Frida took over from Ben before deal 2.",
        "Deal 1 comes to 54, not 312.",
    ]


def test_the_chart_keeps_the_sign_of_a_large_debt(api, browser):
    script = Script(carried=[-20_000, 0, 0, 0, 0]).do("start_deal").cards(*shuffled_deck(1)[:8])
    assert texts(story(api, browser, script), ".plot li")[-1] == "−20000"


def test_velg_regler_tells_each_game_and_the_longest_runs(api, browser):
    script = velg()
    for loser in (1, 1, 0):
        script.do("lose", player=loser).do("next_game")
    page = story(api, browser, script)
    assert (page.h1.text, texts(page, ".loser")) == ("Ben has lost the most.", ["Ben 2"])
    assert texts(page, ".cell:has(.lost)") == ["Ben", "Ben", "Ada"]
    assert texts(page, ".highlights > div") == [
        "Longest unbeaten Cem 3 games in a row",
        "Longest losing run Ben 2 games in a row",
    ]


def test_play_again_asks_first_while_the_table_is_in_play(api, browser):
    for script, asks in [(Script().do("start_deal"), True), (velg().do("lose", player=0), False)]:
        seat = api.open(script)
        link = browser.hold(seat).go(f"{seat.path}/story").page.find(href=f"{seat.path}/again")
        assert bool(link.find_parent("details")) == asks


def test_the_spreadsheet_has_the_date_and_no_marks_of_direction(api):
    script = Script(players=["علي", *NAMES[1:]]).deal()
    rows = spreadsheet(api, api.open({**script.record, "date": "2025-03-14T20:00:00+01:00"}))
    assert ["The evening", "Date: 2025-03-14T20:00:00+01:00", *[""] * 5] in rows
    assert rows[1][:2] == ["Deal 1, referee علي", "Tricks"]
