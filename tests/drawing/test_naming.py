"""Names are shortened by what a reader sees as letters, and can still be told apart."""

import pytest
import regex
from hypothesis import given
from hypothesis import strategies as st

from companion.core.text import _
from companion.drawing.language import ENGLISH
from companion.drawing.naming import people, without_isolates

FAMILY = "👩‍👩‍👧"
LETTERS = ["a", "b", "x\u0304", "🇩🇪", "🇩🇰", FAMILY, "👍🏽", "👍🏿"]
spelled = st.lists(st.sampled_from(LETTERS), min_size=1, max_size=12)


def parts(*names):
    return [(person.head, person.tail) for person in people(names)]


@given(start=spelled, one=spelled, other=spelled)
def test_no_letter_is_ever_split(start, one, other):
    for person in people(("".join(start + one), "".join(start + other))):
        assert person.head + person.tail == person.name
        for piece in (person.head, person.tail, *regex.split("…\u2060?", person.short)):
            assert set(regex.findall(r"\X", piece)) <= set(LETTERS)


def test_flags_that_start_alike_are_different_letters():
    assert parts("Team 🇩🇪 A", "Team 🇩🇰 A") == [("Team ", "🇩🇪 A"), ("Team ", "🇩🇰 A")]


def test_right_to_left_names_part_only_between_words():
    assert parts("محمد علي", "محمد عمر") == [("محمد", " علي"), ("محمد", " عمر")]


@pytest.mark.parametrize(
    "names", [("Team محمد علي", "Team محمد عمر"), ("عبدالرحمن", "عبدالرحيم"), ("Ada",)]
)
def test_a_name_that_would_be_garbled_in_two_boxes_stays_in_one(names):
    assert parts(*names) == [(name, "") for name in names]


@pytest.mark.parametrize(
    ("names", "short"),
    [
        (("Anna Schwarzenberger", "Ben"), ["Anna", "Ben"]),
        (("Anna Schwarzenberger", "Anna"), ["Anna Schwarzenb…", "Anna"]),
        (("Anna Lena Schwarzenberger", "Anna Maria Huberbauer"), ["Anna Lena", "Anna Maria"]),
        ((FAMILY * 8, "Ben"), [FAMILY * 8, "Ben"]),
    ],
)
def test_a_sentence_takes_as_much_of_a_name_as_tells_it_apart(names, short):
    assert [person.short for person in people(names)] == short


def test_long_names_that_differ_at_the_end_keep_that_end_on_the_same_line():
    junior, senior = people(("Maximiliane Schwarzenberger Jr", "Maximiliane Schwarzenberger Sr"))
    assert (junior.short[-2:], senior.short[-2:], " " in junior.short) == ("Jr", "Sr", False)


def test_right_to_left_names_keep_their_places_in_a_sentence():
    said = ENGLISH.say(_("%(names)s: %(points)s", names=["علي", "עדה", "Ada"], points=3))
    assert said == "\u2068علي\u2069, \u2068עדה\u2069 and Ada: 3"
    assert without_isolates(said) == "علي, עדה and Ada: 3"
