from fractions import Fraction

import pytest

from companion.core.text import _, ngettext
from companion.drawing.language import ENGLISH, language


@pytest.mark.parametrize(
    ("value", "said"),
    [
        (-6.5, "−6.5"),
        (7.0, "7"),
        (Fraction(1, 2), "½"),
        (Fraction(5, 3), "1⅔"),
        (Fraction(19, 12), "1.58"),
        (["Ada"], "Ada"),
        (["Ada", "Ben", "Cem"], "Ada, Ben and Cem"),
        (_("%(name)s wins", name="100%(x)s"), "100%(x)s wins"),
        (ngettext("%(count)s card", "%(count)s cards", 1), "1 card"),
        (ngettext("%(count)s card", "%(count)s cards", 0), "0 cards"),
    ],
)
def test_values_are_said_as_people_write_them(value, said):
    assert ENGLISH.say(value) == said


@pytest.mark.parametrize(("code", "said"), [("de", "Ada und 6,5"), ("nb", "Ada og 6,5")])
def test_each_language_has_its_own_words_and_decimal_mark(code, said):
    assert language(code).say(["Ada", 6.5]) == said


def test_an_alias_replaces_a_whole_value_only():
    sentence = _("%(a)s, %(b)s", a="Maximiliane", b="Maximiliane Jr")
    assert ENGLISH.say(sentence, {"Maximiliane": "Max"}) == "Max, Maximiliane Jr"
