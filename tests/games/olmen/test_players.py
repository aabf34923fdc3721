"""A table that changes, and an evening that was scored on paper."""

from fractions import Fraction

import pytest

from companion.core.refusals import Malformed
from companion.drawing.language import ENGLISH
from companion.games.olmen import GAME
from tests.games.olmen.openings import ended, shown, started
from tests.support.records import NAMES, Script, shuffled_deck
from tests.support.refusals import refused


def credits(script):
    return {each.name: each for each in script.log.position.state.credits()}


def sheet_lines(script):
    sections = GAME.sheet(script.log.position.state).sections
    return [ENGLISH.say(line) for each in sections for line in (each.title, *each.remarks)]


def test_swapped_seats_take_their_peoples_points_along():
    script = Script(carried=[0, -52, 0, 0, 0]).do("penalty", player=3, reason="other")
    script.do("start_deal").do("swap_seats", players=[1, 3])
    assert script.state["players"] == ["Ada", "Dora", "Cem", "Ben", "Emil"]
    assert script.scores() == [0, 1, 0, -52, 0]
    assert GAME.next_options(script.log.position.state)["carried"] == [0, 0, 0, -52, 0]


def test_a_duel_follows_its_players_but_never_to_the_referees_seat():
    script = Script().do("duel", player=1, opponent=2).do("swap_seats", players=[1, 4])
    assert script.state["contracts"][0]["players"] == [4]
    with refused("would hold no cards"):
        script.do("swap_seats", players=[0, 2])


def test_seats_are_fixed_while_cards_are_down():
    with refused("between deals"):
        started().cards(5).do("swap_seats", players=[1, 2])


def by_name(script):
    return dict(zip(script.state["players"], script.state["scores"], strict=True))


@pytest.mark.parametrize("players", [[0, 2], [1, 4], [2, 3]])
def test_a_swap_between_deals_leaves_earlier_deals_as_they_were(players):
    """Also when they are corrected afterwards, which seats their cards anew."""

    def played():
        script = Script().do("duel", player=1, opponent=2).do("start_deal")
        script.cards(*shuffled_deck(5)[:20]).do("award_trick", deal=1, trick=4, player=2)
        script.do("card", value=3, after=19_000).do("penalty", player=0, reason="other")
        return script.do("end_deal", leftovers=[0, 10, 20, 30, 40])

    plain, swapped = played(), played().do("swap_seats", players=players)
    assert swapped.state["players"][players[0]] == NAMES[players[1]]
    assert by_name(swapped) == by_name(plain)
    assert sheet_lines(swapped) == sheet_lines(plain)
    for script in (plain, swapped):
        script.do("remove_card", target="a4")
    assert by_name(swapped) == by_name(plain) != by_name(played())


def test_a_penalty_belongs_to_whoever_sat_there_when_it_was_given(api, browser):
    script = ended(started(deals=2).do("penalty", player=4, reason="grumbling"))
    script.do("substitute", player=4, name="Frida")
    script.do("penalty", player=4, reason="cheering", round=1)
    path = api.open(script).path
    story = browser.go(f"{path}/story").text
    assert "Most grumbling Emil" in story
    assert "Loudest cheering Frida" in story
    assert "for Emil: Grumbling" in browser.go(f"{path}/panels/booking?target=a2").text
    assert "Moved to" not in browser.go(f"{path}/panels/log").text


def with_substitute():
    """Ben wins a duel and grumbles twice. Frida takes his 21 + 2 points, and ends third."""
    script = Script(deals=2).do("duel", player=1, opponent=2).do("start_deal").cards(12, 2, 3, 4)
    script.do("penalty", player=1, reason="grumbling")
    script = ended(script).do("penalty", player=1, reason="grumbling")
    script.do("substitute", player=1, name="Frida").do("penalty", player=1, reason="cheering")
    script.do("adjust", player=2, points=30).do("adjust", player=3, points=40)
    return ended(script.do("start_deal"))


