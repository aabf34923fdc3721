import pytest

from tests.games.velg_regler.plays import play
from tests.support.records import velg
from tests.support.refusals import refused


def test_v4_the_first_card_is_free():
    state = play(velg(), "♣5").state
    assert (state["top"], state["turn"], state["hands"]) == ("5C", 1, [9, 10, 10])


def test_v5_a_new_rule_counts_at_once_and_stays():
    script = play(velg(), "5C 7D+higher 8S")
    assert script.state["rules"] == ["higher"]
    assert script.news == "♠8 beats ♦7: higher beats lower."


def test_v7_revers_goes_with_a_card_and_keeps_the_order_of_play():
    state = play(velg(), "5C 7D+higher 6S+revers 2S").state
    assert (state["rules"], state["revers_used"], state["turn"]) == (["lower"], True, 1)


@pytest.mark.parametrize(
    ("plays", "cause"),
    [
        pytest.param("5C+red", "first card is free", id="V4 first card"),
        pytest.param("5C AH", "no rule is in force yet", id="V4 second card"),
        pytest.param("5C 7D+higher 6S", "♠6 does not beat ♦7: higher beats lower", id="V5 loses"),
        pytest.param("5C 7D+higher 7S", "tells the two apart", id="V5 level"),
        pytest.param("5C 7D+higher 6S+red", "red beats black", id="V5 rule does not help"),
        pytest.param("5C 7D+higher 8S+black", "No rule is needed", id="V6 rule"),
        pytest.param("5C 7D+higher 8S+revers", "No rule is needed", id="V6 Revers"),
        pytest.param("5C 7D+higher 6S+lower", "pair is taken", id="V1"),
        pytest.param("5C 7D+revers", "needs a rule in force", id="V7 no rule"),
        pytest.param("5C 7D+higher 6S+revers 9S+revers", "Revers is spent", id="V7 twice"),
        pytest.param("5C 7D+higher 5c+black", "♣5 has been played already", id="played"),
    ],
)
def test_a_play_is_refused_with_the_reason(plays, cause):
    earlier, _space, last = plays.rpartition(" ")
    script = play(velg(), earlier)
    with refused(cause):
        play(script, last)


@pytest.mark.parametrize("card", ["2S", "2S+black"])
def test_any_card_goes_on_an_unknown_top_card_and_judging_starts_again(card):
    script = play(velg().do("rule", rule="lower"), card)
    assert (script.state["top"], script.state["turn"]) == ("2S", None)
    with refused("does not beat"):
        play(script, "3S")


def test_a_table_goes_back_to_rule_cards_only_in_the_middle_of_a_game():
    script = play(velg(judged=True), "5C 7D+higher").do("judged_play", on=False)
    assert [script.state[name] for name in ("judged", "top", "hands")] == [False, None, None]
    assert script.state["rules"] == ["higher"]
    assert play(script.do("judged_play", on=True), "2S").state["top"] == "2S"


def test_a_play_that_hangs_on_an_own_rule_is_left_to_the_table():
    script = play(velg(own_pairs={"C": ["Sevens win", "Sevens lose"]}), "5C 7D+c1")
    assert script.news.startswith("The table decides")
    assert play(script, "2S+black").state["rules"] == ["black", "c1"]
    with refused("black beats red"):
        play(script, "7H")
