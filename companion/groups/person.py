"""What a season knows about one person, game by game."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

from companion.core.chart import Number
from companion.core.fields import tidy
from companion.core.game import Game
from companion.core.state import Credit
from companion.core.text import Text, _, ngettext
from companion.games import GAMES
from companion.groups.season import Entry, counted

_MOST_DOTS = 30
_TOP, _MIDDLE, _BOTTOM = 10, 50, 90  # percent of the picture's height


@dataclass(frozen=True)
class Outing:
    """One person's evening."""

    evening: Entry
    credit: Credit
    lost: bool
    total: float | None  # None in a game without points, and for somebody who left early
    escape: float | None  # how far that was from losing
    place: float | None  # from 0 at the top to 1


@dataclass(frozen=True)
class Career:
    game: Game[Any]
    figures: list[tuple[Number, Text]]
    band: int  # the height at which an evening is lost
    dots: list[tuple[int, int]]
    in_words: Text
    records: list[tuple[Text, Number, Entry]]


def careers(name: str, evenings: Sequence[Entry]) -> Iterator[Career]:
    for game in GAMES.values():
        if outings := [*_outings(name, counted(evenings, game.id))]:
            yield _career(game, outings)


def _outings(name: str, evenings: list[Entry]) -> Iterator[Outing]:
    for evening in evenings:
        called = [credit.name for credit in evening.credits]
        if name not in called:
            continue
        table, lost = evening.table, name in evening.losers
        credit = table.credits[called.index(name)]  # with the name that the table used
        totals = dict(zip(table.players, table.totals, strict=False))
        scores = totals or {each.name: -float(each.losses) for each in table.credits}
        total, escape, place = totals.get(credit.name), None, None
        if total is not None and not lost:
            losing = (totals[each.name] for each in table.credits if each.losses)
            escape = tidy(min(abs(total - each) for each in losing))
        if credit.name in scores:
            above = sum(score > scores[credit.name] for score in scores.values())
            place = above / max(1, len(scores) - 1)
        yield Outing(evening, credit, lost, total, escape, place)


def _career(game: Game[Any], outings: list[Outing]) -> Career:
    runs = [*accumulate(outings, lambda run, each: 0 if each.lost else run + 1, initial=0)][1:]
    evenings, played = len(outings), sum(each.credit.played for each in outings)
    figures: list[tuple[Number, Text]] = [
        (evenings, ngettext("evening", "evenings", evenings)),
        *([(played, ngettext("game", "games", played))] if played != evenings else []),
        (sum(each.credit.losses for each in outings), _("lost")),
        (runs[-1], _("safe in a row")),
    ]
    band = _MIDDLE if outings[0].evening.table.totals else _BOTTOM
    heights = [
        band if each.lost else round(_TOP + each.place * (_BOTTOM - _TOP))
        for each in outings[-_MOST_DOTS:]
        if each.place is not None
    ]
    dots = [(round(100 * n / (len(heights) + 1)), y) for n, y in enumerate(heights, 1)]
    in_words = _("Lost %(lost)s of the last %(all)s", lost=heights.count(band), all=len(heights))
    return Career(game, figures, band, dots, in_words, [*_records(game, outings, runs)])


def _records(
    game: Game[Any], outings: list[Outing], runs: list[int]
) -> Iterator[tuple[Text, Number, Entry]]:
    """Of equal evenings, each names the latest."""
    totals = [each.total for each in outings]
    games_lost = [(each.total is None and each.credit.losses) or None for each in outings]
    contests: list[tuple[Text, Any, Sequence[Number | None]]] = [
        (_("Highest total"), max, totals),
        (_("Lowest total"), min, totals),
        (_("Narrowest escape"), min, [each.escape for each in outings]),
        (_("Most losses in one evening"), max, games_lost),
        (_("Longest safe run"), max, [run or None for run in runs]),
    ]
    for title, best, figures in contests:
        by_figure = {n: each for n, each in zip(figures, outings, strict=True) if n is not None}
        if by_figure:
            yield title, best(by_figure), by_figure[best(by_figure)].evening
    for key, feat in game.feats.items():
        counts = [each.credit.feats.get(key, 0) for each in outings]
        if sum(counts) > 0:
            most = dict(zip(counts, outings, strict=True))[max(counts)]
            yield feat.column, sum(counts), most.evening
