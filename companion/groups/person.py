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


@dataclass(frozen=True)
class Outing:
    """One person's evening."""

    evening: Entry
    credit: Credit
    lost: bool
    total: float | None  # None in a game without points, and for somebody who left early
    escape: float | None  # how far that was from losing
    place: Text


@dataclass(frozen=True)
class Career:
    game: Game[Any]
    figures: list[tuple[Number, Text]]
    sums: list[tuple[Text, Number]]  # of several evenings, so they lead to none
    records: list[tuple[Text, Number, Entry]]
    latest_first: list[Outing]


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
        total, escape, place = totals.get(credit.name), None, _("Left early")
        if total is not None and not lost:
            losing = (totals[each.name] for each in table.credits if each.losses)
            escape = tidy(min(abs(total - each) for each in losing))
        if credit.name in scores:
            above = sum(score > scores[credit.name] for score in scores.values())
            place = _("Place %(place)s of %(people)s", place=above + 1, people=len(scores))
        if lost and credit.losses < 1:
            place = _("%(place)s: %(share)s of a loss", place=place, share=credit.losses)
        elif lost:
            place = _("%(place)s: lost", place=place)
        yield Outing(evening, credit, lost, total, escape, place)


def _career(game: Game[Any], outings: list[Outing]) -> Career:
    runs = [*accumulate(outings, _safe_run, initial=0)]
    evenings, played = len(outings), sum(each.credit.played for each in outings)
    figures: list[tuple[Number, Text]] = [
        (evenings, ngettext("evening", "evenings", evenings)),
        *([(played, ngettext("game", "games", played))] if played != evenings else []),
        (sum(each.credit.losses for each in outings), _("lost")),
        (runs[-1], _("safe in a row")),
    ]
    sums: list[tuple[Text, Number]] = [(_("Longest safe run"), max(runs))]
    for key, feat in game.feats.items():
        sums.append((feat.column, sum(each.credit.feats.get(key, 0) for each in outings)))
    shown = [(title, figure) for title, figure in sums if figure > 0]
    records = _records([each for each in outings if each.credit.contended])
    return Career(game, figures, shown, [*records], outings[::-1])


def _safe_run(run: int, outing: Outing) -> int:
    return 0 if outing.lost else run + outing.credit.contended


def _records(outings: list[Outing]) -> Iterator[tuple[Text, Number, Entry]]:
    """Of equal evenings, each names the latest."""
    totals = [each.total for each in outings]
    games_lost = [(each.total is None and each.credit.losses) or None for each in outings]
    penalties = [each.credit.feats.get("penalties") or None for each in outings]
    contests: list[tuple[Text, Any, Sequence[Number | None]]] = [
        (_("Highest total"), max, totals),
        (_("Lowest total"), min, totals),
        (_("Narrowest escape"), min, [each.escape for each in outings]),
        (_("Most losses in one evening"), max, games_lost),
        (_("Most penalty points in one evening"), max, penalties),
    ]
    for title, best, figures in contests:
        by_figure = {n: each for n, each in zip(figures, outings, strict=True) if n is not None}
        if by_figure:
            yield title, best(by_figure), by_figure[best(by_figure)].evening
