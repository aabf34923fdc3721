"""Readers that turn untrusted values into clean ones, or say what is wrong with them.

Those that are classes can be looked into, which is how a form learns what its text stands for.
"""

import json
import re
import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any, Generic, TypeVar

from companion.core.refusals import Malformed, Refusal
from companion.core.text import _, ngettext

T = TypeVar("T")
Reader = Callable[[object], T]

MAX_POINTS = 100_000
_DIRECTION_OVERRIDES = re.compile("[\u202a-\u202e\u2066-\u2069\ufeff]")


def quoted(value: object) -> str:
    """A rejected value, short and safe to repeat in a page or a terminal."""
    pieces = json.JSONEncoder(ensure_ascii=False, check_circular=False).iterencode(value)
    written = "".join(islice(chain.from_iterable(pieces), 41))
    shown = "".join(char if char.isprintable() else "?" for char in written[:40])
    return shown + "…" if len(written) > 40 else shown


@dataclass(frozen=True)
class Whole:
    low: int
    high: int

    def __call__(self, value: object) -> int:
        if isinstance(value, float) and value.is_integer():
            value = int(value)
        if type(value) is not int or not self.low <= value <= self.high:
            raise Malformed(
                _(
                    "Expected a whole number from %(low)s to %(high)s, not %(value)s.",
                    low=self.low,
                    high=self.high,
                    value=quoted(value),
                )
            )
        return value


def points(value: object) -> float:
    """Whole or half points, also as people write them: "6,5", "−3", "2½"."""
    number = value
    if isinstance(value, str):
        written = re.sub("[−–]", "-", value).replace(",", ".").replace("½", ".5")
        # At most two decimals, so that "1,000" is refused and not read as one point.
        match = re.fullmatch(r"([-+\s]*)([0-9]{1,9}|[0-9]{0,9}\s?\.[0-9]{1,2})\s*", written)
        if match:
            number = float(re.sub(r"\s", "", match[2])) * (-1 if "-" in match[1] else 1)
    if (
        isinstance(number, bool)
        or not isinstance(number, int | float)
        or not abs(number) <= MAX_POINTS
        or number * 2 % 1
    ):
        raise Malformed(
            _(
                "Expected whole or half points up to %(most)s, such as 6 or 6.5, not %(value)s.",
                most=MAX_POINTS,
                value=quoted(value),
            )
        )
    return tidy(number)


def minus_points(value: object) -> float:
    number = points(value)
    if number > 0:
        raise Malformed(_("Only minus points can be carried over."))
    return number


def tidy(number: float) -> float:
    """7.0 as 7, for JSON and for people."""
    return int(number) if number == int(number) else number


def switch(value: object) -> bool:
    if not isinstance(value, bool):
        raise Malformed(_("Expected true or false, not %(value)s.", value=quoted(value)))
    return value


def one_of(*choices: str) -> Reader[str]:
    by_folded = {choice.casefold(): choice for choice in choices}

    def read(value: object) -> str:
        choice = by_folded.get(value.strip().casefold()) if isinstance(value, str) else None
        if choice is None:
            raise Malformed(
                _(
                    "Expected one of %(choices)s, not %(value)s.",
                    choices=", ".join(choices),
                    value=quoted(value),
                )
            )
        return choice

    return read


def exact_text(longest: int) -> Reader[str]:
    def read(value: object) -> str:
        if not isinstance(value, str):
            raise Malformed(_("Expected text, not %(value)s.", value=quoted(value)))
        if len(value) > longest:
            raise Malformed(_("Use at most %(longest)s characters.", longest=longest))
        kinds = {unicodedata.category(char) for char in value}
        if kinds & {"Cc", "Cs"}:
            raise Malformed(_("Control characters are not allowed."))
        if kinds <= {"Cf", "Zs", "Mn"}:
            raise Malformed(_("This cannot be empty."))
        return value

    return read


def words(longest: int) -> Reader[str]:
    """A line that someone typed, with its spaces and accents put in one form."""
    check = exact_text(longest)

    def read(value: object) -> str:
        if isinstance(value, str):
            value = " ".join(_DIRECTION_OVERRIDES.sub("", value).split())
            # Normalising takes quadratic time, and never joins more than four characters.
            value = unicodedata.normalize("NFC", value[: 4 * longest + 1])
        return check(value)

    return read


@dataclass(frozen=True)
class ListOf(Generic[T]):
    item: Reader[T]
    fewest: int
    most: int

    def __call__(self, value: object) -> tuple[T, ...]:
        fewest, most = self.fewest, self.most
        if not isinstance(value, list):
            raise Malformed(_("Expected a list, not %(value)s.", value=quoted(value)))
        if fewest == most != len(value):
            raise Malformed(
                ngettext("Expected %(count)s entry.", "Expected %(count)s entries.", most)
            )
        if not fewest <= len(value) <= most:
            raise Malformed(_("Expected %(fewest)s to %(most)s entries.", fewest=fewest, most=most))
        return tuple(read_at(index, self.item, entry) for index, entry in enumerate(value))


@dataclass(frozen=True)
class Distinct(Generic[T]):
    reader: ListOf[T]

    def __call__(self, value: object) -> tuple[T, ...]:
        entries = self.reader(value)
        if len(set(entries)) < len(entries):
            raise Malformed(_("The same entry is listed twice."))
        return entries


@dataclass(frozen=True)
class Nullable:
    reader: Reader[object]

    def __call__(self, value: object) -> object:
        return None if value is None else self.reader(value)


class Omittable(Nullable):
    """Marks a field that may be left out, which null means too."""


class Stamped(Omittable):
    """Marks a switch that is on in every new action. Stored actions without it have it off."""


@dataclass(frozen=True)
class Fields:
    readers: Mapping[str, Reader[object]]

    def __call__(self, value: object) -> dict[str, Any]:
        return read_fields(value, self.readers)


def read_at(place: str | int, reader: Reader[T], value: object) -> T:
    try:
        return reader(value)
    except Refusal as refusal:
        refusal.lies_in(place)
        raise


def mapping(value: object) -> dict[str, object]:
    if not isinstance(value, dict):
        raise Malformed(_("Expected an object, not %(value)s.", value=quoted(value)))
    return value


def read_field(given: Mapping[str, object], name: str, reader: Reader[T]) -> T:
    if name not in given:
        raise Malformed(_("This is missing."), name)
    return read_at(name, reader, given[name])


def read_fields(value: object, readers: Mapping[str, Reader[object]]) -> dict[str, Any]:
    """An object that has these fields and no others."""
    given = mapping(value)
    for name in given:
        if name not in readers:
            raise Malformed(_("%(name)s is not known here.", name=quoted(name)))
    return {
        name: read_field(given, name, reader)
        for name, reader in readers.items()
        if not (isinstance(reader, Omittable) and given.get(name) is None)
    }
