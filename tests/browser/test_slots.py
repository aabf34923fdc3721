"""The skeleton and the scripts agree on the slots, and no empty board is ever seen."""

import re

import pytest
from playwright.sync_api import expect

from companion.games import GAMES
from tests.support.phones import give_key
from tests.support.records import Script
from tests.support.scenes import scenes

SLOTS_AND_VALUES = """async () => {
    const script = document.querySelector("[src$='/table.js']").src;
    const { boardSlots, passingSlots } = await import(new URL("draw.js", script));
    const slots = [...document.querySelectorAll("#table *")].flatMap(({ dataset }) =>
        ["text", "if", "is", "aims", "able", "pressed"].flatMap((kind) => dataset[kind] ?? []));
    return [slots, Object.keys({ ...boardSlots(), ...passingSlots() })];
}"""
SPOKEN = {"call", "situation", "onTurn"}
ONLY_IN_OLMEN = {"disputed", "mine.N", "seatless"}
ONLY_WITH_A_HORN = {"horn", "dealLeft"}


def kinds(names):
    """Without the seat, place or rule."""
    return {re.sub(r"\.[^.]+", ".N", name, count=1) for name in names}


@pytest.mark.parametrize("game", GAMES)
def test_every_slot_has_a_value_and_every_value_a_slot(api, phones, game):
    page, used, given = phones.new(), set(), set()
    for name, script in scenes().items():
        if script.record["game"] != game:
            continue
        table = api.open(script)
        for _role in ("follower", "referee"):
            page.goto(table.path)
            slots, values = page.evaluate(SLOTS_AND_VALUES)
            slots = {slot.removeprefix("!") for slot in slots}
            assert slots - set(values) == set(), name
            used |= kinds(slots)
            given |= kinds(values)
            give_key(page, table)
    assert given - used - SPOKEN - ONLY_IN_OLMEN - ONLY_WITH_A_HORN == set()


def test_no_board_is_seen_before_its_slots_are_filled(api, phones):
    page = phones.new()
    page.route("**/draw.js", lambda route: route.abort())
    page.goto(api.open(Script().do("start_deal")).path)
    expect(page.locator("#tiles")).to_be_attached()
    expect(page.locator("#tiles")).to_be_hidden()
