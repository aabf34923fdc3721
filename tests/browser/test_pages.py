"""The ways in: the home page, set-up, records and languages."""

import pytest
from playwright.sync_api import expect

from companion.games import GAMES
from tests.browser.checks import violations
from tests.browser.steps import expect_totals, fill_in_names, press, tap_cards
from tests.support.phones import give_key
from tests.support.records import NAMES, Script, example, velg
from tests.support.scenes import EIGHT, LONG_NAMES, scenes
from tests.support.servers import HOST_KEY

UNFOLD = "document.querySelectorAll('details').forEach((fold) => (fold.open = true))"
MEASURE = """() => ({
  width: document.documentElement.scrollWidth,
  font: getComputedStyle(document.body).fontSize,
  tiny: [...document.querySelectorAll("body *")]
    .filter((each) => !each.children.length && each.textContent.trim())
    .filter((each) => parseFloat(getComputedStyle(each).fontSize) < 12)
    .map((each) => each.textContent),
})"""


def test_a_code_is_typed_in_any_case_and_the_table_is_remembered(api, phones):
    table, page = api.open(Script()), phones.new()
    page.goto("/")
    expect(page.locator("#code")).to_be_in_viewport(ratio=1)
    page.fill("#code", f" {table.code.lower()} ")
    press(page, "Follow")
    expect_totals(page, [0] * 5)
    page.goto("/")
    expect(page.locator(".listing a")).to_have_attribute("href", table.path)


def test_equal_names_get_a_message_beside_the_field_and_the_form_is_kept(phones):
    page = phones.new()
    page.goto("/new/olmen")
    fill_in_names(page, ["Zoë 🎲", "<b>Ben</b>", "Cem", "cem ", "Emil"])
    press(page, "House rules", "Is subtracted: 40 becomes 39", "Open the table")
    field = page.locator("#player-3")
    expect(field).to_have_accessible_description("Two players are called cem. Add an initial.")
    expect(page.locator("[name='options.penalties'][value=subtract]")).to_be_checked()
    field.fill("Dora")
    press(page, "Open the table")
    names = page.locator("#totals .name")
    expect(names).to_have_text(["Zoë 🎲", "<b>Ben</b>", "Cem", "Dora", "Emil"])


def test_a_downloaded_record_is_opened_on_another_phone_to_carry_on(api, phones):
    first = phones.follower(api.open(Script().do("start_deal").cards(12, 2, 3)))
    press(first, "More", "The story so far", "Print or download")
    with first.expect_download() as download:
        press(first, "The whole evening, to open again")
    second = phones.new()
    second.goto("/")
    press(second, "Open a downloaded evening")
    second.set_input_files("#record", download.value.path())
    press(second, "Open and carry on")
    second.wait_for_url("/t/*")
    tap_cards(second, 4)
    expect_totals(second, [0, 21, 0, 0, 0])


def test_one_table_shows_three_languages_at_once_and_a_phone_can_switch(api, phones):
    table = api.open(Script().do("start_deal"))
    pages = [phones.follower(table, locale=tag) for tag in ("en-GB", "de-AT", "nn-NO")]
    table.do("penalty", player=1, reason="grumbling")
    expect(pages[0].locator("#called")).to_contain_text("Grumbling")
    expect(pages[1].locator("#called")).to_contain_text("Meckern")
    expect(pages[2].locator("html")).to_have_attribute("lang", "nb")
    expect(pages[2].locator(".trump")).to_contain_text("Trumf")
    pages[2].tap("#more")
    press(pages[2], "Lyd, skjerm og språk", "Deutsch")
    expect(pages[2].locator(".trump")).to_contain_text("Trumpf")


def test_what_is_typed_outlasts_a_refusal_and_a_change_of_language_and_game(phones):
    page = phones.new()
    page.goto("/new/olmen")
    fill_in_names(page, NAMES[:3])
    press(page, "House rules")
    page.check("[value=parity]")
    press(page, "Open the table")
    expect(page.locator("#error-players\\.3")).to_be_in_viewport()
    press(page, "Deutsch")
    expect(page.locator("html")).to_have_attribute("lang", "de")
    press(page, "Lieber Velg regler spielen")
    expect(page.locator("#player-2")).to_have_value("Cem")
    page.fill("#player-3", "Dora")
    page.fill("#player-4", "Emil")
    press(page, "Lieber Olmen spielen")
    expect(page.locator("[value=parity]")).to_be_checked()
    typed = [field.input_value() for field in page.locator("[name='players[]']").all()]
    assert typed == [*NAMES, "", ""]


