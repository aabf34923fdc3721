"""Sentences as values, so that each phone can read them in its own language."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Text:
    """An English message and what fills its %(placeholders)s: text, numbers or lists of them."""

    message: str
    values: Mapping[str, object]
    plural: str | None = None


def _(message: str, /, **values: object) -> Text:
    return Text(message, values)


def ngettext(singular: str, plural: str, count: int, /, **values: object) -> Text:
    return Text(singular, {"count": count, **values}, plural)
