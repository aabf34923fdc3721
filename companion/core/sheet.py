"""A score sheet, for the page, the terminal and the spreadsheet alike."""

import re
from dataclasses import dataclass
from fractions import Fraction

from companion.core.refusals import Malformed
from companion.core.text import Text, _

# Cells and a separator where a record has its brace, in any encoding that a spreadsheet saves.
_CSV_START = re.compile(rb"[^{\[<\n]{1,60}[,;\t][^{\n]{1,60}[,;\t]")


@dataclass(frozen=True)
class Row:
    label: Text
    values: tuple[float | Fraction | None, ...]  # None for someone who had no part in it


@dataclass(frozen=True)
class Section:
    title: Text
    rows: tuple[Row, ...]
    remarks: tuple[Text, ...] = ()


@dataclass(frozen=True)
class Sheet:
    names: tuple[str, ...]
    rounds: tuple[Section, ...]
    result: Section

    @property
    def sections(self) -> tuple[Section, ...]:
        return (*self.rounds, self.result)


def refuse_backup(upload: bytes) -> None:
    if upload.startswith(b"SQLite format 3"):
        raise Malformed(
            _("This is a backup of a whole server. The host restores it as the manual describes.")
        )


def refuse_other_downloads(upload: bytes) -> None:
    """For a file that should be a record, and is easily mixed up with one."""
    refuse_backup(upload)
    if upload.startswith(b"PK") and b"group.json" in upload:
        raise Malformed(_("This is a group's file. Choose it under “Open a saved group”."))
    if _CSV_START.match(upload):
        raise Malformed(
            _(
                "This is a score sheet (CSV), which has the points but not the play."
                " Choose the file whose name ends in .json."
            )
        )
