"""A card too many or too few, or a wrong leader, is put right for the rest of the deal."""

import random

import pytest

from companion.games.olmen.ranking import ORDERS
from tests.games.olmen.openings import NOTHING, ended, shown, started
from tests.support.records import Script, shuffled_deck
from tests.support.refusals import refused

TABLE = ("phase", "deal", "trick", "turn", "scores", "warnings", "question", "provisional")


def card_id(index):
    return f"a{index + 2}"


def misled():
    """Ben seemed to take trick 1 and lead on, but Cem's card was a 10, and takes it."""
    script = started().cards(5, 2, 4, 9, 1, 6, 7, 9, 2, 10, 4, 11)
    return script.do("amend", target="a3", value=10)


@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize("slip", ["too many", "missing", "wrong"])
def test_a_slip_put_right_later_leaves_the_table_as_if_it_had_not_happened(order, slip):
    for seed in range(25):
        chance, deck = random.Random(seed), shuffled_deck(seed)
        noticed = chance.choice([chance.randrange(2, 47), 47 if slip == "too many" else 48])
        at, script = chance.randrange(noticed - 1), started(order=order)
        before, card, later = deck[:at], deck[at], deck[at + 1 : noticed]
        if slip == "too many":
            script.cards(*before, card, card, *later).do("remove_card", target=card_id(at))
            if noticed == 47:
                script.do("amend", target=script.last_id, value=deck[47])
                noticed = 48
        elif slip == "missing":
            script.cards(*before, *later).do("insert_card", target=card_id(at), value=card)
        else:
            script.cards(*before, card % 12 + 1, *later).do("amend", target=card_id(at), value=card)
            if question := script.state["question"]:
                script.do("reseat", **question)
        clean = started(order=order).cards(*deck[:noticed])
        assert shown(script, *TABLE) == shown(clean, *TABLE), seed


def test_a_doubled_card_is_removed_a_trick_later():
    script = started().cards(5, 5, 6, 3, 12, 1, 2, 4).do("remove_card", target="a3")
    assert script.news == "Removed the 5 from trick 1"
    assert (script.scores(), shown(script, "trick", "turn")) == ([0, 0, 0, 0, 26], (2, 3))


def test_a_deal_that_ended_a_card_early_waits_for_its_last_card():
    deck = shuffled_deck(3)
    script = started().cards(deck[0], *deck[:47]).do("remove_card", target="a2")
    assert shown(script, "deal", "provisional") == (2, True)


def test_one_too_many_and_one_missing_in_a_full_deal():
    deck = shuffled_deck(4)
    script = started().cards(deck[0], *deck[:20], *deck[21:])
    with refused("all its 48 cards"):
        script.do("insert_card", target=card_id(21), value=deck[20])
    script.do("remove_card", target="a2").do("insert_card", target=card_id(21), value=deck[20])
    assert shown(script, *TABLE) == shown(Script().deal(4), *TABLE)


def test_the_card_that_fell_just_before_the_horn_is_added_after_the_last():
    script = ended(started().cards(5, 6, 7)).do("insert_card", target="a4", value=12, behind=True)
    assert script.scores() == [0, 0, 0, 0, 30]


def test_a_shift_stops_at_a_trick_that_was_ended_by_hand():
    def light_from_trick_2(*cards):
        return started().cards(*cards).do("trick_winner", player=2).do("trick_winner", player=3)

    clean = shown(light_from_trick_2(5, 6, 3, 12, 1), *TABLE)
    doubled = light_from_trick_2(5, 5, 6, 3, 12, 1).do("remove_card", target="a2")
    short = light_from_trick_2(5, 6, 12, 1).do("insert_card", target="a4", value=3)
    assert shown(doubled, *TABLE) == shown(short, *TABLE) == clean


def test_a_card_that_nobody_entered_cannot_be_one_too_many():
    with refused("never entered"):
        started().do("trick_winner", player=2).do("remove_card", target="a2/3")


def test_no_card_is_pushed_past_a_trick_that_waits_for_its_winner():
    with refused("Say who took the trick first"):
        started().cards(5, None, 7, 4).do("insert_card", target="a2", value=3)


def test_overtime_shifts_with_its_card():
    script = started().cards(5, 5).do("card", value=6, after=18_000)
    assert script.do("remove_card", target="a3").scores() == [0, 0, 3, 0, 0]


def test_nobody_pays_for_the_time_of_a_card_that_the_referee_missed():
    script = started().cards(5).do("card", value=7, after=24_000)
    assert script.do("insert_card", target="a3", value=6).scores() == NOTHING


def test_a_redeal_also_drops_the_overtime_of_a_removed_card():
    script = started().do("card", value=5, after=18_000).do("remove_card", target="a2")
    assert script.scores() == [0, 3, 0, 0, 0]
    assert script.do("redeal").scores() == NOTHING


def test_one_yes_reseats_every_later_trick():
    script = misled()
    assert script.state["question"] == {"deal": 1, "trick": 2}
    script.do("reseat", deal=1, trick=2)
    assert (script.news, script.state["question"]) == ("Cem led trick 2", None)
    assert (script.scores(), script.state["turn"]) == ([0, 0, 28 + 23, 27, 0], 3)


def test_no_leaves_the_seats_and_is_not_asked_again():
    script = misled().do("keep_seats", deal=1, trick=2)
    assert (script.scores(), script.state["question"]) == ([0, 23, 28 + 27, 0, 0], None)
    assert script.do("amend", target="a4", value=12).state["question"] is None


@pytest.mark.parametrize("first", ["reseat", "keep_seats"])
@pytest.mark.parametrize("second", ["reseat", "keep_seats"])
def test_a_question_takes_one_answer(first, second):
    with refused("It is settled who led trick 2"):
        misled().do(first, deal=1, trick=2).do(second, deal=1, trick=2)


def test_the_question_outlasts_its_deal():
    script = ended(misled()).do("start_deal")
    assert script.state["question"] == {"deal": 1, "trick": 2}
    assert script.do("reseat", deal=1, trick=2).scores() == [0, 0, 51, 27, 0]


def test_a_card_out_of_turn_stays_with_its_owner_and_its_overtime_with_the_turn():
    script = started().do("card", value=12, player=3, after=18_000).cards(2, 3, 4)
    assert script.scores() == [0, 3, 0, 21, 0]
    assert script.do("reseat", deal=1, trick=1, player=4).scores() == [0, 0, 0, 21, 3]


def test_overtime_that_the_referee_has_moved_stays_where_it_was_put():
    script = started().do("card", value=5, after=18_000).do("move_penalty", target="a2", player=3)
    assert script.do("reseat", deal=1, trick=1, player=2).scores() == [0, 0, 0, 3, 0]


def test_a_ruling_stands_when_its_trick_is_reseated():
    script = started().cards(12, 2, 3, 4).do("award_trick", deal=1, trick=1, player=4).cards(1)
    script.do("reseat", deal=1, trick=1, player=2)
    assert (script.scores(), script.state["turn"]) == ([0, 0, 0, 0, 21], 1)


def test_the_referee_leads_no_trick():
    with refused("Ada holds no cards"):
        misled().do("reseat", deal=1, trick=1, player=0)
