"""The story of an evening: who lost, how it came to that, and what is worth telling."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from companion.core.chart import Chart, Number
from companion.core.ledger import OVERTIME
from companion.core.sheet import Row
from companion.core.state import State
from companion.core.text import Text, _, ngettext


@dataclass(frozen=True)
class Round:
    """A row of the grid. One that has parts or remarks opens to show them."""

    label: Text
    values: tuple[Number | None, ...]  # None for someone who had no part in it
    parts: tuple[Row, ...] = ()
    remarks: tuple[Text, ...] = ()
    course: tuple[Text | str, ...] = ()  # what came into play, in order; shown with an ending
    ending: Text | None = None


@dataclass(frozen=True)
class Highlight:
    title: Text
    who: Text | str | Sequence[Text | str]
    detail: Text | None = None


@dataclass(frozen=True)
class Story:
    verdict: Text
    under_way: bool
    remarks: tuple[Text, ...]
    totals: Row
    losers: frozenset[int]
    rounds: tuple[Round, ...]
    counts_losses: bool  # The grid's values are losses, and not points.
    chart: Chart | None
    chart_title: Text
    band: Text | None  # what the chart's broad line stands for
    highlights: tuple[Highlight, ...]

    @property
    def ranking(self) -> list[int]:
        """The seats, from the highest total down."""
        values = self.totals.values
        return sorted(range(len(values)), key=lambda seat: values[seat] or 0, reverse=True)


def leaders(counts: Mapping[str, int]) -> tuple[list[str], int]:
    """Who has the most, and how many. Nobody leads with none."""
    most = max(counts.values(), default=0)
    return [name for name in counts if most and counts[name] == most], most


def conduct(state: State) -> Iterator[Highlight]:
    def most(reason: str) -> tuple[list[str], int]:
        points: Counter[str] = Counter()
        for booking in state.ledger.bookings:
            if booking.reason == reason and not booking.struck:
                points[state.name_of(booking.person)] += int(booking.points)
        return leaders(points)

    who, seconds = most(OVERTIME)
    if who:
        over = ngettext("%(count)s second over", "%(count)s seconds over", seconds)
        yield Highlight(_("Slowest"), who, over)
    for reason, title in (("grumbling", _("Most grumbling")), ("cheering", _("Loudest cheering"))):
        who, times = most(reason)
        if who:
            yield Highlight(title, who, ngettext("%(count)s penalty", "%(count)s penalties", times))
