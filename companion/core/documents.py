"""JSON and forms, as they arrive, turned into plain values for the field readers."""

import json
from collections.abc import Iterable
from typing import Any

from companion.core.fields import Typed, quoted
from companion.core.refusals import Malformed, TooLarge
from companion.core.text import _

MAX_NESTING = 16


def check_size(size: int, limit: int) -> None:
    if size > limit:
        raise TooLarge(_("This is larger than the limit of %(most)s KB.", most=limit >> 10))


def read_json(data: bytes) -> object:
    text = _decode(data)
    if not text.strip():
        raise Malformed(_("This cannot be empty."))
    try:
        document = json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        raise Malformed(
            _(
                "This is not valid JSON: see line %(line)s, column %(column)s.",
                line=error.lineno,
                column=error.colno,
            )
        ) from None
    except RecursionError:
        raise _too_deep() from None
    except ValueError:
        raise Malformed(_("A number in this JSON is too long.")) from None
    _check_nesting(document)
    return document


def read_form(pairs: Iterable[tuple[str, str]]) -> dict[str, Any]:
    """`a.b` nests, `a[]` makes a list, and a repeated name is joined: a sign and its number."""
    document: dict[str, Any] = {}
    for path, value in pairs:
        *parents, name = path.removesuffix("[]").split(".")
        if len(parents) >= MAX_NESTING:
            raise _too_deep()
        place = document
        for parent in parents:
            place = _slot(place, parent, {})
        if path.endswith("[]"):
            _slot(place, name, []).append(Typed(value))
        else:
            place[name] = Typed(_slot(place, name, Typed()) + value)
    return document


def _slot(place: dict[str, Any], name: str, empty: object) -> Any:
    if type(place.setdefault(name, empty)) is not type(empty):
        raise _repeated(name)
    return place[name]


def _decode(data: bytes) -> str:
    encoding = json.detect_encoding(data)
    try:
        # Notepad's "ANSI" is the one encoding that carries no mark of its own.
        return data.decode(encoding if encoding != "utf-8" or _is_utf8(data) else "cp1252")
    except UnicodeDecodeError:
        raise Malformed(_("This is not text. Save it as UTF-8.")) from None


def _is_utf8(data: bytes) -> bool:
    try:
        data.decode()
    except UnicodeDecodeError:
        return False
    return True


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    members: dict[str, object] = {}
    for name, value in pairs:
        if name in members:
            raise _repeated(name)
        members[name] = value
    return members


def _check_nesting(document: object) -> None:
    level = [document]
    for _depth in range(MAX_NESTING + 1):
        level = [
            child
            for parent in level
            if isinstance(parent, dict | list)
            for child in (parent.values() if isinstance(parent, dict) else parent)
        ]
        if not level:
            return
    raise _too_deep()


def _too_deep() -> Malformed:
    return Malformed(_("This is nested more than %(levels)s levels deep.", levels=MAX_NESTING))


def _repeated(name: str) -> Malformed:
    return Malformed(_("%(name)s is given twice.", name=quoted(name)))
