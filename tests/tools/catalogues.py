"""Brings the .po files in line with the source: `python -m tests.tools.catalogues`."""

from collections import defaultdict
from functools import cache
from pathlib import Path
from typing import NamedTuple

import polib
from babel.messages.extract import extract_from_file

from companion.drawing.language import ENGLISH, LOCALES, NAMES

ROOT = Path(__file__).parents[2]
TRANSLATED = [code for code in NAMES if code != ENGLISH.code]
SOURCES = {"companion/**/*.py": "python", "templates/**/*.html": "jinja2.ext:babel_extract"}
MARKERS = {"_": None, "ngettext": (1, 2)}
HEADER = """\
This translation is model-made and has not been reviewed by a native speaker.
After changing a message in the source, run: python -m tests.tools.catalogues"""


class Message(NamedTuple):
    singular: str
    plural: str = ""


@cache
def marked_messages(root=ROOT):
    """Each message in the source, with the files that use it."""
    files = defaultdict(set)
    for pattern, method in SOURCES.items():
        for path in root.glob(pattern):
            # Left silent, Jinja would skip a broken template, and its translations would be lost.
            found = extract_from_file(method, path, MARKERS, options={"silent": "false"})
            for _line, forms, _comments, _context in found:
                message = Message(forms) if isinstance(forms, str) else Message(*forms)
                files[message].add(path.relative_to(root).as_posix())
    return {message: sorted(paths) for message, paths in files.items()}


def message_of(entry):
    return Message(entry.msgid, entry.msgid_plural)


def translations(entry):
    return list(entry.msgstr_plural.values()) if entry.msgid_plural else [entry.msgstr]


def rewrite(path, messages):
    """Keeps what is translated, grouped by file so that a screen's words stand together."""
    known = {message_of(entry): entry for entry in polib.pofile(path) if not entry.obsolete}
    catalogue = polib.POFile(wrapwidth=0)
    catalogue.header = HEADER
    catalogue.metadata = {
        "Content-Type": "text/plain; charset=utf-8",
        "Language": path.stem,
        "Plural-Forms": "nplurals=2; plural=(n != 1);",
    }
    for message in sorted(messages, key=lambda each: (messages[each][0], each)):
        entry = known[message] if message in known else _empty_entry(message)
        entry.occurrences = [(file, "") for file in messages[message]]
        catalogue.append(entry)
    catalogue.save(path, newline="\n")
    return catalogue


def _empty_entry(message):
    forms = {0: "", 1: ""} if message.plural else {}
    return polib.POEntry(msgid=message.singular, msgid_plural=message.plural, msgstr_plural=forms)


def main():
    messages = marked_messages()
    for code in TRANSLATED:
        catalogue = rewrite(LOCALES / f"{code}.po", messages)
        waiting = [entry for entry in catalogue if not entry.translated()]
        print(f"{code}.po: {len(catalogue)} messages, {len(waiting)} to translate")


if __name__ == "__main__":
    main()
