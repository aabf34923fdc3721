"""JSON as it arrives, turned into plain values for the field readers."""

import codecs
import json
from collections.abc import Iterator

from companion.core.fields import quoted
from companion.core.refusals import Malformed, TooLarge
from companion.core.text import _

MAX_NESTING = 16
MAX_MARKS = 1_000_000  # of , : [ and {, which is twenty for each action of a full table
_MAX_RUN = 400_000  # characters in which no object ends; json reads those with all threads stopped
_PIECE = 32 << 10


def check_size(size: int, limit: int) -> None:
    if size > limit:
        raise TooLarge(_("This is larger than the limit of %(most)s KB.", most=limit >> 10))


def read_json(data: bytes) -> object:
    _check_bulk(data)
    try:
        document = json.loads(data, object_pairs_hook=_without_repeats)
    except UnicodeDecodeError:
        raise Malformed(
            _("This is not Unicode text. Open it in an editor, and save it as UTF-8.")
        ) from None
    except json.JSONDecodeError as error:
        if not error.doc.strip():
            raise Malformed(_("This cannot be empty.")) from None
        raise Malformed(
            _(
                "This is not valid JSON: see line %(line)s, column %(column)s.",
                line=error.lineno,
                column=error.colno,
            )
        ) from None
    except RecursionError:
        raise too_deep() from None
    except ValueError:
        raise Malformed(_("A number in this JSON is too long.")) from None
    _check_nesting(document)
    return document


def _check_bulk(data: bytes) -> None:
    """Before it is parsed: 16 MB of empty lists would be half a gigabyte in memory."""
    marks = run = 0
    for bare, length in _pieces(data):
        marks += sum(map(bare.count, ",:[{"))
        run = 0 if "}" in bare else run + length - sum(map(bare.count, " \t\r\n"))
        if marks > MAX_MARKS or run > _MAX_RUN:
            raise TooLarge(_("This holds far more than any record does."))


def _pieces(data: bytes) -> Iterator[tuple[str, int]]:
    """What lies outside the strings of each piece, and the piece's whole length."""
    inside, escape = False, ""
    encoded = (data[start : start + _PIECE] for start in range(0, len(data), _PIECE))
    for text in codecs.iterdecode(encoded, json.detect_encoding(data), "replace"):
        piece = escape + text
        plain = piece.replace("\\\\", "").replace('\\"', "")
        escape = "\\" if plain.endswith("\\") else ""
        parts = plain.split('"')
        yield "".join(parts[inside::2]), len(piece)
        inside ^= len(parts) % 2 == 0


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    members: dict[str, object] = {}
    for name, value in pairs:
        if name in members:
            raise repeated(name)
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
    raise too_deep()


def too_deep() -> Malformed:
    return Malformed(_("This is nested more than %(levels)s levels deep.", levels=MAX_NESTING))


def repeated(name: str) -> Malformed:
    return Malformed(_("%(name)s is given twice.", name=quoted(name)))
