"""What the screens, the story and a group say when the people at a table change."""

import pytest

from companion.core.refusals import Malformed
from companion.drawing.language import ENGLISH
from companion.drawing.naming import people
from companion.games.olmen import GAME
from tests.games.olmen.openings import SEVEN, ended, shown, started, table_of
from tests.games.olmen.test_telling import highlights, story
from tests.support.records import Script, shuffled_deck
from tests.support.refusals import refused


def play(script, deals=1):
    for _deal in range(deals):
        script.do("start_deal").do("end_deal", leftovers=[0] * len(script.state["players"]))
    return script


def said(texts):
    return list(map(ENGLISH.say, texts))


def doubts(script):
    return GAME.board(script.log.position.state).skeleton.doubts


def test_people_come_and_go_only_between_deals_and_by_seats_that_exist():
    for kind, fields in (("join", {"name": "Gro"}), ("sit_out", {"player": 1})):
        with refused("started already"):
            table_of(6).do("start_deal").do(kind, **fields)
    with refused("Two players are called", Malformed):
        Script().do("sit_out", player=1).do("join", name="ben")
    with refused("last seat is number 5"):
        Script().do("join", name="Finn", seat=6)
    with refused("from 0 to 4", Malformed):
        Script().do("sit_out", player=5)
    with refused("playing already"):
        Script().do("come_back", player=1)


def test_a_fixed_number_of_deals_stays_as_it_is():
    assert play(Script(deals=3)).do("join", name="Finn").do("sit_out", player=2).state["deals"] == 3


def test_a_latecomer_deals_in_each_round_that_is_still_to_come():
    script = play(Script().do("add_deals"), 6).do("join", name="Finn")
    assert script.state["deals"] == 11
    assert play(Script().do("add_deals")).do("join", name="Finn").state["deals"] == 12


def test_nobody_is_named_to_deal_twice_before_everyone_has_once():
    with refused("Ada has dealt already"):
        play(Script()).do("next_referee", player=0, fair_hands=True)


def test_someone_who_comes_back_in_another_seat_deals_once_and_is_on_the_ballot_once():
    script = play(play(table_of(6)).do("sit_out", player=0)).do("come_back", player=0)
    play(script.do("swap_seats", players=[0, 3], fair_turns=True, fair_hands=True), 4)
    evening = script.log.position.state
    assert sorted(evening.names_of(evening.candidates.values())) == SEVEN[:6]


def test_four_who_are_left_play_as_four_and_still_vote():
    script = play(Script()).do("sit_out", player=0)
    assert shown(script, "referee", "dealt") == (None, [2, 3, 4, 1])
    with refused("no referee"):
        script.do("penalty", player=1, reason="other").do("appeal", target="a4", against=[1])
    ballot = play(script, 4).log.position.state.empty_ballot()
    assert (ballot.voters, ballot.candidates) == ((1, 2, 3, 4), (0,))


def test_the_sheet_leaves_a_rest_blank_and_gives_missed_deals_a_line(api, browser):
    table = api.open(play(play(table_of(6)).do("join", name="Gro")))
    rows = browser.go(f"{table.path}/sheet.csv").response.text.splitlines()
    assert '"Deal 1, referee Ada","Tricks",,0,0,0,0,,' in rows
    assert '"The evening","Missed deals",0,0,0,0,0,0,52' in rows
    assert "Missed deals Gro 52" in browser.go(f"{table.path}/story").text


def test_a_latecomers_line_in_the_chart_begins_when_they_came():
    lines = story(Script().deal(1).do("join", name="Finn").deal(2)).chart.lines
    assert [line.points.split(",")[0] for line in lines[4:]] == ["0.0", "54.17"]


def test_every_screen_says_who_gets_cards_before_they_are_dealt(api, browser):
    assert (
        "Cards to Ben, Cem, Dora and Emil. Frida rests."
        in browser.go(api.open(table_of(6)).path).text
    )
    between = browser.go(api.open(play(table_of(7))).path).text
    assert "Ben deals Cards to Cem, Dora, Emil and Frida. Gus and Ada rest." in between


