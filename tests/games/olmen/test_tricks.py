import pytest

from companion.core.refusals import Malformed
from companion.games.olmen.ranking import ranking
from tests.games.olmen.openings import NOTHING, ended, shown, started
from tests.support.records import Script, shuffled_deck
from tests.support.refusals import refused

TRUMPS = [12, 1, 10, 3, 8, 5, 6, 7, 4, 9, 2, 11]
THIRD_TRICK = {
    "ladder": [10, 12, 1, 3, 8, 5, 6, 7, 4, 9, 2, 11],
    "rotating": [10, 3, 8, 5, 6, 7, 4, 9, 2, 11, 12, 1],
    "direction": [10, 12, 11, 9, 8, 7, 6, 5, 4, 3, 2, 1],
    "parity": [10, 12, 8, 6, 4, 2, 1, 3, 5, 7, 9, 11],
}


def at_trick(number, **options):
    """With Ben to lead."""
    script = started(**options)
    for _trick in range(number - 1):
        script.do("trick_winner", player=1)
    return script


@pytest.mark.parametrize("value", [0, 13])
def test_o2_cards_run_from_1_to_12(value):
    with refused("from 1 to 12", Malformed):
        started().do("card", value=value)


def test_o2_the_48th_card_ends_the_deal():
    *cards, last = shuffled_deck(0)
    script = started().cards(*cards)
    assert shown(script, "phase", "deal", "trick") == ("playing", 1, 12)
    assert shown(script.cards(last), "phase", "deal", "trick") == ("dealing", 2, 1)


def test_o3_play_starts_after_the_dealer_and_passes_them_by():
    script = started(first_referee=3)
    turns = [script.state["turn"]] + [script.cards(5).state["turn"] for _card in range(3)]
    assert turns == [4, 0, 1, 2]


def test_o4_the_winner_leads_and_the_referee_is_skipped():
    script = started().cards(2, 3, 4, 12)
    assert script.state["turn"] == 4
    assert script.cards(5).state["turn"] == 1


def test_o4_everyone_referees_once_and_then_the_ballot_opens():
    script, referees = Script(first_referee=3), []
    while script.state["phase"] == "dealing":
        referees.append(script.state["referee"])
        ended(script.do("start_deal"))
    assert referees == [3, 4, 0, 1, 2]
    assert script.state["phase"] == "voting"
    assert set(
        shown(script, "deal", "referee", "trick", "trump", "tie_break", "order", "turn")
    ) == {None}


@pytest.mark.parametrize(
    ("kind", "fields"), [("card", {"value": 7}), ("end_deal", {"leftovers": NOTHING})]
)
def test_a_deal_is_played_only_between_its_start_and_its_end(kind, fields):
    with refused("not started yet"):
        Script().do(kind, **fields)
    with refused("last deal is over"):
        ended(started(deals=1)).do(kind, **fields)


def test_o5_the_trump_moves_with_each_trick_and_restarts_with_each_deal():
    assert [at_trick(number).state["trump"] for number in range(1, 13)] == TRUMPS
    assert shown(ended(at_trick(4)), "trump", "tie_break") == (12, "first")


def test_o5_a_trump_for_each_deal_keeps_that_tricks_order_and_tie_break():
    script, facts = Script(trump_changes="deal", order="rotating", deals=13), []
    for _deal in range(13):
        script.do("start_deal").cards(1, 2, 3, 4)
        facts.append(shown(script, "trump", "tie_break", "order"))
        ended(script)
    assert [trump for trump, _tie_break, _order in facts] == [*TRUMPS, 12]
    assert [tie_break for _trump, tie_break, _order in facts] == ["first", "last"] * 6 + ["first"]
    assert facts[2][2] == THIRD_TRICK["rotating"]


@pytest.mark.parametrize(
    ("number", "cards", "news"),
    [
        (1, (3, 12, 12, 4), "Cem takes 31 with the first queen."),
        (1, (2, 3, 3, 3), "Cem takes 11 with the first 3."),
        (2, (1, 5, 1, 2), "Dora takes 9 with the last ace."),
        (2, (3, 3, 3, 3), "Emil takes 12 with the last 3."),
        (3, (12, 11, 9, 10), "Emil takes 42 with the trump 10."),
        (3, (11, 1, 9, 2), "Cem takes 23 with the ace."),
    ],
)
def test_o6_the_best_card_takes_the_sum_and_ties_go_first_then_last(number, cards, news):
    assert at_trick(number).cards(*cards).news == news


@pytest.mark.parametrize("order", THIRD_TRICK)
def test_o7_the_order_of_the_third_trick(order):
    assert at_trick(3, order=order).state["order"] == THIRD_TRICK[order]


@pytest.mark.parametrize(
    ("number", "cards", "positions"),
    [
        (1, (11, 1, 7, 4), (2, 2, 1, 4)),
        (2, (12, 11, 2, 5), (1, 4, 3, 4)),
        (3, (12, 11, 9, 1), (1, 3, 1, 1)),
        (4, (8, 3, 3, 12), (3, 3, 3, 3)),
        (5, (8, 8, 2, 11), (1, 1, 1, 1)),
    ],
)
def test_o7_the_winning_position_under_each_reading(number, cards, positions):
    for order, position in zip(THIRD_TRICK, positions, strict=True):
        scores = at_trick(number, order=order).cards(*cards).scores("tricks")
        assert scores[position] == sum(cards), order


@pytest.mark.parametrize("order", THIRD_TRICK)
def test_o7_every_order_holds_each_card_once_with_the_trump_on_top(order):
    for number, trump in enumerate(TRUMPS, 1):
        cards = ranking(number, order).order
        assert (cards[0], sorted(cards)) == (trump, list(range(1, 13)))