def test_a_fault_far_down_the_form_is_brought_into_view(phones):
    page = phones.new()
    page.goto("/new/velg-regler")
    fill_in_names(page, NAMES[:2])
    page.evaluate(UNFOLD)
    page.fill("#own-F1", "Sevens win")
    press(page, "Open the table")
    expect(page.locator(".error")).to_be_in_viewport(ratio=1)
    expect(page.locator("#own-F2")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("locale", ["en", "de"])
def test_set_up_is_names_and_one_button_which_covers_nothing(phones, locale):
    page = phones.new(size=(390, 664), locale=locale)
    for game, fields in {"olmen": 5, "velg-regler": 4}.items():
        page.goto(f"/new/{game}")
        expect(page.locator(".setup input:visible")).to_have_count(fields)
        button, fold = (
            page.locator(".setup button"),
            page.locator(".setup > details").bounding_box(),
        )
        expect(button).to_be_in_viewport(ratio=1)
        assert fold["y"] + fold["height"] <= button.bounding_box()["y"]


def test_the_folded_line_says_what_is_chosen(phones):
    page = phones.new()
    page.goto("/new/olmen")
    line = page.locator("[data-chosen]")
    expect(line).to_have_text("a deal each · 15 s a card")
    fill_in_names(page, NAMES)
    press(page, "House rules", "Is subtracted: 40 becomes 39")
    page.fill("#card_seconds", "0")
    page.select_option("#first_referee", "2")
    expect(line).to_have_text(
        "a deal each · no stopwatch · Cem deals first · penalties are subtracted"
    )


def test_back_from_a_new_table_offers_the_way_to_it(phones):
    page = phones.new()
    page.goto("/new/olmen")
    fill_in_names(page, NAMES)
    press(page, "Open the table")
    page.wait_for_url("/t/*")
    table = page.url
    page.go_back()
    expect(page.locator(".way-back a")).to_be_in_viewport()
    page.tap(".way-back a")
    expect(page).to_have_url(table)


def test_minus_points_go_with_a_name_to_its_new_seat(api, phones):
    table, page = api.open(Script().do("paper_result", totals=[-52, 1, 2, 3, 4])), phones.new()
    give_key(page, table)
    page.goto(f"{table.path}/again")
    fill_in_names(page, ["Hanna"])
    expect(page.locator("[data-chosen]")).not_to_contain_text("−52")
    fill_in_names(page, ["Ben", " ada"])
    expect(page.locator("[data-chosen]")).to_contain_text("Ada −52")
    press(page, "Open the table")
    expect_totals(page, [0, "−52", 0, 0, 0])


def test_the_blank_sheet_prints_on_one_page(phones):
    page = phones.new(locale="de")
    page.goto("/rules/olmen/sheet")
    for paper in ("A4", "Letter"):
        assert page.pdf(format=paper).count(b"/Type /Page\n") == 1


@pytest.mark.parametrize("script", [Script(), velg(judged=True).do("play", card="5C")], ids=GAMES)
def test_a_followers_first_load_is_under_100_kb(api, phones, script):
    page = phones.follower(api.open(script), real_time=True)  # Such a phone has no cache yet.
    page.evaluate("document.fonts.ready")
    sizes = page.evaluate("performance.getEntries().map((each) => each.transferSize ?? 0)")
    assert 50 < sum(sizes) / 1024 < 100


def every_page(api, page):
    evening = Script(players=LONG_NAMES, deals=2, carried=[0, 0, -120.5, 0, 0])
    evening.do("duel", player=1, opponent=2).deal(1).deal(2).do("vote_result", winner=0)
    games = velg(EIGHT).do("lose", player=1).do("next_game").do("lose", player=7)
    tables = [api.open(evening), api.open(games)]
    give_key(page, tables[0])
    paths = [f"{table.path}/story" for table in tables]
    paths += [f"/{kind}/{game}" for kind in ("new", "rules") for game in GAMES]
    paths += ["/rules/olmen/sheet", "/rules/velg-regler/cards", f"{tables[0].path}/again"]
    page.goto(tables[0].path)
    for path in ("/", "/nowhere", *paths):
        page.goto(path)
        page.evaluate(UNFOLD)
        page.evaluate("document.fonts.ready")
        yield path


@pytest.mark.parametrize("font", [16, 32])
def test_pages_follow_the_browsers_font_and_stay_readable_on_a_small_phone(api, phones, font):
    page = phones.new(locale="de")
    page.context.new_cdp_session(page).send("Page.setFontSizes", {"fontSizes": {"standard": font}})
    for path in every_page(api, page):
        found = page.evaluate(MEASURE)
        assert found == {"width": 360, "font": f"{font}px", "tiny": []}, path


@pytest.mark.parametrize("size", [(360, 640), (1920, 1080)])
def test_no_page_has_an_axe_violation(api, phones, size):
    page = phones.new(size=size)
    found = [fault for path in every_page(api, page) for fault in violations(page, path)]
    stories = [api.open(example("olmen-whole-evening")), api.open(scenes()["velg-over-full"])]
    for path in (
        f"/host/{HOST_KEY}",
        "/host/tables",
        "/join?code=X",
        *(f"{each.path}/story" for each in stories),
    ):
        page.goto(path)
        page.evaluate(UNFOLD)
        found += violations(page, path)
    assert found == []
