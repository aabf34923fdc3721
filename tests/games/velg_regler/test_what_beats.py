from companion.drawing.language import ENGLISH
from companion.games.velg_regler.views import what_beats
from tests.games.velg_regler.plays import in_force, play
from tests.support.records import velg


def ask(script, top, **query):
    return what_beats.view(script.log.position.state, top[-1], top[:-1], **query)


def cards(view, kind):
    return {code for code, answer in view.answers.items() if answer.kind == kind}


def test_the_deck_falls_into_those_that_win_would_with_a_rule_and_cannot():
    view = ask(in_force("higher", "even", "red", "revers"), "7C")
    assert cards(view, "beats") == {"3S", "5S", "3C", "5C"}
    spades = {f"{rank}S" for rank in (2, 4, 6, 7, 8, 9, 10, *"JQKA")}
    assert cards(view, "saved") == spades | {"JC", "QC", "KC"}
    assert len(cards(view, "fails")) == 51 - 4 - 14
    assert ENGLISH.say(view.saviours) == "Spades and Pictures"


def test_the_top_card_is_not_asked_about_itself():
    view = ask(in_force("red"), "7C", card="7C")
    assert (view.asked, "7C" in view.answers) == (None, False)


def test_it_says_where_the_tables_own_rule_decides_or_might():
    own = {"own_pairs": {"B": ["Sevens win", "Sevens lose"]}}
    in_play = ask(in_force("red", "b1", **own), "7H")
    assert {code[-1] for code in cards(in_play, "open")} == {"H", "D"}
    unused = ask(in_force("black", "revers", pairs_off=list("CDEF"), **own), "7H")
    assert cards(unused, "open") == cards(in_play, "open")
    assert len(cards(unused, "fails")) == 26


def test_a_pick_holds_until_the_table_has_a_new_top_card():
    script = play(velg(judged=True), "5C")
    assert ask(script, "KH", known="5C").top.code == "KH"
    assert ask(play(script, "7D+higher"), "KH", known="5C").top.code == "7D"