def test_a_substitute_has_the_total_and_the_loss_and_the_leaver_what_they_did():
    script = with_substitute().do("vote_result", winner=None)
    assert (script.scores(), script.state["third"]) == ([0, 24, 30, 40, 0], [1])
    assert script.state["leavers"] == [{"seat": 1, "name": "Ben", "last_deal": 1}]
    ben, frida = credits(script)["Ben"], credits(script)["Frida"]
    assert (ben.played, ben.losses, ben.feats["duels_won"], ben.feats["penalties"]) == (1, 0, 1, 2)
    assert (frida.losses, frida.feats["duels_won"], frida.feats["penalties"]) == (1, 0, 1)


def test_the_sheet_keeps_who_played_what():
    lines = sheet_lines(with_substitute())
    assert "Ben wins the duel with Cem, 21 to 0." in lines
    assert "Deal 2, referee Frida" in lines
    assert lines.count("Frida took over from Ben before deal 2.") == 1


def test_the_best_referee_is_the_person_who_refereed_and_the_award_is_the_seats():
    script = ended(started(deals=2)).do("substitute", player=0, name="Frida")
    script.do("end_evening").do("vote_result", winner=0)
    assert (script.news, script.scores()[0]) == ("Ada is the best referee: 10 points off.", -10)
    assert [name for name, each in credits(script).items() if each.feats["best_referee"]] == ["Ada"]
    assert "Frida has the seat of Ada, and so gets the 10 points off." in sheet_lines(script)


def test_someone_who_comes_back_is_one_person_and_one_who_never_played_is_none():
    script = ended(started()).do("substitute", player=2, name="Frida")
    script.do("substitute", player=2, name="Gus").do("substitute", player=3, name="cem")
    ended(script.do("start_deal")).do("end_evening").do("vote_result", winner=None)
    assert set(credits(script)) == {"Ada", "Ben", "Gus", "cem", "Emil", "Dora"}
    assert sum(each.losses for each in credits(script).values()) == 1


def test_a_substitute_is_somebody_new_and_comes_between_deals():
    with refused("Two players are called", Malformed):
        ended(started()).do("substitute", player=1, name="dora")
    with refused("started already"):
        started().do("substitute", player=1, name="Frida")


def test_new_time_limits_hold_from_the_next_deal_on():
    script = ended(started().do("card", value=5, after=18_000))
    script.do("time_limits", card_seconds=20, deal_minutes=1).do("start_deal")
    script.do("card", value=5, after=22_000).do("card", value=6, after=90_000)
    assert script.scores("penalties") == [0, 3, 2, 60 - 22 - 20, 0]
    assert GAME.next_options(script.log.position.state)["card_seconds"] == 20
    with refused("started already"):
        script.do("time_limits", card_seconds=15, deal_minutes=15)


def test_a_result_from_paper_finishes_the_evening_with_exactly_those_totals():
    script = Script(carried=[-5, 0, 0, 0, 0]).do("paper_result", totals=[-6.5, 90, 40, "40", 300])
    assert shown(script, "phase", "third", "provisional") == ("finished", [2, 3], False)
    assert script.scores() == script.scores("paper") == [-6.5, 90, 40, 40, 300]
    half = Fraction(1, 2)
    assert [credits(script)[name].losses for name in NAMES] == [0, 0, half, half, 0]
    assert sheet_lines(script) == ["The evening", "Cem and Dora share third place and the loss."]
    assert GAME.next_options(script.log.position.state)["carried"] == [-6.5, 0, 0, 0, 0]


def test_a_result_from_paper_can_be_corrected():
    script = Script().do("paper_result", totals=[1, 2, 3, 4, 5])
    assert script.do("paper_result", totals=[1, 2, 30, 4, 5]).state["third"] == [3]


@pytest.mark.parametrize(
    "table", [lambda: started().cards(5), lambda: Script().do("adjust", player=1, points=3)]
)
def test_a_result_from_paper_replaces_nothing_that_was_entered(table):
    with refused("scored here, not on paper"):
        table().do("paper_result", totals=[1, 2, 3, 4, 5])


def test_play_again_suggests_no_more_than_can_be_carried():
    script = Script(carried=[-100_000, 0, 0, 0, 0]).do("adjust", player=0, points=-7)
    assert GAME.next_options(script.log.position.state)["carried"][0] == -100_000