def test_a_penalty_counts_towards_the_turning_point_when_it_was_given():
    script = started(deals=1).cards(2, 9, 12, 5).do("penalty", player=1, reason="other")
    tricks = "3 4 11 11 12 6 1 8 6 1 8 12 9 10 11 1 2 12 9 6 7 10 1 10 4 10 3 8 11 3 3 4 8 5 5 7"
    script.cards(*map(int, f"{tricks} 2 7 4 2 5 7 6 9".split())).do("vote_result", winner=None)
    assert "in trick 10 of deal 1" in highlights(script)["The turning point"]


def test_an_award_that_breaks_a_tie_is_the_turning_point():
    script = play(Script(deals=1, carried=[-20, -50, -20, -10, 0])).do("vote_result", winner=0)
    assert highlights(script)["The turning point"] == "Ada got 10 points off as the best referee"


def test_the_story_names_whoever_had_a_seat_at_the_time():
    script = started(deals=2, carried=[-100, -30, -20, -10, 0]).cards(12, 2, 2, 2)
    play(ended(script).do("substitute", player=2, name="Fay")).do("vote_result", winner=None)
    assert highlights(script)["The turning point"].endswith("and passed Cem")


def test_nobody_passes_someone_whose_missed_deal_keeps_them_ahead():
    script = table_of(6, deals=2).deal(12).do("sit_out", player=2).deal(13)
    assert script.do("vote_result", winner=None).scores()[2:4] == [175, 142]
    assert highlights(script)["The turning point"] == "Dora took 33 in trick 12 of deal 2"


def test_an_arrival_can_be_the_turning_point():
    script = Script().deal(2).do("join", name="Finn", carried=-14).do("end_evening")
    script.do("vote_result", winner=None)
    assert highlights(script)["The turning point"] == "Finn arrived with 48 points"


def test_an_evening_that_stopped_early_says_so():
    script = table_of(4).deal(1).do("end_evening").do("vote_result", winner=None)
    assert said(story(script).remarks) == ["Stopped early, after deal 1 of 4."]
    remarks = said(story(play(Script()).do("end_evening")).remarks)
    assert remarks[1].startswith("Not everyone had cards in as many deals: Ada (0), Ben (1)")


def test_a_fifth_copy_is_asked_about_until_it_is_mended_even_if_the_deal_comes_to_312():
    deck = shuffled_deck(1)
    deck[deck.index(8)], deck[deck.index(10)] = 9, 9
    script = started(deals=2).cards(*deck).deal(2)
    assert ENGLISH.say(doubts(script)[0].text).startswith("Deal 1: A fifth 9.")
    told = story(script.do("vote_result", winner=None))
    assert ENGLISH.say(told.verdict).startswith("Not certain yet")


def test_a_wrong_sum_offers_both_piles_and_leftovers_if_both_were_counted():
    script = started().do("trick_winner", player=1).do("end_deal", leftovers=[0, 70, 70, 70, 7])
    script.do("count_piles", deal=1, piles=[0, 32, 0, 0, 0])
    assert [each.panel for each in doubts(script)[0].answers] == ["piles", "leftovers"]


@pytest.mark.parametrize("page", ["/rules/olmen", "/rules/olmen/sheet"])
def test_the_goal_holds_for_any_number(browser, page):
    assert "After the last deal, only the middle total loses." in browser.go(page).text


def test_names_that_begin_alike_keep_their_endings():
    assert [each.tail for each in people(("Annemarie", "Annegret"))] == ["marie", "gret"]


def test_playing_again_in_the_middle_of_an_evening_asks_first(api, browser):
    table = api.open(play(Script()))
    link = browser.hold(table).go(f"{table.path}/panels/more").page.select_one("#to-again")
    assert "Play here is not over." in link.find_parent("details").text


def test_playing_again_offers_those_who_were_there_at_the_end(api):
    script = play(table_of(6, carried=[0, -9, 0, 0, 0, -5])).do("sit_out", player=0)
    table = api.open(play(script.do("join", name="Gro", seat=2)))
    offered = api.call("GET", f"{table.path}/again", key=table.key)[1]
    assert offered["players"] == ["Ben", "Gro", "Cem", "Dora", "Emil", "Frida"]
    assert offered["options"]["carried"] == [-9, 0, 0, 0, 0, -5]
    assert (offered["options"]["deals"], offered["options"]["first_referee"]) == (6, 1)


def test_whoever_has_had_no_cards_gets_some_at_once_when_hands_are_shared_anew():
    script = play(table_of(6), 2).do("join", name="Gro", seat=2)
    assert {0, 2} <= set(script.state["dealt"])
