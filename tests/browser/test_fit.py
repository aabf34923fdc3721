import pytest
from playwright.sync_api import expect

from tests.browser.checks import SIZES
from tests.browser.steps import expect_seq
from tests.support.records import Script, velg
from tests.support.scenes import LONG_NAMES, scenes


def test_names_that_differ_only_at_the_end_keep_their_ends(api, phones):
    guest = phones.follower(api.open(Script("olmen", LONG_NAMES)))
    assert guest.locator("#totals .tail").all_inner_texts() == [" Jr", " Sr"]


@pytest.mark.parametrize("size", [(360, 640), (640, 360)])
def test_controls_never_move_under_the_thumb(api, phones, clock, size):
    table = api.open(Script("olmen", LONG_NAMES).do("start_deal"))
    referee = phones.referee(table, size=size, locale="de")

    def places():
        return [referee.locator(key).bounding_box() for key in ("#card-1", "#penalty", "#undo")]

    before = places()
    for value, thinking in [(7, 0), (7, 20_000), (7, 0), (7, 90_000), (7, 0)]:
        clock.advance(thinking)
        expect_seq(referee, table.do("card", value=value)["seq"])
        assert places() == before
    expect_seq(referee, table.do("pause")["seq"])
    assert places() == before


def test_the_pad_keeps_clear_of_two_notices_and_the_penalty_button(api, phones):
    referee = phones.referee(api.open(scenes()["olmen-other-leader"]))
    referee.context.set_offline(True)
    referee.tap("#card-5")
    expect(referee.locator("#offline")).to_be_visible()
    for width, height in SIZES:
        referee.set_viewport_size({"width": width, "height": height})
        referee.evaluate("dispatchEvent(new Event('resize'))")
        for pair in [("#questions", "#card-1"), ("#card-12", "#penalty")]:
            upper, lower = (referee.locator(each).bounding_box() for each in pair)
            beside = lower["x"] - (upper["x"] + upper["width"])
            assert max(beside, lower["y"] - (upper["y"] + upper["height"])) >= 3, (width, pair)


def test_quick_taps_do_not_zoom(api, phones):
    referee = phones.referee(api.open(Script().do("start_deal")), is_mobile=True)
    key = referee.locator("#card-5")
    assert key.evaluate("(key) => getComputedStyle(key).touchAction") == "manipulation"


@pytest.mark.parametrize("judged", [False, True])
def test_a_tables_own_wording_is_whole_on_a_small_phone(api, phones, judged):
    own = {"C": ["Sevens beat everything else there", "Hjerter dame slår alle andre kort"]}
    script = velg(own_pairs=own | {"D": own["C"][::-1]}, judged=judged).do("play", card="5C")
    page = phones.referee(api.open(script.do("play", card="7C", rule="c1")), size=(320, 454))
    cut = "(spans) => spans.map((span) => span.scrollHeight > span.clientHeight + 2)"
    assert page.locator(".own span:visible").evaluate_all(cut) == [False] * 3
