from fractions import Fraction

import pytest

from companion.core.refusals import Malformed
from companion.drawing.language import ENGLISH
from companion.games.olmen import GAME
from companion.games.olmen.options import MAX_DEALS
from tests.games.olmen.openings import NOTHING, ended, shown, started
from tests.support.records import Script
from tests.support.refusals import refused


def voting(totals=NOTHING, **options):
    script = ended(started(deals=1, **options))
    for seat, total in enumerate(totals):
        if total:
            script.do("adjust", player=seat, points=total)
    return script


def losses(script):
    return list(script.log.position.state.losses())


def test_o4_the_table_may_stop_early_between_deals():
    script = ended(started()).do("duel", player=2, opponent=3).do("end_evening")
    assert shown(script, "phase", "deals", "contracts") == ("voting", 1, [])


def test_o4_stopping_needs_a_finished_deal_and_none_in_play():
    with refused("at least one deal"):
        Script().do("end_evening")
    with refused("started already"):
        ended(started()).do("start_deal").do("end_evening")


def test_o4_five_deals_can_be_added_in_play_or_instead_of_the_ballot():
    assert shown(started().cards(7).do("add_deals"), "deals", "turn") == (10, 2)
    assert shown(voting().do("add_deals"), "phase", "deal", "deals") == ("dealing", 2, 6)


def test_o4_no_deals_are_added_after_the_ballot_or_past_the_limit():
    with refused("evening is over"):
        voting().do("vote_result", winner=None).do("add_deals")
    with refused(f"at most {MAX_DEALS} deals"):
        Script(deals=MAX_DEALS - 5).do("add_deals").do("add_deals")


def test_o19_the_best_referee_gets_ten_points_off():
    script = voting().do("vote_result", winner=0)
    assert (script.state["phase"], script.scores("award")) == ("finished", [-10, 0, 0, 0, 0])
    assert script.news == "Ada is the best referee: 10 points off."


def test_o19_a_tie_gives_no_award():
    script = voting().do("vote_result", winner=None)
    assert (script.scores(), script.news) == (
        NOTHING,
        "No best referee: nobody had the most votes.",
    )


def test_o19_only_someone_who_refereed_can_win():
    with refused("has refereed"):
        voting().do("vote_result", winner=1)


def test_o19_there_is_one_ballot_after_the_last_deal():
    for script in (ended(started()), voting().do("vote_result", winner=0)):
        with refused("No ballot is open"):
            script.do("vote_result", winner=0)


def test_o19_undoing_the_result_opens_the_ballot_again():
    script = voting().do("vote_result", winner=0).do("undo")
    assert (script.state["phase"], script.scores()) == ("voting", NOTHING)


def test_o20_a_total_is_the_sum_of_its_signed_parts():
    script = Script(deals=2, carried=[0, -8.5, 0, 0, 0]).do("penalty", player=1, reason="other")
    script.do("start_deal").cards(12, 2, 3, 4).do("end_deal", leftovers=[0, 70, 0, 0, 0])
    ended(script.do("start_deal")).do("vote_result", winner=1)
    parts = {"tricks": 21, "leftovers": -70, "penalties": 1, "award": -10, "carried": -8.5}
    assert script.state["scores"][1] == parts | {"missed": 0, "total": -66.5}


def test_o20_the_loser_is_named_after_the_award():
    script = voting([305, 100, 300, 400, 500])
    assert (script.state["third"], losses(script)) == ([0], NOTHING)
    script.do("vote_result", winner=0)
    assert (script.state["third"], losses(script)) == ([2], [0, 0, 1, 0, 0])


@pytest.mark.parametrize(
    ("totals", "third", "verdict"),
    [
        ([200, 300, 300, 350, 410], [1, 2], "Ben and Cem share third place and the loss."),
        ([200, 200, 300, 400, 460], [2], "Cem is third and loses."),
        ([9, -1, 9, 40, 9], [0, 2, 4], "Ada, Cem and Emil share third place and the loss."),
        ([9.5, 1, 9, 40, 50], [0], "Ada is third and loses."),
    ],
)
def test_o21_one_loss_is_split_among_all_on_the_middle_total(totals, third, verdict):
    script = voting(totals).do("vote_result", winner=None)
    assert script.state["third"] == third
    assert losses(script) == [Fraction(seat in third, len(third)) for seat in range(5)]
    assert ENGLISH.say(GAME.sheet(script.log.position.state).result.remarks[0]).endswith(verdict)


def test_o22_only_totals_below_zero_are_offered_for_the_next_evening():
    options = GAME.next_options(voting([-6.5, 30, 0, -1, 2], order="parity").log.position.state)
    assert options["carried"] == [-6.5, 0, 0, -1, 0]
    assert (options["order"], options["first_referee"]) == ("parity", 1)


def test_o22_plus_points_are_not_carried():
    with refused("options.carried.1: Only minus points", Malformed):
        Script(carried=[0, 5, 0, 0, 0])


def test_the_sheet_has_a_section_for_each_deal_and_they_add_up():
    script = Script().deal(1).do("penalty", player=1, reason="other").deal(2)
    sheet = GAME.sheet(script.do("adjust", player=2, points=-6.5).log.position.state)
    assert [ENGLISH.say(section.title) for section in sheet.rounds] == [
        "Deal 1, referee Ada",
        "Deal 2, referee Ben",
        "Before deal 3",
    ]
    rows = [row.values for section in sheet.rounds for row in section.rows]
    assert [sum(filter(None, column)) for column in zip(*rows, strict=True)] == script.scores()
