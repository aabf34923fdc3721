import pytest
from playwright.sync_api import expect

from tests.browser.checks import violations
from tests.browser.steps import double_tap, fill_in_names, press, seat_of, tap_cards
from tests.support.groups import Club, evening
from tests.support.phones import give_key
from tests.support.records import NAMES, velg
from tests.support.servers import HOST_KEY
from tests.web.routes.test_exports import scanned

WEEK = 7 * 24 * 3600 * 1000
COUNT_TAPS = """
addEventListener("touchend", () => (sessionStorage.taps = +(sessionStorage.taps ?? 0) + 1), true);
"""


def finish(seat, points):
    """Ends the evening with these points on top of what was carried."""
    if seat.state()["phase"] == "playing":
        seat.do("redeal")
    seat.do("start_deal")
    seat.do("end_deal", leftovers=[0] * 5)
    for player, amount in enumerate(points):
        seat.do("adjust", player=player, points=amount)
    seat.do("end_evening")
    seat.do("vote_result", winner=None)


def seat_regulars(page, *names):
    for name in names:
        page.tap(f'[data-regular="{name}"]')


def start_tonight(page, game):
    page.goto("/")
    page.get_by_role("group", name="Start tonight").get_by_text(game).tap()


def standings(page, game="olmen"):
    rows = page.locator(f'[data-game="{game}"] tbody tr')
    rows.first.wait_for()
    return [row.split()[:3] for row in rows.all_inner_texts()]


def test_three_weeks_with_a_changing_cast_and_another_phone_each(api, phones, clock):
    ada, ben, cem = phones.new(), phones.new(), phones.new()

    ada.goto("/new/olmen")
    fill_in_names(ada, NAMES)
    press(ada, "House rules")
    ada.check('[name="options.order"][value="parity"]')
    press(ada, "Open the table")
    first = seat_of(api, ada)
    finish(first, [50, 40, 30, 20, -52])
    ada.goto(f"{first.path}/story")
    press(ada, "Keep as a group", "Names and settings", "Let another phone start evenings")
    ben.goto(scanned(ada.locator("img.key").evaluate("async (qr) => (await fetch(qr.src)).text()")))

    # Emil stays at home with his minus points, and a guest comes.
    clock.sleep(WEEK)
    start_tonight(ben, "Olmen")
    seat_regulars(ben, "Dora", "Ben", "Cem", "Ada")
    ben.fill("#player-4", "Frida")
    press(ben, "Open the table")
    second = seat_of(api, ben)
    assert [score["total"] for score in second.state()["scores"]] == [0] * 5
    cem.goto(second.path)
    press(cem, "More", "Keep the score on this phone", "Cem")
    press(ben, "Hand it over")
    expect(cem.locator("#start")).to_be_visible()
    finish(seat_of(api, cem), [30, 50, 30, 40, 10])

    # Cem has only last week's whistle. From home to the first card: ten taps and no typing.
    clock.sleep(WEEK)
    cem.add_init_script(COUNT_TAPS)
    start_tonight(cem, "Olmen")
    seat_regulars(cem, "Frida", "Cem", "Emil", "Ada", "Dora")
    press(cem, "Draw who begins")
    drawn = cem.locator("[data-drawn]").inner_text().split()[0]
    press(cem, "Open the table", "Start the deal")
    tap_cards(cem, 7)
    assert cem.evaluate("sessionStorage.taps") == "10"
    third = seat_of(api, cem)
    expect(cem.locator("#board")).to_have_attribute("data-seq", "2")
    record = api.call("GET", f"{third.path}/record.json")[1]
    assert record["players"][record["options"]["first_referee"]] == drawn
    assert (record["options"]["order"], record["options"]["carried"]) == (
        "parity",
        [0, 0, -52, 0, 0],
    )
    finish(third, [50, 30, 2, 40, 10])

    ada.goto("/")
    press(ada, "Season")
    assert standings(ada) == [
        ["Ada", "3", "0"],
        ["Ben", "2", "0"],
        ["Emil", "2", "0"],
        ["Frida", "2", "0"],
        ["Dora", "3", "½"],
        ["Cem", "3", "2½"],
    ]
    assert len(set(ada.locator(".evenings time").all_inner_texts())) == 3


def test_a_regular_takes_one_seat_for_a_double_tap_and_the_draw_keeps_the_circle(api, phones):
    club, page = Club.found(api), phones.new()
    club.open(velg(NAMES).do("unknown_card"))
    page.goto(club.key_link)
    start_tonight(page, "Velg regler")
    double_tap(page, '[data-regular="Dora"]')
    seat_regulars(page, "Ada", "Emil")
    page.evaluate("Math.random = () => 0.5")
    press(page, "Draw who begins")
    expect(page.locator("[data-drawn]")).to_have_text("Ada begins.")
    press(page, "Open the table")
    assert seat_of(api, page).state()["players"] == ["Ada", "Emil", "Dora"]


