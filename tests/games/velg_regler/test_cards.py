import pytest

from companion.core.refusals import Malformed
from companion.games.velg_regler.cards import read_card
from tests.support.refusals import refused


@pytest.mark.parametrize(
    ("written", "code"),
    [
        *((each, "KS") for each in ("KS", "ks", "♠K", "k♠", " K ♠ ", "♠\ufe0fK", "♤k", "sk")),
        *((each, "10H") for each in ("10h", "♥10", "H 10")),
    ],
)
def test_a_card_is_read_as_people_write_it(written, code):
    assert read_card(written) == code


@pytest.mark.parametrize("written", ["", "K", "♠", "1S", "11H", "KX", "KSS", 7, None, ["KS"]])
def test_anything_else_is_refused_with_an_example(written):
    with refused("such as KS", Malformed):
        read_card(written)
