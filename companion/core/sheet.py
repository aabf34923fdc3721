"""A score sheet, for the page, the terminal and the spreadsheet alike."""

from dataclasses import dataclass
from fractions import Fraction

from companion.core.text import Text


@dataclass(frozen=True)
class Row:
    label: Text
    values: tuple[float | Fraction, ...]
    sums_up: bool = False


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