@pytest.mark.parametrize("form", ["Velg regler", "A night on paper"])
def test_a_regular_is_seated_by_the_first_tap_even_if_the_script_is_slow(api, phones, form):
    club, page = Club.found(api), phones.new()
    club.open(velg(NAMES).do("unknown_card"))
    page.goto(club.key_link)
    page.route("**/regulars.js*", lambda route: page.wait_for_timeout(1500) or route.continue_())
    if form == "Velg regler":
        start_tonight(page, form)
    else:
        press(page, form)
    seat_regulars(page, "Dora")
    assert page.input_value("#player-0") == "Dora"


def test_a_night_on_paper_is_on_its_day_in_any_time_zone(api, phones):
    club, page = Club.found(api), phones.new(timezone_id="Pacific/Honolulu", locale="en-GB")
    club.open(evening(), date="2020-01-01T03:00Z")
    page.goto(club.key_link)
    press(page, "A night on paper", "As last time")
    page.fill("#date", "2020-03-14")
    for field, total in zip(
        page.locator('[name="totals[]"]').all()[:5], ["9", "8,5", "40", "7", "6"], strict=True
    ):
        field.fill(total)
    page.locator("[data-negate]").nth(2).tap()
    press(page, "Deutsch", "English")
    press(page, "Add to the season")
    expect(page.locator(".evenings time")).to_have_text(["14 Mar 2020", "1 Jan 2020"])
    expect(page.locator(".lost")).to_have_text(["Lost by Dora", "Lost by Cem"])


def test_a_table_is_dated_in_the_zone_of_its_phone(api, phones):
    page = phones.new(timezone_id="Pacific/Honolulu")
    page.goto("/new/olmen")
    fill_in_names(page, NAMES)
    press(page, "Open the table")
    record = api.call("GET", f"{seat_of(api, page).path}/record.json")[1]
    assert record["date"].endswith("-10:00")


def test_a_followers_home_does_not_offer_to_start_tonight(api, phones):
    table = Club.found(api).post("tonight", game="olmen", players=NAMES)[1]
    page = phones.new()
    page.goto(f"/t/{table['code']}")
    with page.expect_response(lambda response: response.status == 403):
        page.goto("/")
    expect(page.get_by_role("link", name="Season")).to_be_visible()
    expect(page.get_by_text("Start tonight")).to_be_hidden()


def test_the_standings_and_the_paper_form_have_room_for_names_in_a_large_font(api, phones):
    club, page = Club.found(api), phones.new(locale="de")
    club.open(evening())
    page.context.new_cdp_session(page).send("Page.setFontSizes", {"fontSizes": {"standard": 32}})
    page.goto(club.key_link)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert page.locator(".standings tbody th").first.bounding_box()["width"] > 80
    page.goto(f"{club.path}/paper")
    assert page.locator("#player-0").bounding_box()["width"] > 240


def test_the_paper_form_outlasts_a_change_of_language(api, phones):
    club, page = Club.found(api), phones.new()
    page.goto(club.key_link)
    page.goto(f"{club.path}/paper")
    fields = page.locator("main input:not([type=hidden], [type=radio], [type=checkbox]):visible")
    typed = ["2020-03-04", "Hanna", "12"]
    for index, value in enumerate(typed):
        fields.nth(index).fill(value)
    press(page, "Deutsch")
    expect(page.locator("html")).to_have_attribute("lang", "de")
    for index, value in enumerate(typed):
        expect(fields.nth(index)).to_have_value(value)


@pytest.mark.parametrize("size", [(360, 640), (1920, 1080)], ids=["phone", "tv"])
@pytest.mark.parametrize("locale", ["en", "de", "nb"])
def test_no_page_of_a_group_overflows_or_has_an_axe_violation(api, phones, size, locale):
    club, page, found = Club.found(api, "W" * 40), phones.new(size=size, locale=locale), []
    names = ["Maximiliane Hohenzollern-Sigmaringen", "M" * 40, "محمد علي", "Dora", "<b>Emil"]
    for year in (2020, 2021):
        club.open(evening([-120.5, 3, 3, 3, 9], names), date=f"{year}-01-01")
        club.open(velg(["Dora K", "Ben"]).do("lose", player=0), date=f"{year}-01-02")
    club.post("people/merge", name="Dora K", into="Dora")
    loose = api.open(evening())
    give_key(page, loose)
    page.goto(loose.path)
    club.post("remove", table=club.open(evening(players=names)).code)
    own = ["paper", "settings", "tonight?game=olmen", "tonight?game=velg-regler"]
    for path in [
        club.key_link,
        "/",
        f"/host/{HOST_KEY}",
        "/host/tables",
        *(f"{club.path}/{each}" for each in own),
    ]:
        page.goto(path)
        page.evaluate("document.querySelectorAll('details').forEach((fold) => (fold.open = true))")
        if locale == "en":
            found += violations(page, path)
        if page.evaluate(
            "document.documentElement.scrollWidth > document.documentElement.clientWidth"
        ):
            found.append(f"{path} is too wide")
    assert not found, "\n".join(found)
