"""Nothing hides anything: of any two notices, each is on screen or in the queue of questions."""

from itertools import combinations

import pytest
from playwright.sync_api import expect

from tests.browser.checks import FAULTS_OF_FIT
from tests.browser.steps import expect_seq, press
from tests.support.phones import give_key, open_board
from tests.support.records import NAMES, Script
from tests.support.servers import wait_until

# Each notice, by the words that tell of it.
FOR_BOTH = {
    "miscounted": "comes to 0, not 312",
    "uncounted": "are not known yet",
    "who led": "lead trick 2?",
    "fifth seven": "A fifth 7",
    "objection": "1 of 4 against",
    "appeal": "Appeal fails",
    "taken trick": " takes ",
    "overtime": ": Overtime",
    "penalty": "Emil: Slow sorting",
    "offline": "No connection",
    "problem": "That did not go through",
    "moved on": "The players have moved on",
}
FOR = {
    "referee": {
        "break": "+75 for",
        "long wait": "No card for over a minute",
        "request": "asks to keep the score",
        "set aside": "Some taps were not entered",
    },
    "guest": {"my turn": "Your turn", "declined": "did not hand over"},
}
TELL = """async (text) => {
    const script = document.querySelector("[src$='/table.js']").src;
    (await import(new URL("problem.js", script))).tell({ text });
    document.body.click();
}"""
SET_ASIDE = """(path) => localStorage.setItem(
    `misfits:${path}`, JSON.stringify([{ id: "m", t: 0, label: "7", body: "type=pause" }]))"""
# One call in place of Playwright's locators, which take a while to set up on each new page.
SIGHT_OF = """async (words) => {
    await finger.rest();
    const says = ({ textContent }) => textContent.replace(/\\s+/g, " ").includes(words);
    const element = [...document.querySelectorAll("#board *")]
        .find((each) => says(each) && ![...each.children].some(says));
    if (!element) return null;
    const { x, y, width, height } = element.getBoundingClientRect();
    if (!(width && height && element.checkVisibility({ visibilityProperty: true }))) return "away";
    const top = document.elementFromPoint(x + width / 2, y + height / 2);
    return element.contains(top) || top.contains(element) ? "in sight" : "covered";
}"""


def before_the_page(trio):
    """Gives a table at which one card is still due in the open trick."""
    script = Script()
    if "miscounted" in trio:
        script.do("start_deal").do("end_deal", leftovers=[0] * 5)
    if "uncounted" in trio:
        script.do("start_deal").do("trick_winner", player=3).do("end_deal", leftovers=[0] * 5)
    first = script.do("start_deal").cards(11).last_id
    script.cards(*([7] * 5 if "fifth seven" in trio else [3, 4, 2, 6, 6]))
    script.do("card", value=9, after=90_000 if "break" in trio else 1000)
    return script.do("amend", target=first, value=12) if "who led" in trio else script


def open_page(trio, role, api, page):
    table = api.open(before_the_page(trio))

    def post(route, key=None, **body):
        status, answer = api.call("POST", f"{table.path}/{route}", body, key)
        assert status < 300, answer
        return answer

    if "moved on" in trio:
        post("again", table.key, game="olmen", players=NAMES)
    if role == "referee":
        give_key(page, table)
    page.evaluate("localStorage.clear()")
    if "set aside" in trio:
        page.evaluate(SET_ASIDE, table.path)
    open_board(page, table.path)
    page.keyboard.press("Escape")
    return table, post


