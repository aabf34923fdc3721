"""Every sheet of Olmen can be read and tapped, in the browser's own font size."""

from pathlib import Path

import pytest

from companion.games import GAMES
from tests.support.phones import give_key, open_board
from tests.support.records import Script

FAULTS_OF_SHEETS = Path(__file__).with_name("faults_of_sheets.js").read_text()
NINE_LETTERS = ["Marianne", "Sebastian", "Hammerman", "Magdalena", "Waldemare"]


def tables():
    """Each with the sheets that only its board leads to."""

    def olmen():
        return Script("olmen", NINE_LETTERS).do("start_deal")

    counted = olmen().cards(5, 6, 7, 4, None, 2, 3, 9).do("trick_winner", player=2)
    counted.do("end_deal", leftovers=[0, 60, 70, 71, 72])
    counted.do("count_piles", deal=1, piles=[0, 22, 17, 0, 0])
    counted.do("amend", target="a4", value=12, keep_piles=True)
    counted.do("penalty", player=2, reason="sorting")
    return [
        (olmen(), ["elevens", "share", "whistle"]),
        (counted, []),
        (Script("olmen", NINE_LETTERS, deals=2).deal(1).deal(2), ["paper-ballot"]),
    ]


@pytest.mark.parametrize(
    ("language", "size", "font"),
    [
        ("de", (360, 640), 16),
        ("de", (640, 360), 16),
        ("de", (360, 640), 32),
        ("en", (360, 640), 16),
        ("nb", (360, 640), 16),
        ("nb", (640, 360), 32),
    ],
)
def test_every_sheet_fits(api, phones, language, size, font):
    page, seen = phones.new(size=size, locale=language), set()
    devtools = page.context.new_cdp_session(page)
    devtools.send("Page.setFontSizes", {"fontSizes": {"standard": font}})
    for script, from_the_board in tables():
        table = api.open(script)
        give_key(page, table)
        open_board(page, table.path)
        first = [f"{table.path}/panels/{name}" for name in ("more", "how", "seat", *from_the_board)]
        found = page.evaluate(FAULTS_OF_SHEETS, first)
        assert (found["faults"], found["size"]) == ([], f"{font}px")
        seen.update(found["seen"])
    assert seen >= {*GAMES["olmen"].panels, "log", "booking"}
