import csv
import gzip
import io
import re

import pytest
import zxingcpp
from PIL import Image, ImageDraw

from companion.server import network
from companion.server.network import Whereabouts
from tests.support.clients import Direct
from tests.support.records import NAMES, Script, example, velg
from tests.support.servers import Seat, site


def spreadsheet(api, seat, language="en", delimiter=","):
    response = api.client.get(f"{seat.path}/sheet.csv", headers={"Accept-Language": language})
    assert response.text.startswith("\ufeff")
    return list(csv.reader(io.StringIO(response.text[1:], newline=""), delimiter=delimiter))


def scanned(svg):
    """Paints the code's squares, and reads the picture as a camera would."""
    picture = Image.new("L", (400, 400), "white")
    for x, y in re.findall(r"M(\d+),(\d+)H", svg):
        left, top = int(x) * 6, int(y) * 6
        ImageDraw.Draw(picture).rectangle((left, top, left + 5, top + 5), "black")
    return zxingcpp.read_barcode(picture).text


def test_the_record_is_a_download_of_what_was_played(api):
    record = example("olmen-whole-evening")
    seat = api.open(record)
    response = api.client.get(f"{seat.path}/record.json")
    assert response.json == record
    assert f'filename="companion-{seat.code}.json"' in response.headers["Content-Disposition"]


def test_the_sheet_has_the_totals_in_even_rows(api):
    seat = api.open(example("olmen-whole-evening"))
    rows = spreadsheet(api, seat)
    totals = [str(score["total"]) for score in seat.state()["scores"]]
    assert rows[0] == ["Section", "Part", *NAMES]
    assert ["The evening", "Total", *totals] in rows
    assert {len(row) for row in rows} == {7}


@pytest.mark.parametrize(
    ("language", "delimiter", "number"), [("en", ",", "-6.5"), ("de", ";", "-6,5")]
)
def test_numbers_are_written_as_the_readers_spreadsheet_expects(api, language, delimiter, number):
    seat = api.open(Script().do("adjust", player=0, points=-6.5))
    assert spreadsheet(api, seat, language, delimiter)[-1][2:] == [number, "0", "0", "0", "0"]


def test_names_that_look_like_formulas_stay_text(api):
    names = ["=1+1", "+1", "-1", "@SUM(A1)", 'Åse";=1,=2']
    rows = spreadsheet(
        api, api.open(Script(players=names, deals=1).deal().do("vote_result", winner=0))
    )
    assert rows[0][2:] == ["'=1+1", "'+1", "'-1", "'@SUM(A1)", 'Åse";=1,=2']
    assert not [cell for row in rows for cell in row[:2] if cell[0] in "=+-@"]


@pytest.mark.parametrize(
    ("url", "reached_at", "shown"),
    [
        (None, "http://localhost:8000", "http://192.168.1.20:8000"),
        (None, "http://127.0.0.1:8000", "http://192.168.1.20:8000"),
        (None, "http://[::1]:8000", "http://192.168.1.20:8000"),
        (None, "http://0.0.0.0:8000", "http://192.168.1.20:8000"),
        (None, "http://10.0.0.7:8000", "http://10.0.0.7:8000"),
        (None, "https://cards.test", "https://cards.test"),
        ("https://cards.test", "http://10.0.0.7:8000", "https://cards.test"),
    ],
)
def test_the_qr_code_names_an_address_that_guests_can_reach(
    tmp_path, clock, monkeypatch, url, reached_at, shown
):
    monkeypatch.setattr(
        network, "_adapters", lambda: [("lo", "127.0.0.1"), ("wlan0", "192.168.1.20")]
    )
    with site(tmp_path, clock, Whereabouts("0.0.0.0", 8000, url)) as (app, _tables):
        api = Direct(app)
        seat = api.open(Script())
        holder = {"Authorization": f"Bearer {seat.key}"}
        response = api.client.get(f"{seat.path}/qr.svg", base_url=reached_at, headers=holder)
    assert scanned(response.text) == shown + seat.path


def test_the_qr_code_is_compressed_for_a_phone(api, seat):
    path = f"{seat.path}/qr.svg"
    packed = api.client.get(path, headers={"Accept-Encoding": "gzip"})
    assert gzip.decompress(packed.data) == api.client.get(path).data


@pytest.mark.parametrize("name", ["a." * 2500 + "a", "<b>", ""], ids=len)
def test_a_nonsensical_host_header_is_left_out_of_the_qr_code(api, seat, name):
    response = api.client.get(f"{seat.path}/qr.svg", environ_overrides={"HTTP_HOST": name})
    assert scanned(response.text) == f"http://127.0.0.1:8000{seat.path}"


class TestRunningTally:
    @staticmethod
    def again(seat, players):
        setup = {"game": "velg-regler", "players": players}
        return Seat(seat.api, **seat.api.call("POST", f"{seat.path}/again", setup, seat.key)[1])

    @staticmethod
    def tally(browser, seat):
        rows = browser.go(f"{seat.path}/story").page.select(".tally tbody tr")
        return {row.th.text: " ".join(cell.text for cell in row("td")) for row in rows}

    def test_a_table_on_its_own_has_none(self, api, browser):
        assert self.tally(browser, api.open(velg().do("lose", player=0))) == {}

    def test_it_adds_shared_losses_by_name_and_counts_each_game_apart(self, api, browser):
        first = Script(deals=1, carried=[0, -1, -1, -1, -2]).do("start_deal")
        first.do("end_deal", leftovers=[0] * 5).do("vote_result", winner=None)
        second = self.again(api.open(first), ["Frida", "BEN"])
        second.do("lose", player=1)
        lost = {"BEN": "⅓ 1", "Cem": "⅓ 0", "Dora": "⅓ 0"}
        assert self.tally(browser, second) == lost | dict.fromkeys(["Ada", "Emil", "Frida"], "0 0")
        assert [each.text for each in browser.page.select(".tally thead th")] == [
            "Olmen",
            "Velg regler",
        ]

    def test_losses_follow_a_rename(self, api, browser):
        second = self.again(api.open(velg().do("lose", player=0)), ["Ada", "Ben"])
        second.do("rename", player=0, name="Adele")
        assert self.tally(browser, second) == {"Adele": "1", "Ben": "0", "Cem": "0"}

    def test_a_name_that_is_put_right_finds_its_earlier_losses(self, api, browser):
        second = self.again(api.open(velg().do("lose", player=0)), ["Aad", "Ben"])
        second.do("rename", player=0, name="Ada")
        assert self.tally(browser, second)["Ada"] == "1"
