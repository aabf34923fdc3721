"""Overtime is booked only for time in which the referee could have tapped the card."""

import random

import pytest
from playwright.sync_api import expect

from companion.server import stream
from tests.browser.steps import dialog, expect_seq, expect_totals, press, tap_cards
from tests.support.phones import open_board
from tests.support.records import Script, shuffled_deck
from tests.support.servers import HOST_KEY, FakeTime, wait_until

PHONE_TIME = """async () => {
    const script = document.querySelector("[src$='/table.js']").src;
    return (await import(new URL("time.js", script))).now();
}"""


@pytest.fixture
def clock(monkeypatch):
    monkeypatch.setattr(stream, "BEAT_SECONDS", 0.05)
    return FakeTime()


class Referee:
    """A phone and a laptop whose time passes together, and only when the test says so."""

    def __init__(self, phones, table, clock):
        self.table, self._clock, self._online = table, clock, True
        self.page = phones.held(table)
        clock.advance(500)

    def wait(self, ms=500):
        """The phone runs long enough for its controls to settle. Online, it is told the rest."""
        self.page.clock.run_for(500)
        if not self._online:
            self.page.clock.fast_forward(ms - 500)
        self._clock.advance(ms)  # Last, as the stream of an offline phone still tells the time.
        if self._online:
            wait_until(lambda: self.page.evaluate(PHONE_TIME) >= self.table.state()["t"])

    def press(self, *labels):
        for label in labels:
            wait_until(lambda label=label: self.shows(label))
            self.wait()
            press(self.page, label)

    def shows(self, label):
        self.page.clock.run_for(1)  # htmx waits that long before it shows a sheet.
        self._clock.advance(1)
        return self.page.get_by_text(label, exact=True).locator("visible=true").count()

    def card(self, value, after=1000):
        self.wait(after)
        tap_cards(self.page, value)
        if self._online:
            self.settle()

    def settle(self):
        expect(self.page.locator("#table[data-ahead]")).to_have_count(0)

    def network(self, online):
        self._online = online
        self.page.context.set_offline(not online)

    def be_gone(self, ms):
        self.page.goto("about:blank")
        self._clock.advance(ms)
        open_board(self.page, self.table.path)


@pytest.fixture
def referee_at(api, phones, clock):
    return lambda script: Referee(phones, api.open(script), clock)


def started(**options):
    return Script(**options).do("start_deal", after=0)


def end_the_deal(page):
    for field in dialog(page).locator("input:visible").all():
        field.fill("0")
    dialog(page).get_by_role("button", name="End the deal").tap()


def penalties(referee):
    referee.settle()
    return [score["penalties"] for score in referee.table.state()["scores"]]


def test_an_evening_with_every_disturbance_ends_like_the_same_one_without(
    referee_at, phones, clock
):
    referee, calm = referee_at(Script(deals=2)), Script(deals=2).do("start_deal")
    referee.press("Start the deal")
    for number, value in enumerate(shuffled_deck(4)):
        page = referee.page
        if number in (5, 21):
            referee.network(online=False)
        if number == 13:
            referee.network(online=True)
            referee.settle()
        if number == 25:  # reloaded with taps waiting, and back half a minute later
            referee.page.close()
            referee.network(online=True)
            clock.advance(30_000)
            referee.page = page.context.new_page()
            open_board(referee.page, referee.table.path)
            referee.settle()
        if number == 30:
            referee.press("More")
            expect(dialog(page)).to_be_visible()
            referee.wait(40_000)
            page.keyboard.press("Escape")
        if number == 36:  # The phone is dead, and the host takes over.
            page.close()
            clock.advance(30_000)
            taken = referee.table.api.call(
                "POST", f"/host/tables/{referee.table.code}/take", {}, HOST_KEY
            )
            referee.table.key = taken[1]["key"]
            referee = Referee(phones, referee.table, clock)
        thinking = 20_400 if number in (3, 8, 40) else 1000
        referee.card(value, after=thinking)
        calm.do("card", value=value, after=thinking)

    referee.press("Start the deal", "More", "End the deal")
    expect(dialog(referee.page).get_by_label("Cem")).to_be_visible()
    referee.wait(22_000)
    end_the_deal(referee.page)
    calm.do("start_deal").do("end_deal", leftovers=[0] * 5)
    expect(referee.page.locator("#vote")).to_be_visible()
    assert referee.table.state()["scores"] == calm.state["scores"]
    assert sum(calm.scores("penalties")) == 15


def test_a_slow_player_pays_for_both_sides_of_a_reload_and_the_log_tells_of_the_gap(referee_at):
    referee = referee_at(started())
    referee.wait(9500)
    referee.be_gone(60_000)
    referee.card(5, after=8000)
    assert penalties(referee) == [0, 3, 0, 0, 0]
    referee.press("More", "Log and penalties")
    expect(dialog(referee.page)).to_contain_text("60 seconds not counted")


