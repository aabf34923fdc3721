"""A group's evenings from week to week, as its phones and its TV live them."""

import re
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.steps import fill_in_names, notice, press
from tests.browser.test_accessibility import violations
from tests.browser.test_groups import finish, seat_of, start_tonight
from tests.groups.evenings import played
from tests.groups.test_tonight import PAPER
from tests.support.groups import Club, evening
from tests.support.phones import Phones
from tests.support.records import NAMES, velg
from tests.support.servers import HOST_KEY, Seat, serving
from tests.web.routes.test_exports import scanned

WEEK = 7 * 24 * 3600 * 1000


def poll(page):
    """Lets a page that is no board ask for its news."""
    page.clock.fast_forward(3000)


def expect_at(path, *pages):
    for page in pages:
        expect(page).to_have_url(re.compile(f"{path}$"))


def test_one_scan_and_one_seat_last_three_evenings_and_a_restart(browser, tmp_path, clock):
    def open_table(game):
        start_tonight(ada, game)
        press(ada, "As last time", "Open the table")
        return seat_of(api, ada)

    with serving(tmp_path, clock) as api:
        port, club = api.port, Club.found(api)
        club.post("paper", **PAPER)
    with closing(Phones(browser, port)) as phones:
        ada, ben, tv = phones.new(), phones.new(), phones.new(size=(1920, 1080))
        tv.clock.install()
        with serving(tmp_path, clock, port) as api:
            ada.goto(club.key_link)
            press(ada, "The group's QR card")
            qr = ada.locator(".box-card img").evaluate("async (qr) => (await fetch(qr.src)).text()")
            card = scanned(qr).removeprefix(f"http://127.0.0.1:{port}")
            tv.goto(card)
            first = open_table("Olmen")
            poll(tv)
            ben.goto(card)
            ben.tap("#me")
            ben.tap("#take-1")
            expect(ben.locator("#me")).to_contain_text("Ben")
            finish(first, [50, 40, 30, 20, 10])
            expect_at(first.path, ben, tv)
            tv.goto(f"{first.path}/story")
            club.post("people/rename", name="Ben", to="Benno")

        clock.sleep(WEEK)
        with serving(tmp_path, clock, port) as api:
            second = open_table("Velg regler")
            poll(tv)
            expect_at(second.path, ben, tv)
            expect(ben.locator("#me")).to_contain_text("Benno")
            second.do("lose", player=0)

            clock.sleep(WEEK)
            club.post("paper", **PAPER | {"date": "2020-03-21"})
            third = open_table("Olmen")
            expect_at(third.path, ben, tv)
            expect(ben.locator("#me")).to_contain_text("Benno")
    assert phones.faults == []


def test_back_from_a_question_and_after_it_has_the_typed_night(api, phones):
    club, page = Club.found(api), phones.new()
    club.post("paper", **PAPER)
    page.goto(club.key_link)
    press(page, "A night on paper")
    page.fill("#date", PAPER["date"])
    fill_in_names(page, NAMES)
    for seat in range(5):
        page.fill(f"#total-{seat}", f"{seat},5")

    def ask():
        press(page, "Add to the season")
        expect(page.get_by_text("The same evening twice?")).to_be_in_viewport()

    def go_back():
        page.go_back()
        expect(page.locator("#total-4")).to_have_value("4,5")

    ask()
    go_back()
    ask()
    press(page, "No, count both")
    expect_at(club.path, page)
    go_back()
    press(page, "Add to the season")
    expect_at(club.path, page)
    assert len(club.season()["evenings"]) == 2


def test_an_open_story_shows_the_loser_after_an_edit(api, phones):
    club, page = Club.found(api), phones.new()
    night = Seat(api, **club.post("paper", **PAPER)[1])
    page.clock.install()
    page.goto(night.path)
    expect(page.locator(".loser")).to_contain_text("Cem")
    club.post(f"paper?table={night.code}", **PAPER | {"totals": [3, 1, 2, 4, 5]})
    poll(page)
    expect(page.locator(".loser")).to_contain_text("Ada")


