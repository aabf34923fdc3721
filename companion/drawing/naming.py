"""Shortening names so that those at one table can still be told apart."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import regex

_ALWAYS_SEEN = 4  # letters at the start of a name, even on the narrowest tile
_TAIL = 3
_IN_SENTENCES = 16
_WIDEST = 11  # half ems: base.css has a size for each width up to this

_RIGHT_TO_LEFT = regex.compile(r"[\p{Bidi_Class=R}\p{Bidi_Class=AL}]")
_LEFT_TO_RIGHT = regex.compile(r"\p{Bidi_Class=L}")
_ISOLATE, _END_ISOLATE = "\u2068", "\u2069"


@dataclass(frozen=True)
class Person:
    """The page may cut `head` short, but shows `tail`, where this name parts from a similar one."""

    seat: int
    name: str
    head: str
    tail: str
    short: str  # for sentences
    colour: int

    @cached_property
    def width(self) -> int:
        """In half ems, rounded up, so that a tile can set a wide name in smaller type."""
        return max(6, min(math.ceil(2 * sum(map(_ems, _letters(self.name)))), _WIDEST))


@lru_cache(maxsize=512)
def people(names: tuple[str, ...], colours: tuple[int, ...] = ()) -> tuple[Person, ...]:
    spelled = [_letters(name) for name in names]
    found = []
    for seat, (name, letters) in enumerate(zip(names, spelled, strict=True)):
        shared = max(
            (_shared_start(letters, each) for each in spelled if each != letters), default=0
        )
        cut = _cut(letters, shared)
        head, tail = "".join(letters[:cut]), "".join(letters[cut:])
        short = isolated(_short(letters, shared))
        found.append(Person(seat, name, head, tail, short, colours[seat] if colours else seat))
    return tuple(found)


def shortened(seated: tuple[Person, ...]) -> dict[str, str]:
    return {person.name: person.short for person in seated}


def isolated(words: str) -> str:
    """Keeps right-to-left words from changing places with the names and numbers beside them."""
    if words.isascii() or words.startswith(_ISOLATE) or not _RIGHT_TO_LEFT.search(words):
        return words
    return f"{_ISOLATE}{words}{_END_ISOLATE}"


def without_isolates(sentence: str) -> str:
    return sentence.replace(_ISOLATE, "").replace(_END_ISOLATE, "")


def _letters(name: str) -> list[str]:
    """As a reader counts them: a flag, a family or a letter with its accents is one."""
    return regex.findall(r"\X", name)


def _shared_start(letters: Sequence[str], other: Sequence[str]) -> int:
    pairs = enumerate(zip(letters, other, strict=False))
    return next((i for i, (a, b) in pairs if a != b), min(len(letters), len(other)))


def _cut(letters: list[str], shared: int) -> int:
    whole, name = len(letters), "".join(letters)
    if shared < _ALWAYS_SEEN or whole <= _ALWAYS_SEEN + _TAIL:
        return whole
    if not _RIGHT_TO_LEFT.search(name):
        return min(shared, whole - _TAIL)
    # Arabic letters join, and two boxes cannot hold words of both directions in their order.
    spaces = [i for i, letter in enumerate(letters[: shared + 1]) if letter == " "]
    return spaces[-1] if spaces and not _LEFT_TO_RIGHT.search(name) else whole


def _short(letters: list[str], shared: int) -> str:
    if len(letters) <= _IN_SENTENCES:
        return "".join(letters)
    spaces = [i for i in range(max(shared + 1, _TAIL), _IN_SENTENCES + 1) if letters[i] == " "]
    if spaces:
        return "".join(letters[: spaces[-1]])
    if shared < _IN_SENTENCES - 2:
        return "".join(letters[: _IN_SENTENCES - 1]).rstrip() + "…"
    tail = letters[min(shared, len(letters) - _TAIL) :]
    ending = "".join(tail if len(tail) <= 6 else [*tail[:5], "…"])
    # A no-break space, or the telling end could be left on a line of its own.
    return f"{''.join(letters[:9]).rstrip()}…\u2060{ending}".replace(" ", "\u00a0")


def _ems(letter: str) -> float:
    """A little over its width in the bold typeface."""
    if letter[0] in "Iijl .'":
        return 0.27
    if letter[0] in "frt-":
        return 0.38
    if letter[0] in "MWmwÆæŒœ":
        return 0.8
    if letter[0] > "\u2000":  # emoji, and the scripts of East Asia
        return 1.25
    if letter[0] > "\u036f":  # other scripts, which the phone sets in a typeface of its own
        return 0.7
    return 0.58 if letter.isupper() else 0.52
