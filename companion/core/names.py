"""Players' names: what is allowed, and when two are the same."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable
from functools import lru_cache

from companion.core.fields import ListOf, words
from companion.core.refusals import Malformed
from companion.core.text import _

MAX_NAME = 40
read_name = words(MAX_NAME)
# Letters and symbols that are drawn as nothing: Hangul fillers, blank Braille and their like.
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0\ufffc\U0001d159"
_UNSEEN = ("Cf", "Me", "Mn", "Zs")
_TYPOGRAPHY = str.maketrans(
    {
        **dict.fromkeys("‘’‚‛ʼʻ`′", "'"),
        **dict.fromkeys("“”„‟«»", '"'),
        **dict.fromkeys("‐‑‒–—−", "-"),
        **dict.fromkeys("\ufe0e\ufe0f"),  # They only choose how an emoji is drawn.
    }
)
_DOTTED_I = re.compile("ı|i\u0307")  # what Turkish ı and İ are without their case


def check_visible(name: str, field: str = "") -> None:
    """For a name that is newly given. A stored table may have a blank one, and must still open."""
    if all(char in _BLANKS or unicodedata.category(char) in _UNSEEN for char in name):
        raise Malformed(_("This cannot be empty."), field)


def read_new_name(value: object) -> str:
    name = read_name(value)
    check_visible(name)
    return name


@lru_cache(4096)
def caseless(name: str) -> str:
    """What tells names apart within a record. Stored tables are replayed, so it never changes."""
    visible = "".join(char for char in name if unicodedata.category(char) != "Cf")
    return unicodedata.normalize("NFKC", visible).casefold()


@lru_cache(4096)
def folded(name: str) -> str:
    """Equal for two spellings of one person: case and the keyboard do not matter, accents do."""
    plain = caseless(name).replace(caseless("´"), "'").translate(_TYPOGRAPHY)
    return unicodedata.normalize("NFC", _DOTTED_I.sub("i", plain))


def identity(known_apart: Iterable[Iterable[str]]) -> Callable[[str], str]:
    """`folded`, except that look-alikes who once sat at one table stay two people."""
    shared = set()
    for names in known_apart:
        counted = Counter(map(folded, set(map(caseless, names))))
        shared |= {key for key, count in counted.items() if count > 1}
    return lambda name: caseless(name) if folded(name) in shared else folded(name)


def check_unused(name: str, others: Iterable[str], field: str) -> None:
    """The rules' check, which every stored record passes. A new name is also `folded`."""
    if caseless(name) in map(caseless, others):
        raise twice(name, field)


def twice(name: str, field: str) -> Malformed:
    return Malformed(_("Two players are called %(name)s. Add an initial.", name=name), field)


def read_names(value: object, seats: range) -> tuple[str, ...]:
    names = ListOf(read_name, seats[0], seats[-1])(value)
    for seat, name in enumerate(names):
        check_unused(name, names[:seat], str(seat))
    return names
