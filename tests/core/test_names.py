import pytest

from companion.core.names import MAX_NAME, caseless, folded, read_name, read_names
from companion.core.refusals import Malformed
from tests.support.refusals import refused


@pytest.mark.parametrize(
    "name", ["Åse Ødegård", "👩‍👩‍👧", "<b>Emil</b>", "=1+1", "100%s", "李", "x" * MAX_NAME]
)
def test_a_name_is_kept_as_it_is(name):
    assert read_name(name) == name


@pytest.mark.parametrize("typed", ["  Zoë\u00a0 B\n", "Zoe\u0308 B", "\ufeffZoë \u202eB"])
def test_spaces_accents_and_direction_marks_are_tidied(typed):
    assert read_name(typed) == "Zoë B"


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("", "empty"),
        (" \u200b ", "empty"),
        ("x" * (MAX_NAME + 1), "at most 40"),
        ("Ada\x1b[31m", "Control characters"),
        ("Ada\ud800", "Control characters"),
        (7, "Expected text"),
    ],
    ids=ascii,
)
def test_a_bad_name_is_refused_at_its_seat(name, cause):
    with refused(cause, Malformed):
        read_name(name)
    with refused("1: ", Malformed):
        read_names(["Ben", name], range(2, 9))


@pytest.mark.parametrize("twin", ["Ada", "ADA ", "A\u200bda", "Ａｄａ"])
def test_names_that_look_alike_are_equal(twin):
    with refused("2: Two players are called", Malformed):
        read_names(["Ada", "Ben", twin], range(2, 9))


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("D'Arcy", "D’Arcy"),
        ("D'Arcy", "d´arcy"),
        ("İpek", "ipek"),
        ("Işıl", "IŞIL"),
        ("Ada ❤", "Ada ❤\ufe0f"),
        ("Anne-Li", "Anne–Li"),
    ],
)
def test_a_keyboards_variants_are_one_person_but_an_old_record_may_have_both(one, other):
    assert folded(one) == folded(other) == folded(caseless(other))
    assert read_names([one, other], range(2, 9)) == (one, other)


@pytest.mark.parametrize(("one", "other"), [("René", "Rene"), ("Åse", "Ase"), ("Işıl", "Isil")])
def test_accents_tell_people_apart(one, other):
    assert folded(one) != folded(other)
