"""An evening that starts on the laptop: at home, and a week later in somebody else's flat."""

import re
from contextlib import closing, contextmanager

import pytest
from playwright.sync_api import expect

from companion.server import network
from tests.browser.steps import (
    dialog,
    expect_seq,
    fill_in_names,
    press,
    rest,
    scan,
    seat_of,
    tap_cards,
)
from tests.browser.test_accessibility import violations
from tests.support.groups import Club, evening
from tests.support.phones import Phones
from tests.support.records import NAMES, Script
from tests.support.servers import HOST_KEY, Seat, serving, wait_until

SIX = [*NAMES, "Finn"]
WEEK = 7 * 24 * 3600 * 1000


@pytest.fixture
def flat(browser, tmp_path, clock, monkeypatch):
    """The laptop starts with these addresses. Its browser and all phones are new."""

    @contextmanager
    def at(*addresses):
        monkeypatch.setattr(network, "_adapters", lambda: [("wlan0", each) for each in addresses])
        with serving(tmp_path, clock) as api, closing(Phones(browser, api.port)) as phones:
            api.app.extensions["companion"].where.host = "0.0.0.0"  # It listens on loopback.
            laptop = phones.new(size=(1280, 720), base_url=f"http://127.0.0.1:{api.port}")
            laptop.goto(f"/host/{HOST_KEY}")
            yield api, phones, laptop
            assert phones.faults == []

    return at


def says_no_key(page):
    rest(page)
    assert not re.search(r"\bkeys?\b", page.inner_text("body"), re.IGNORECASE), page.url


def arrive(phones, laptop, name, keeps_score=False):
    """One scan and one tap."""
    phone = phones.new(size=(375, 553))
    address = scan(phone, laptop.locator("#room img"))
    expect(dialog(phone)).to_contain_text("Who are you?")
    says_no_key(phone)
    phone.tap(f"#{'keep-score' if keeps_score else 'take'}-{SIX.index(name)}")
    expect(laptop.locator("#room .here", has_text=name)).to_be_visible()
    says_no_key(phone)
    return phone, address


def play(api, laptop, scorer):
    """The first trick by finger, and the other 71 by a script. Gives each person's losses."""
    evening = Script(players=SIX)
    for seed in range(6):
        evening.deal(seed)
    actions = evening.do("vote_result", winner=None).record["actions"]
    press(scorer, "Start the deal")
    tap_cards(scorer, *(card["value"] for card in actions[1:5]))
    expect_seq(laptop, 5)
    table = seat_of(api, scorer)
    for action in actions[5:]:
        assert table.post(action | {"t": 0})[0] == 200
    expect(laptop.locator("#heading h2")).to_contain_text("share the loss")
    return dict(zip(SIX, evening.log.position.state.losses(), strict=True))


def test_a_group_of_six_plays_at_one_address_and_then_at_another(flat, clock):
    with flat("192.168.1.20") as (api, phones, laptop):
        press(laptop, "Olmen")
        fill_in_names(laptop, SIX)
        press(laptop, "Open the table")
        ada, address = arrive(phones, laptop, "Ada", keeps_score=True)
        assert address == f"192.168.1.20:{api.port}"
        play(api, laptop, ada)
        press(ada, "Keep as a group")
        ada.wait_for_url("**/g/*")
        club = Club(api, ada.url.split("/")[-1], HOST_KEY)
        laptop.goto(f"{club.path}/card")
        rest(laptop)
        laptop.pdf()
        wait_until(lambda: api.app.extensions["companion"].groups.find(club.code).card)
    clock.sleep(WEEK)

    with flat("10.0.0.7") as (api, phones, laptop):
        expect(laptop.locator("main")).to_contain_text("another address, http://192.168.1.20")
        assert violations(laptop, "/host") == []
        for click in ("Olmen tonight", "As last time", "Open the table"):
            says_no_key(laptop)
            press(laptop, click)
        guests = {name: arrive(phones, laptop, name, name == "Cem") for name in SIX}
        assert {address for _phone, address in guests.values()} == {f"10.0.0.7:{api.port}"}
        expect(laptop.locator("#vacant")).to_have_count(0)
        cem, finn = guests["Cem"][0], guests["Finn"][0]
        losses = play(api, laptop, cem)
        club.api = api
        assert club.standings() == {name: (2, 2 * losses[name]) for name in SIX}
        press(cem, "Play again", "Open the table")
        expect(laptop.locator("#room .here")).to_have_count(6)
        expect(finn.locator("#me")).to_have_text("Finn")


def test_the_laptop_keeps_the_score_itself_of_the_other_game(flat):
    with flat("192.168.1.20") as (api, _phones, laptop):
        press(laptop, "Olmen", "Play Velg regler instead")
        rest(laptop)
        fill_in_names(laptop, NAMES[:3])
        press(laptop, "Open the table", "Keep it here")
        laptop.tap("#rule-red")
        table = seat_of(api, laptop)
        wait_until(lambda: table.state()["rules"] == ["red"])


def test_help_comes_after_a_minute_and_the_address_that_works_stays(flat, clock):
    with flat("192.168.1.20", "10.0.0.7") as (api, phones, laptop):
        help_ = laptop.locator("#reach")
        expect(help_).to_be_hidden()
        clock.advance(61_000)
        expect(help_).to_contain_text("firewall")
        expect(help_).to_be_visible()
        press(laptop, "Velg regler")
        rest(laptop)
        fill_in_names(laptop, NAMES)
        press(laptop, "Open the table")
        expect(laptop.locator("#room ol")).to_be_visible()
        clock.advance(61_000)
        other, phone = f"10.0.0.7:{api.port}", phones.new()
        assert scan(phone, help_.locator("img")) == other
        expect(dialog(phone)).to_contain_text("Who are you?")
        as_a_phone = {"Host": other, "X-Forwarded-For": "10.0.0.99"}
        with closing(api.connect()) as connection:
            connection.request("GET", "/", headers=as_a_phone)
            assert connection.getresponse().status == 200
        expect(help_).to_be_hidden()
        expect(laptop.locator("#room figcaption")).to_contain_text(other)


def test_at_the_same_address_phones_come_along_and_one_tap_keeps_the_score(flat):
    with flat("192.168.1.20") as (api, phones, laptop):
        club = Club.found(api)
        club.open(evening(range(6), SIX))
        club.post("tonight", game="olmen", players=SIX)
        laptop.goto(f"{club.path}/now")
        ben, _address = arrive(phones, laptop, "Ben")
        in_play = Seat(api, laptop.url.rpartition("/")[2], None)
        in_play.key = api.call("POST", f"/host/tables/{in_play.code}/take", key=HOST_KEY)[1]["key"]
        in_play.do("start_deal")
        laptop.goto("/host")
        press(laptop, "Velg regler tonight", "As last time", "Take everyone along")
        expect(laptop.locator("#room .here .name")).to_have_text("Ben")
        expect(ben.locator("#vacant")).to_be_visible()
        expect(dialog(ben)).to_have_count(0)
        press(ben, "Keep it here")
        ben.tap("#rule-red")
        expect(laptop.locator("#in-force-red")).to_be_visible()


def test_where_everyone_taps_the_laptop_still_shows_the_code(flat):
    with flat("192.168.1.20") as (api, _phones, laptop):
        setup = {"game": "velg-regler", "players": NAMES, "options": {"everyone_taps": True}}
        laptop.goto("/t/" + api.call("POST", "/tables?screen=true", setup, HOST_KEY)[1]["code"])
        expect(dialog(laptop).locator("img")).to_be_visible()