def play_on(trio, role, table, post, page, wifi, clock):
    if "declined" in trio:
        press(page, "More", "Keep the score on this phone", "Ada")
        expect(page.locator("#table[data-drawn] #asking")).to_be_attached()
        post(
            "whistle/answer", table.key, request=table.state()["whistle_request"]["id"], agree=False
        )
    if "request" in trio:
        post("whistle", player=1)
    for name in {"objection", "appeal"} & set(trio):
        table.do("penalty", id=name, player=0, reason="other")
    if "taken trick" in trio or "overtime" in trio:
        clock.advance(19_000 * ("overtime" in trio))
        expect_seq(page, table.do("card", value=1)["seq"])
    turn = table.state()["turn"]
    if "my turn" in trio:
        page.tap("#me")
        press(page, NAMES[turn])
    if "objection" in trio:
        voter = next(seat for seat in (3, 4) if seat != turn)
        post("objection", post("seats", player=voter)["key"], target="objection", objects=True)
    if "appeal" in trio:
        expect_seq(page, table.do("appeal", target="appeal", against=[])["seq"])
    if "penalty" in trio:
        table.do("penalty", player=4, reason="sorting")
    if "long wait" in trio:
        clock.advance(80_000)
        expect(page.locator("#long:not([hidden])")).to_be_attached()
    expect_seq(page, table.state()["seq"])
    for name in {"objection", "request", "declined"} & set(trio):
        expect(page.locator("#board")).to_contain_text((FOR_BOTH | FOR[role])[name])
    if "offline" in trio:
        wifi.cut()
        page.evaluate("dispatchEvent(new Event('online'))")  # It tries again at once, and fails.
        expect(page.locator("#offline")).to_be_visible()
    if "problem" in trio:
        page.evaluate(TELL, FOR_BOTH["problem"])


def sight_of(page, words):
    """Whether they can be read, at once or after a tap for each question before them."""
    sight = wait_until(lambda: page.evaluate(SIGHT_OF, words))
    for _other in range(2):
        if sight == "away" and page.is_visible("#next-question"):
            page.tap("#next-question")
            sight = page.evaluate(SIGHT_OF, words)
    return sight


def trios_with(pairs, notices):
    """Three notices at once try three pairs on one load of the page."""
    untried = set(pairs)
    while untried:
        trio = max(combinations(notices, 3), key=lambda each: len(untried & pairs_of(each)))
        untried -= pairs_of(trio)
        yield trio


def pairs_of(notices):
    return set(combinations(notices, 2))


@pytest.mark.parametrize("role", FOR)
def test_every_pair_of_notices(api, phones, wifi, clock, role):
    """Pairs that any phone can have are tried on the referee's, which has the least room."""
    notices, page = FOR_BOTH | FOR[role], phones.new(size=(375, 553), base_url=wifi.origin)
    page.goto("/")
    pads = set()
    pairs = pairs_of(notices) - (set() if role == "referee" else pairs_of(FOR_BOTH))
    for trio in trios_with(pairs, notices):
        wifi.mend()
        table, post = open_page(trio, role, api, page)
        play_on(trio, role, table, post, page, wifi, clock)
        for name in trio:
            unknown = name == "my turn" and "offline" in trio  # It then claims nothing of the play.
            assert sight_of(page, notices[name]) == ("away" if unknown else "in sight"), trio
            assert page.evaluate(FAULTS_OF_FIT) == [], trio
        if role == "referee":
            pads.add(page.evaluate("JSON.stringify(pad.getBoundingClientRect())"))
    assert len(pads) == (role == "referee")


def test_doubt_about_an_earlier_deal_marks_the_totals_until_it_is_settled(api, phones):
    script = Script(deals=2)
    for _deal in range(2):
        script.do("light_scoring", on=True).do("start_deal")
        for _trick in range(12):
            script.do("trick_winner", player=2)
    table = api.open(script.do("count_piles", deal=2, piles=[0, 0, 312, 0, 0]))
    referee, guest = phones.referee(table), phones.follower(table)
    table.do("count_piles", deal=1, piles=[0, 100, 40, 15, 22])
    for page in (referee, guest):
        doubt = page.locator("#board").get_by_text("Deal 1 comes to 177, not 312.")
        expect(doubt).to_be_visible()
        page.get_by_label("Later").tap()
        expect(doubt).to_be_hidden()
        page.tap("#doubt")
        expect(doubt).to_be_visible()
    table.do("vote_result", winner=None)
    expect(guest.locator("#heading")).to_contain_text("Not certain yet")
    table.do("count_piles", deal=1, piles=[0, 100, 175, 15, 22])
    for page in (referee, guest):
        expect(page.locator("#doubt")).to_be_hidden()
        expect(page.locator("#questions")).to_be_hidden()
