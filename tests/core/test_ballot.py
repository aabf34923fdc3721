import pytest

from companion.core.ballot import Ballot
from companion.core.refusals import Conflict
from tests.support.refusals import refused


def ballot_after(*choices):
    ballot = Ballot(voters=(0, 1, 2, 3, 4), candidates=(0, 1, 2), closes_with="vote_result")
    for voter, choice in enumerate(choices):
        ballot = ballot.cast(voter, choice)
    return ballot


@pytest.mark.parametrize(
    ("choices", "winner"),
    [
        ((0, 0, 1, 2, None), 0),
        ((None, None, 2, None, None), 2),
        ((0, 0, 1, 1, 2), None),
        ((None,) * 5, None),
    ],
)
def test_o19_most_votes_wins_and_a_tie_gives_no_award(choices, winner):
    assert ballot_after(*choices).winner == winner


def test_a_ballot_is_complete_when_all_have_voted_or_abstained():
    assert ballot_after(0, 0, 0, 0).awaited == [4]
    assert ballot_after(0, 0, 0, 0, None).awaited == []


def test_a_ballot_does_not_hold_who_chose_whom():
    assert vars(ballot_after(2, None, 0)) == vars(ballot_after(0, 2, None))


def test_nobody_votes_twice():
    with refused("is in already", Conflict):
        ballot_after(1).cast(0, 1)


def test_o19_only_someone_who_refereed_can_be_chosen():
    with refused("has refereed"):
        ballot_after(4)


def test_whoever_is_away_has_no_vote():
    with refused("who are here"):
        ballot_after().cast(5, 1)