def test_a_phone_in_a_pocket_charges_nobody(referee_at):
    referee = referee_at(started())
    hide = """(hidden) => {
        Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    referee.page.evaluate(hide, True)
    referee.network(online=False)
    referee.wait(40_000)
    referee.network(online=True)
    referee.page.evaluate(hide, False)
    referee.card(5)
    assert penalties(referee) == [0] * 5


def test_a_follower_watches_only_the_time_that_counts(referee_at, phones, clock):
    referee = referee_at(started())
    guest = phones.follower(referee.table)
    watch = guest.locator(".stopwatch:visible")
    referee.press("More")
    wait_until(lambda: referee.shows("Log and penalties"))
    referee.wait()
    expect(guest.get_by_text("The stopwatch waits for the scoring phone.")).to_be_visible()
    referee.wait(40_000)
    referee.page.clock.run_for(2000)  # The page says again that its pad is covered.
    clock.advance(2000)
    expect(watch).to_have_text("14")
    referee.page.keyboard.press("Escape")
    referee.wait()
    expect(watch).to_contain_text("1")
    expect(watch).not_to_contain_text("+")

    referee.page.close()
    clock.advance(40_000)
    expect(watch).to_have_text("?")


def test_taps_that_were_set_aside_start_no_clock_in_the_past(referee_at):
    referee = referee_at(started())
    referee.network(online=False)
    referee.card(8)
    referee.table.do("penalty", player=0, reason="other")
    referee.network(online=True)
    expect(dialog(referee.page)).to_be_visible()
    referee.page.keyboard.press("Escape")
    referee.wait(20_000)
    referee.page.clock.run_for(1200)
    referee.press("Show", "Enter it now")
    expect_seq(referee.page, 3)
    referee.card(9)
    assert penalties(referee) == [1, 0, 0, 0, 0]


def test_light_scoring_without_nextshows_and_books_no_overtime(referee_at):
    referee = referee_at(started(deal_minutes=1).do("light_scoring", on=True, after=0))
    referee.wait(40_000)
    referee.wait()
    expect(referee.page.locator(".stopwatch:visible")).to_have_count(0)
    referee.wait(30_000)
    referee.wait()
    referee.press("End the deal")
    expect(dialog(referee.page).get_by_label("Cem")).to_be_visible()
    referee.wait()
    end_the_deal(referee.page)
    expect(referee.page.locator("#start")).to_be_visible()
    expect_totals(referee.page, [0] * 5)


LIGHT, FULL = "Score without card values", "Enter every card"
OVERTIME_ON_SCREEN = """() => {
    document.body.click(); // draws it for this very moment
    const watch = [...document.querySelectorAll(".stopwatch")].find((w) => w.checkVisibility());
    const over = watch?.textContent.startsWith("+") ? Number(watch.textContent) : 0;
    const onTurn = document.querySelector("#tiles [data-marks~=turn]");
    return [watch ? Number(onTurn.dataset.seat) : 0, over];
}"""


@pytest.mark.parametrize("seed", range(3))
def test_what_is_charged_is_what_was_shown(referee_at, seed):
    referee, chance, shown = referee_at(started(deal_minutes=99)), random.Random(seed), [0] * 5
    page, online, light = referee.page, True, False
    for _step in range(30):
        referee.wait(chance.choice([1000, 9300, 17_000, 22_600]))
        what = chance.random()
        if what < 0.12:
            referee.network(online := not online)
        elif what < 0.22:
            page.tap("#penalty")
            referee.wait(chance.choice([1000, 20_000]))
            page.keyboard.press("Escape")
            page.evaluate("document.body.click()")
        elif what < 0.4 and online:
            referee.settle()
            referee.press("More", FULL if light else LIGHT)
            light = not light
            expect(page.locator("#next")).to_have_count(int(light))
        else:
            keys = page.locator(
                "#next:enabled, [id^=took-]:visible, #missed:enabled, #card-7:visible"
            )
            key = keys.first if chance.random() < 0.7 else keys.last
            seat, over = page.evaluate(OVERTIME_ON_SCREEN)
            shown[seat] += over
            key.tap()
    referee.network(online=True)
    assert penalties(referee) == shown
    assert sum(shown) > 0


@pytest.mark.parametrize(("then", "key"), [((), "#next"), (("More", FULL), "#card-7")])
def test_time_without_a_stopwatch_on_screen_is_never_booked(referee_at, then, key):
    referee = referee_at(started().cards(5, 6, 3, 12, 9))
    referee.press("More", LIGHT)
    expect(referee.page.locator("#next")).to_be_visible()
    referee.wait()
    referee.page.tap("#took-2")
    referee.wait(27_000)
    expect(referee.page.locator(".stopwatch:visible")).to_have_count(0)
    referee.press(*then)
    expect(referee.page.locator(key)).to_be_visible()
    referee.wait()
    referee.page.tap(key)
    expect(referee.page.locator(".stopwatch:visible")).to_have_text("15")
    assert penalties(referee) == [0] * 5
