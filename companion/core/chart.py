"""Lines of numbers laid out for a chart, in percent of its width and height."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import count, pairwise

Number = float | Fraction
_MOST_STEPS = 5
_MOST_MARKS = 6
_LABEL_HEIGHT = 7
_SIDE_BY_SIDE = 0.8


@dataclass(frozen=True)
class Line:
    points: str  # of an SVG polyline
    end: float  # the height at which it ends
    label: float  # the height of its name, which keeps clear of the others


@dataclass(frozen=True)
class Mark:
    """A stretch along the bottom, such as a deal."""

    start: float
    middle: float
    label: object


@dataclass(frozen=True)
class Chart:
    lines: list[Line]
    band: str | None  # the points of a broad line behind the others
    levels: list[tuple[float, int]]  # height and value, from the top
    marks: list[Mark]


def line_chart(
    series: Sequence[Sequence[Number | None]],
    marks: Sequence[tuple[int, object]],
    bands: Sequence[Sequence[Number]] = (),
) -> Chart:
    """The series are equally long, with two numbers or more. One may begin with None.

    A mark labels the stretch from its index into them to that of the next mark.
    """
    known = [[value for value in values if value is not None] for values in series]
    lowest, highest = min(map(min, known)), max(map(max, known))
    steps = (base * 10**power for power in count() for base in (1, 2, 5))
    step = next(step for step in steps if (highest - lowest) / step <= _MOST_STEPS)
    low = math.floor(lowest / step) * step
    high = max(math.ceil(highest / step) * step, low + step)

    def x(index: int) -> float:
        return round(100 * index / (len(series[0]) - 1), 2)

    def y(value: Number, nudge: float = 0) -> float:
        return round(float(100 * (high - value) / (high - low)) + nudge, 1)

    def points(heights: list[float]) -> str:
        along = enumerate(heights, len(series[0]) - len(heights))
        return " ".join(f"{x(index)},{height}" for index, height in along)

    # Small counts are often equal, and would hide each other if not drawn side by side.
    apart = _SIDE_BY_SIDE if step == 1 else 0
    lines = [
        [y(value, apart * (number - (len(series) - 1) / 2)) for value in values]
        for number, values in enumerate(known)
    ]
    # One stroke, there and back, so that it is no darker where two bands meet.
    there_and_back = zip(dict.fromkeys(map(tuple, bands)), (1, -1), strict=False)
    broad = [at for band, way in there_and_back for at in points(list(map(y, band))).split()[::way]]
    ends = [heights[-1] for heights in lines]
    edges = [*(x(index) for index, _label in marks), 100]
    middles = [round((start + end) / 2, 2) for start, end in pairwise(edges)]
    return Chart(
        lines=list(map(Line, map(points, lines), ends, _spread(ends))),
        band=" ".join(broad) or None,
        levels=[(y(level), level) for level in range(high, low - 1, -step)],
        marks=_thinned(list(map(Mark, edges, middles, (label for _index, label in marks)))),
    )


def _spread(heights: list[float]) -> list[float]:
    """Pushes labels down until they are clear of each other, then back up into the chart."""
    spread, from_the_top = list(heights), sorted(range(len(heights)), key=heights.__getitem__)
    free = 0.0
    for line in from_the_top:
        spread[line] = max(spread[line], free)
        free = spread[line] + _LABEL_HEIGHT
    free = 100.0
    for line in reversed(from_the_top):
        spread[line] = round(min(spread[line], free), 1)
        free = spread[line] - _LABEL_HEIGHT
    return spread


def _thinned(marks: list[Mark]) -> list[Mark]:
    kept = marks[:1]
    for mark in marks[1:]:
        if mark.middle - kept[-1].middle > 100 / _MOST_MARKS - 0.1:  # Their places are rounded.
            kept.append(mark)
    return kept
