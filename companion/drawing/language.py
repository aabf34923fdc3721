"""Says a Text in English, German or Norwegian Bokmål."""

import gettext
import io
from collections.abc import Mapping
from fractions import Fraction
from functools import cache
from pathlib import Path

import polib

from companion.core.text import Text, _
from companion.drawing.naming import isolated

NAMES = {"en": "English", "de": "Deutsch", "nb": "Norsk"}
LOCALES = Path(__file__).parent / "locales"
_FRACTIONS = {
    Fraction(1, 2): "½",
    Fraction(1, 3): "⅓",
    Fraction(2, 3): "⅔",
    Fraction(1, 4): "¼",
    Fraction(3, 4): "¾",
    Fraction(1, 5): "⅕",
    Fraction(1, 6): "⅙",
    Fraction(5, 6): "⅚",
}


class Language:
    def __init__(self, code: str, catalogue: gettext.NullTranslations) -> None:
        self.code = code
        self.decimal_mark = "." if code == "en" else ","
        self._catalogue = catalogue

    def say(self, value: object, aliases: Mapping[str, str] | None = None) -> str:
        """`aliases` replaces whole values, so that a long name can be shortened in a sentence."""
        if isinstance(value, Text):
            values = {name: self._part(each, aliases) for name, each in value.values.items()}
            return self.pattern(value) % values
        if isinstance(value, str):
            return aliases.get(value, value) if aliases else value
        if isinstance(value, list | tuple):
            *most, last = [self._part(each, aliases) for each in value]
            joined = _("%(most)s and %(last)s", most=", ".join(most), last=last)
            return self.say(joined) if most else last
        if isinstance(value, Fraction):
            whole, part = divmod(value, 1)
            if part in _FRACTIONS:
                return f"{whole or ''}{_FRACTIONS[part]}"
            return self.plain_number(round(value, 2))
        if isinstance(value, int | float):
            return self.plain_number(value).replace("-", "−")
        return str(value)

    def pattern(self, text: Text) -> str:
        """The sentence with its %(gaps)s still open."""
        count = text.values.get("count")
        if text.plural and isinstance(count, int):
            return self._catalogue.ngettext(text.message, text.plural, count)
        return self._catalogue.gettext(text.message)

    def plain_number(self, number: float | Fraction) -> str:
        """As a spreadsheet in this language reads it."""
        if number == int(number):
            return str(int(number))
        return str(round(float(number), 4)).replace(".", self.decimal_mark)

    def _part(self, value: object, aliases: Mapping[str, str] | None) -> str:
        said = self.say(value, aliases)
        return isolated(said) if isinstance(value, str) else said


ENGLISH = Language("en", gettext.NullTranslations())


@cache
def language(code: str) -> Language:
    """Compiles the catalogue on first use, so there is no build step and no stale copy."""
    if code == ENGLISH.code:
        return ENGLISH
    compiled = polib.pofile(LOCALES / f"{code}.po").to_binary()
    return Language(code, gettext.GNUTranslations(io.BytesIO(compiled)))


def code_for(tag: str) -> str | None:
    """Our language for a browser's tag, such as "de-AT" or "nn"."""
    primary = tag.replace("_", "-").partition("-")[0].lower()
    code = "nb" if primary in ("no", "nn") else primary
    return code if code in NAMES else None
