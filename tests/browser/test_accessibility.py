from playwright.sync_api import expect

from tests.browser.checks import violations
from tests.browser.steps import dialog, expect_seq
from tests.support.phones import give_key
from tests.support.records import Script, velg
from tests.support.scenes import scenes


def test_no_dialog_has_an_axe_violation(api, phones):
    playing = Script().deal().do("start_deal").cards(1, 2, 3, 4, 5)
    fined = playing.do("penalty", player=2, reason="other").last_id
    in_play = [
        "more",
        "log",
        "share",
        "players",
        "card?target=a52",
        "whistle",
        "tricks",
        "trick?deal=1&trick=1",
    ]
    in_play += ["mend", "how", "device", "seat", "leftovers", "adjust", "out-of-turn"]
    in_play += [f"booking?target={fined}", f"appeal?target={fined}"]
    page, found = phones.new(), []
    for script, opener, panels in [
        (playing, "#penalty", in_play),
        (Script(), "#elevens", []),
        (Script(deals=1).deal(), "#vote", ["paper-ballot"]),
        (
            velg().do("rule", rule="red"),
            "#lose",
            ["more", "judge", "rules", "rule?rule=red", "turn", "misdeal?game=1", "players"],
        ),
    ]:
        table = api.open(script)
        give_key(page, table)
        page.goto(table.path)
        page.tap(opener)
        expect(dialog(page)).to_be_visible()
        found += violations(page, opener)
        page.keyboard.press("Escape")
        for panel in panels:
            address = f"{table.path}/panels/{panel}"
            page.evaluate("(address) => htmx.ajax('GET', address, '#panel-body')", address)
            expect(dialog(page).locator("h2")).not_to_have_text("That did not work")
            found += violations(page, panel)
    assert not found, "\n".join(found)


def test_a_laptop_referees_by_keyboard(api, phones):
    table = api.open(Script())
    laptop = phones.referee(table, size=(1280, 720), has_touch=False)
    laptop.keyboard.press("s")
    expect_seq(laptop, 1)
    laptop.keyboard.type("10jq?hhu")
    expect_seq(laptop, 9)
    for key in ("p", "Tab", "ArrowDown", "Tab", "Tab", "Enter"):
        laptop.keyboard.press(key)
    expect_seq(laptop, 10)
    expect(laptop.locator("#called")).to_contain_text("Ben: Too much cheering")
    typed = [action.get("value", action["type"]) for action in table.actions()[1:-1]]
    assert typed == [1, 10, 11, 12, "unknown_card", "pause", "resume", "undo"]


def test_tricks_turns_and_penalties_are_announced_and_the_clock_is_not(api, phones):
    table = api.open(Script().do("start_deal").cards(12, 2, 3))
    guest = phones.follower(table)
    announcer = guest.get_by_role("log")
    table.do("card", value=4)
    expect(announcer).to_have_text("Ben takes 21 with the trump queen. Trump ace, last wins.")
    table.do("card", value=5)
    latest = announcer.locator("p").last
    expect(latest).to_have_text("Ben played the 5. Trump ace, last wins. Cem to play.")
    table.do("penalty", player=2, reason="grumbling")
    expect(latest).to_have_text("Cem: Grumbling, one penalty point.")
    live = guest.locator(":is([role=log], [role=status], [role=alert], [aria-live]) [role=timer]")
    expect(live).to_have_count(0)


def test_nothing_moves_for_those_who_prefer_that(api, phones):
    table = api.open(scenes()["olmen-reveal"])

    def animations(preference):
        guest = phones.follower(table, reduced_motion=preference)
        return guest.evaluate("document.getAnimations().length")

    assert animations("no-preference") > animations("reduce") == 0
