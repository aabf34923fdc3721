"""A double tap does what a single one does, on every kind of control that there is.

The phone's time is held, so the second tap comes after all that the first has brought about.
"""

from collections import deque
from pathlib import Path

import pytest

from companion.games import GAMES
from tests.browser.steps import pace, rest
from tests.support.records import Script
from tests.support.scenes import open_scene, scenes, scenes_of, show_scene
from tests.support.servers import wait_until

CONTROLS = Path(__file__).with_name("controls.js")
SCREEN = """async () => (await finger.rest()) && [
    location.href,
    [...document.querySelectorAll("dialog[open] h2, details[open] > summary")]
        .map((each) => each.textContent),
    [...document.querySelectorAll("input")].map((input) => input.checked),
]"""
# Without the tip that goes at the first touch.
BARE_BOARD = """async () => {
    for (const sheet of document.querySelectorAll("dialog[open]")) sheet.close();
    finger.pace();
    await finger.rest();
    const html = document.getElementById("table")?.innerHTML.replace(/"needsTouch"[^>]*/, "");
    return [location.href, html, document.querySelectorAll("#table :checked").length];
}"""


class Phone:
    def __init__(self, api, phones):
        self._api, self._script, self.page = api, None, phones.new()
        self.page.add_init_script(path=CONTROLS)

    def go(self, script, way=()):
        """To a new table, and from there or from one as good as new through controls to a sheet."""
        if script is not self._script or self._bare() != self._untouched:
            self._script, self.table = script, open_scene(self._api, script)
            pace(self.page)
            show_scene(self.page, self.table, "referee")
            self._untouched = self._bare()
        for kind in way:
            self.page.evaluate("(kind) => controls.find(kind).click()", kind)
            rest(self.page)

    def tap(self, point):
        """Gives what there is to see, and what the table holds, once the tap has had its effect."""
        self.page.touchscreen.tap(*point)
        seen = deque(maxlen=2)
        wait_until(lambda: seen.append(self._look()) or seen.count(seen[0]) == 2)
        return seen[0]

    def _look(self):
        screen = self.page.wait_for_function(SCREEN).json_value()  # This outlasts a navigation.
        return self._held(), screen

    def _bare(self):
        return self.page.evaluate(BARE_BOARD), self._held()

    def _held(self):
        state = self.table.state()
        return [state[part] for part in ("seq", "ballot", "next_table")]


def faults_on(phone, script, tried):
    """Tries each kind of control that is new to `tried`, then those of any sheet that it opens."""
    ways, faults = [()], []
    for way in ways:
        phone.go(script, way)
        untouched = phone.table.state()["seq"]
        kinds = [kind for kind in phone.page.evaluate("controls.kinds()") if kind not in tried]
        tried.update(kinds)
        for number, kind in enumerate(kinds):
            if number:
                phone.go(script, way)
            point = phone.page.evaluate("(kind) => controls.aim(kind, 120)", kind)
            after_one = phone.tap(point)
            if uncovered := phone.page.evaluate("controls.uncovered()"):
                faults.append(f"{kind}: on another screen its second tap could hit {uncovered}")
            if (after_two := phone.tap(point)) != after_one:
                faults.append(f"{kind}: {after_one} became {after_two}")
            (seq, *_rest), (_address, open_now, _checked) = after_one
            if "opens" in kind and open_now and seq == untouched:
                ways.append((*way, kind))
    return faults


@pytest.mark.parametrize("game", GAMES)
def test_every_kind_of_control_of_every_board_and_sheet(api, phones, game):
    phone, tried, faults = Phone(api, phones), set(), []
    for script in scenes_of(game):
        faults += faults_on(phone, script, tried)
    assert not faults, "\n".join(faults)
    assert len(tried) > 40


@pytest.mark.everyday
def test_the_last_card_of_a_deal_does_not_start_the_next(api, phones):
    phone = Phone(api, phones)
    phone.go(scenes()["olmen-last-card"])
    box = phone.page.locator("#card-10").bounding_box()
    point = box["x"] + 20, box["y"] + 20
    pace(phone.page, 250)
    after_one = phone.tap(point)
    assert phone.tap(point) == after_one
    assert phone.table.state()["phase"] == "dealing"


@pytest.mark.parametrize(("apart", "cards"), [(120, 1), (200, 2)])
def test_a_missed_card_takes_deliberate_taps_only(api, phones, apart, cards):
    table = api.open(Script().do("start_deal"))
    referee = phones.held(table)
    referee.tap("#missed")
    referee.clock.run_for(apart)
    referee.tap("#missed")
    referee.tap("#card-5")
    wait_until(lambda: table.actions()[-1]["type"] == "card")
    assert len(table.actions()) == 2 + cards
