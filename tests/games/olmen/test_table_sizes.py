"""Four to seven at the table: random evenings against a plain model, and what differs by number."""

import random
from fractions import Fraction

import pytest

from companion.core.refusals import Malformed
from companion.drawing.language import ENGLISH
from companion.games.olmen import GAME
from companion.games.olmen.middle import loss_shares
from tests.games.olmen.openings import SEVEN, ended, shown, table_of
from tests.support.records import Script, replay, shuffled_deck
from tests.support.refusals import refused

TRUMPS = [12, 1, 10, 3, 8, 5, 6, 7, 4, 9, 2, 11]
LOSING_PLACES = {4: [2, 3], 5: [3], 6: [3, 4], 7: [4]}
every_size = pytest.mark.parametrize("size", LOSING_PLACES)


def model_deal(size, dealer, deck, totals):
    """Yields whose turn it is before each card, and adds the tricks to `totals`."""
    hands = [(dealer + step) % size for step in (1, 2, 3, 4)]
    for number, trump in enumerate(TRUMPS):
        cards = deck[4 * number : 4 * number + 4]
        yield from hands
        best = next(value for value in [trump, *TRUMPS] if value in cards)
        holders = [place for place in range(4) if cards[place] == best]
        taker = holders[-1] if number % 2 else holders[0]
        totals[hands[taker]] += sum(cards)
        hands = hands[taker:] + hands[:taker]


def model_losses(totals):
    places, losses = LOSING_PLACES[len(totals)], [Fraction(0)] * len(totals)
    for place in places:
        on_it = sorted(totals, reverse=True)[place - 1]
        level = [seat for seat, total in enumerate(totals) if total == on_it]
        for seat in level:
            losses[seat] += Fraction(1, len(places)) / len(level)
    return losses


@every_size
@pytest.mark.parametrize("seed", range(3))
def test_a_random_evening_agrees_with_a_plain_model(size, seed):
    chance = random.Random(seed)
    first, totals, hands = chance.randrange(size), [0] * size, [0] * size
    script = table_of(size, first_referee=first)
    for dealer in [*range(first, size), *range(first)]:
        assert shown(script, "phase", "referee") == ("dealing", None if size == 4 else dealer)
        deck, grumbler = shuffled_deck(chance.random()), chance.randrange(size)
        script.do("start_deal").do("penalty", player=grumbler, reason="grumbling")
        totals[grumbler] += 1
        for seat, value in zip(model_deal(size, dealer, deck, totals), deck, strict=True):
            assert script.log.position.state.on_clock == seat
            script.cards(value)
            hands[seat] += 1
        assert script.scores() == totals
    assert (script.state["phase"], hands) == ("voting", [4 * 12] * size)
    best = None if size == 4 else chance.randrange(size)
    if best is not None:
        totals[best] -= 10
    evening, losses = script.do("vote_result", winner=best).log.position.state, model_losses(totals)
    assert (script.scores(), list(evening.losses())) == (totals, losses)
    assert script.state["third"] == [seat for seat in range(size) if losses[seat]]
    assert not evening.in_doubt
    assert replay(script.record).position == script.log.position


@every_size
def test_level_totals_split_their_place_and_there_is_one_loss_in_all(size):
    chance = random.Random(size)
    for _evening in range(200):
        totals = [chance.choice([-6.5, 0, 100, 200]) for _seat in range(size)]
        assert list(loss_shares(totals)) == model_losses(totals)
        assert sum(loss_shares(totals)) == 1


@pytest.mark.parametrize(
    ("totals", "losses", "verdict"),
    [
        ([100, 100, 200, 300], "¼ ¼ ½ 0", "Ada, Ben and Cem are in the middle and share the loss."),
        ([1, 2, 3, 4, 5, 6], "0 0 ½ ½ 0 0", "Cem and Dora are in the middle and share the loss."),
        ([7, 6, 5, 4, 3, 2, 1], "0 0 0 1 0 0 0", "Dora is fourth and loses."),
    ],
)
def test_a_result_from_paper_has_a_total_for_each_seat(totals, losses, verdict):
    script = table_of(len(totals)).do("paper_result", totals=totals)
    evening = script.log.position.state
    assert " ".join(map(ENGLISH.say, evening.losses())) == losses
    assert ENGLISH.say(GAME.sheet(evening).result.remarks) == verdict
    with refused(f"Expected {len(totals)} entries", Malformed):
        script.do("paper_result", totals=[1, 2, 3, 4, 5])


@pytest.mark.parametrize("players", [SEVEN[:3], [*SEVEN, "Hanne"]])
def test_three_or_eight_are_refused(players):
    with refused("Expected 4 to 7 entries", Malformed):
        Script(players=players)


def test_options_by_seat_fit_the_number_of_seats():
    with refused("Expected 4 entries", Malformed):
        table_of(4, carried=[0] * 5)
    with refused("from 0 to 4", Malformed):
        table_of(5, first_referee=5)
    assert table_of(7, first_referee=6, carried=[0] * 6 + [-3]).scores()[6] == -3


@every_size
def test_there_is_a_deal_each_and_as_many_can_be_added(size):
    script = table_of(size)
    assert script.state["deals"] == size
    assert (script.do("add_deals").state["deals"], script.news) == (2 * size, f"{size} deals added")


def test_four_have_no_ballot_and_no_appeal():
    script = table_of(4, deals=1).do("start_deal").do("penalty", player=0, reason="other")
    assert GAME.contestable(script.log.position.state, "a2") is None
    with refused("no referee"):
        script.do("appeal", target="a2", against=[0, 1, 2, 3])
    with refused("No ballot"):
        script.do("vote_result", winner=None)
    assert ended(script).log.position.state.empty_ballot() is None
    with refused("No ballot"):
        script.do("vote_result", winner=0)
    assert script.do("vote_result", winner=None).state["phase"] == "finished"


def test_of_seven_those_who_rest_vote_but_have_no_cards_and_no_appeal():
    script = table_of(7, deals=1, first_referee=4).do("start_deal")
    script.do("penalty", player=2, reason="cheering")
    assert GAME.contestable(script.log.position.state, "a2").voters == [0, 1, 5, 6]
    assert script.do("appeal", target="a2", against=[0, 1, 2, 3, 5]).scores()[2] == 1
    assert script.do("appeal", target="a2", against=[0, 1, 5, 6]).scores()[2] == 0
    with refused("Cem holds no cards"):
        script.do("card", value=5, player=2)
    with refused("Dora holds no cards"):
        script.do("duel", player=0, opponent=3)
    with refused("Dora holds no cards"):
        script.do("end_deal", leftovers=[0, 0, 0, 9, 0, 0, 0])
    ballot = ended(script).log.position.state.empty_ballot()
    assert (ballot.awaited, ballot.candidates) == (list(range(7)), (4,))
