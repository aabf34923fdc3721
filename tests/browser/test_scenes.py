"""Every scene fits every screen, has no axe violation, and agrees with the scripts on its slots."""

import re
from itertools import product

import pytest

from companion.drawing.language import NAMES as LANGUAGES
from tests.browser.checks import SIZES, misfits, violations
from tests.support.clients import Browser, Direct
from tests.support.scenes import ROLES, cookies_of, open_scene, scenes, show_scene
from tests.support.servers import FakeTime, site

SCENES = scenes()
SLOT = re.compile(r'\sdata-(?:text|if|is|aims|able|pressed)="!?([^"]*)"')
SLOTS_AND_VALUES = """async () => {
    const script = document.querySelector("[src$='/table.js']").src;
    const painter = await (await import(script)).started;
    const values = Object.keys({ ...painter.boardSlots(), ...painter.passingSlots() });
    return [document.getElementById("table").innerHTML, values];
}"""
READ_BY_SCRIPTS = {"situation"}
# The shared scripts give these to every game, and these games have no use for them.
UNUSED = {
    "velg-regler": {"mine.N", "seatless", "horn", "dealLeft", "offersSound"}
    | {"voted", "votedAs", "unvoiced", "votes.N"}
}


def kinds(names):
    """Without the seat, place or rule."""
    return {re.sub(r"\.[^.]+", ".N", name, count=1) for name in names}


@pytest.fixture(scope="module")
def slots_of(tmp_path_factory):
    """For each game, the kinds of slot in any of its scenes."""
    found = {}
    with site(tmp_path_factory.mktemp("scenes"), FakeTime()) as (app, _tables):
        for script, role in product(SCENES.values(), ROLES):
            table, client = open_scene(Direct(app), script), Browser(app).client
            for name, value in cookies_of(table, role).items():
                client.set_cookie(name, value)
            slots = SLOT.findall(client.get(table.path).text)
            found.setdefault(script.record["game"], set()).update(kinds(slots))
    return found


def faults_of_slots(page, where, wanted):
    html, values = page.evaluate(SLOTS_AND_VALUES)
    empty, homeless = set(SLOT.findall(html)) - set(values), kinds(values) - wanted
    return [
        *(f"{where}: the slot {name} has no value" for name in empty),
        *(f"{where}: no scene has a slot for {name}" for name in homeless),
    ]


@pytest.mark.parametrize("name", SCENES)
def test_fit_axe_and_slots(api, phones, slots_of, name):
    game = SCENES[name].record["game"]
    wanted = slots_of[game] | READ_BY_SCRIPTS | UNUSED.get(game, set())
    page, table, faults = phones.new(size=SIZES[0]), open_scene(api, SCENES[name]), []
    for role, language in product(ROLES, LANGUAGES):
        where = f"{role}, {language}"
        show_scene(page, table, role, language)
        if language == "en":
            faults += faults_of_slots(page, where, wanted) + violations(page, where)
        faults += misfits(page, where)
    assert not faults, "\n".join(faults[:30])


def test_no_game_is_excused_a_slot_that_it_has(slots_of):
    for game, unused in UNUSED.items():
        assert unused & slots_of[game] == set()
        assert unused <= set().union(*slots_of.values())
