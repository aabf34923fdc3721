import pytest

from companion.core.refusals import Malformed
from companion.drawing.language import ENGLISH
from companion.games.olmen import GAME
from tests.games.olmen.openings import NOTHING, ended, shown, started
from tests.support.records import Script
from tests.support.refusals import refused

DUEL = ("duel", {"player": 1, "opponent": 2})
PARTNERS = ("partners", {"players": [3, 1]})


def agreed(kind, fields):
    return Script().do(kind, **fields).do("start_deal")


def with_points(contract, cems):
    """Ben takes a trick of 21, and Cem one of `cems`."""
    return agreed(*contract).cards(12, 2, 3, 4).cards(cems - 12, 1, 5, 6)


@pytest.mark.parametrize(("cems", "won"), [(20, True), (21, False), (22, False)])
def test_o8_the_challenger_must_take_more_and_a_tie_loses(cems, won):
    assert ended(with_points(DUEL, cems)).state["contracts"] == [
        {"deal": 1, "kind": "duel", "players": [1], "won": won}
    ]


@pytest.mark.parametrize(("cems", "won"), [(20, False), (21, True), (22, True)])
def test_o9_partners_must_take_fewer_and_a_tie_wins(cems, won):
    assert ended(with_points(PARTNERS, cems)).state["contracts"] == [
        {"deal": 1, "kind": "partners", "players": [1, 3], "won": won}
    ]


@pytest.mark.parametrize(("cems", "fate"), [(20, "wins"), (21, "loses")])
def test_the_sheet_says_whose_duel_was_won_or_lost(cems, fate):
    [deal] = GAME.sheet(ended(with_points(DUEL, cems)).log.position.state).rounds
    assert ENGLISH.say(deal.remarks[0]) == f"Ben {fate} the duel with Cem, 21 to {cems}."


def test_a_contract_is_open_until_its_deal_ends():
    assert with_points(DUEL, 20).state["contracts"][0]["won"] is None


def test_o10_only_trick_points_are_compared_and_totals_do_not_move():
    script = with_points(DUEL, 21).do("penalty", player=1, reason="other")
    script.do("end_deal", leftovers=[0, 0, 50, 0, 0])
    assert script.state["contracts"][0]["won"] is False
    assert script.scores() == [0, 22, -29, 0, 0]


@pytest.mark.parametrize(("kind", "fields"), [DUEL, PARTNERS])
def test_a_deal_has_one_contract_and_it_comes_before_the_first_card(kind, fields):
    with refused("duel or partnership already"):
        Script().do("duel", player=3, opponent=4).do(kind, **fields)
    with refused("started already"):
        started().cards(5).do(kind, **fields)


@pytest.mark.parametrize(
    ("kind", "fields", "cause"),
    [
        ("duel", {"player": 1, "opponent": 1}, "two different players"),
        ("duel", {"player": 0, "opponent": 1}, "Ada holds no cards"),
        ("duel", {"player": 1, "opponent": 0}, "Ada holds no cards"),
        ("partners", {"players": [0, 1]}, "Ada holds no cards"),
    ],
)
def test_a_contract_is_between_those_who_hold_cards(kind, fields, cause):
    with refused(cause):
        Script().do(kind, **fields)


@pytest.mark.parametrize("players", [[1], [1, 1], [1, 2, 3]])
def test_o9_partners_are_two(players):
    with refused("players: ", Malformed):
        Script().do("partners", players=players)


def test_o11_a_redeal_drops_cards_overtime_and_contract_but_not_conduct():
    script = with_points(DUEL, 20).do("card", value=3, after=20_000)
    script.do("penalty", player=4, reason="sorting").do("redeal")
    assert shown(script, "phase", "deal", "referee", "trick") == ("dealing", 1, 0, 1)
    assert (script.scores(), script.state["contracts"]) == ([0, 0, 0, 0, 1], [])


def test_o11_a_redeal_before_the_start_drops_the_contract():
    script = Script().do("partners", players=[1, 2]).do("redeal")
    assert (script.state["contracts"], script.scores()) == ([], NOTHING)


def test_o11_a_redeal_leaves_earlier_deals_alone():
    script = ended(with_points(DUEL, 20).do("card", value=3, after=20_000))
    before = shown(script, "scores", "contracts", "deal")
    script.do("start_deal").do("card", value=3, after=20_000).do("redeal")
    assert shown(script, "scores", "contracts", "deal") == before


def test_a_duel_can_be_declared_after_the_start_until_the_first_card():
    script = started().do("duel", player=1, opponent=2).cards(12, 2, 3, 4)
    assert script.do("end_deal", leftovers=[0] * 5).state["contracts"][0]["won"] is True


def test_more_offers_the_elevens_from_the_start_until_the_first_card(api, browser):
    seat = api.open(started())
    browser.hold(seat)
    more = f"{seat.path}/panels/mend"
    offer = browser.go(more).page.select_one('[hx-get$="/panels/elevens"]')
    assert browser.go(offer["hx-get"]).page.select("form#duel")
    seat.do("card", value=5)
    assert "jacks" not in browser.go(more).text