@pytest.mark.exhaustive
@pytest.mark.parametrize("size", [(320, 454), (1920, 1080)], ids=["phone", "tv"])
def test_a_persons_page_the_card_and_a_question_fit_and_have_no_axe_violation(api, phones, size):
    club, page, found = Club.found(api, "W" * 40), phones.new(size=size, locale="de"), []
    names = ["M" * 40, *NAMES[1:]]
    twin = club.open(evening([-120.5, 3, 3, 3, 9], names), date="2020-01-01")
    club.open(played(players=names, best_referee=0))
    club.open(velg(names).do("lose", player=0).do("next_game").do("lose", player=0))
    page.goto(club.key_link)
    for path in (f"person?name={names[0]}", "card", f"paper?twin={twin.code}"):
        page.goto(f"{club.path}/{path}")
        found += violations(page, path)
        assert page.evaluate("document.documentElement.scrollWidth") <= size[0], path
    assert not found, "\n".join(found)


def tonight(club, game="velg-regler"):
    return Seat(club.api, **club.post("tonight", game=game, players=NAMES)[1])


def test_after_a_false_start_every_screen_comes_along(api, phones):
    club = Club.found(api)
    club.open(evening())
    mistake, tv = tonight(club), (1280, 720)
    phone, season, person = phones.follower(mistake), phones.new(size=tv), phones.new(size=tv)
    reader = phones.new()
    for page, path in ((season, ""), (person, "/person?name=Ada"), (reader, "")):
        page.clock.install()
        page.goto(club.path + path)
    table = tonight(club, "olmen")
    for page in (reader, season, person):
        poll(page)
    expect_at(table.path, phone, season, person, phones.follower(table))
    expect_at(club.path, reader)
    late = phones.new()
    late.goto(mistake.path)
    expect_at(table.path, late)


def test_back_to_last_weeks_table_stays_there_and_offers_the_way_on(api, phones):
    club = Club.found(api)
    (old := tonight(club)).do("lose", player=0)
    page = phones.follower(old)
    page.goto("/")
    table = tonight(club)
    page.goto(f"{old.path}/story")
    press(page, "Back to the table")
    expect(notice(page)).to_contain_text("The players have moved on.")
    expect_at(old.path, page)
    press(page, "Follow")
    expect_at(table.path, page)


@pytest.mark.parametrize("choice", ["Take everyone along", "Play beside it"])
def test_a_second_table_during_play_is_asked_about(api, phones, choice):
    club, page = Club.found(api), phones.new()
    (first := tonight(club)).do("lose", player=0)
    guest = phones.follower(first)
    page.goto(club.key_link)
    start_tonight(page, "Olmen")
    press(page, "As last time", choice)
    second = seat_of(api, page)
    if choice == "Play beside it":
        expect(notice(page)).to_contain_text("The group is at another table.")
    expect_at((first if choice == "Play beside it" else second).path, guest)


def test_a_screen_on_a_deleted_table_goes_to_the_groups(api, phones):
    club = Club.found(api)
    last, mistake = tonight(club), tonight(club)
    page = phones.follower(mistake)
    api.call("POST", f"/host/tables/{mistake.code}/delete", key=HOST_KEY)
    expect_at(last.path, page)


def test_a_regular_who_watches_has_their_seat_as_soon_as_they_join(api, phones):
    club = Club.found(api)
    page = phones.follower(tonight(club))
    page.tap("#me")
    page.tap("#take-1")
    expect(page.locator("#me")).to_contain_text("Ben")
    table = Seat(api, **club.post("tonight", game="velg-regler", players=["Ada", "Cem"])[1])
    expect_at(table.path, page)
    expect(page.locator("#me")).to_contain_text("I am")
    table.do("join", name="Ben")
    expect(page.locator("#me")).to_contain_text("Ben")
