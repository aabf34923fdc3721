"""What is shown of a season: on its page, to scripts, and in a spreadsheet."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from companion.core.chart import Chart, Number, line_chart
from companion.core.fields import tidy
from companion.core.game import Game
from companion.core.state import Credit
from companion.core.text import Text, _
from companion.games import GAMES
from companion.groups.people import alphabetical
from companion.groups.season import Entry, Season, counted, standings
from companion.tables.group_store import Group

_FEATS = {key: feat for game in GAMES.values() for key, feat in game.feats.items()}
_MOST_LINES = 8
_MOST_POINTS = 60
_COLOURS = 12


@dataclass(frozen=True)
class Best:
    title: Text
    names: list[str]
    count: float


@dataclass(frozen=True)
class Standings:
    """One game's part of the page."""

    game: Game[Any]
    evenings: int
    rows: list[tuple[Credit, int]]  # each with the percentage lost, the smallest first
    records: list[Best]
    charted: tuple[str, ...]
    colours: tuple[int, ...]
    chart: Chart | None


def by_game(evenings: Sequence[Entry], language: str) -> list[Standings]:
    played = {game: counted(evenings, game.id) for game in GAMES.values()}
    return [_standings(game, its, language) for game, its in played.items() if its]


def as_plain(group: Group, season: Season, year: int | None, language: str) -> dict[str, object]:
    evenings = season.of_year(year)
    return {
        "code": group.code,
        "name": group.name,
        "years": season.years,
        "people": alphabetical(season.people.names, language),
        "standings": {
            game: list(map(_plain_credit, standings(counted(evenings, game)))) for game in GAMES
        },
        "evenings": [
            {
                "code": each.code,
                "game": each.table.game,
                "date": each.table.date,
                "players": each.players,
                "losers": each.losers,
                "counts": bool(each.credits),
            }
            for each in reversed(evenings)
        ],
    }


def spreadsheet(evenings: Sequence[Entry]) -> Iterator[tuple[list[object], list[Number]]]:
    """Rows of texts and numbers: for each game its standings, and then what they add up."""
    headings = [_("Game"), _("Date"), _("Table"), _("Name"), _("Played"), _("Losses")]
    yield [*headings, *(feat.column for feat in _FEATS.values())], []
    for game in GAMES.values():
        its = counted(evenings, game.id)
        for total in standings(its):
            yield [game.title, _("Total"), "", total.name], _figures(total)
        for each in its:
            for credit in each.credits:
                yield [game.title, each.table.day, each.code, credit.name], _figures(credit)


def _figures(credit: Credit) -> list[Number]:
    return [credit.played, credit.losses, *(credit.feats.get(feat, 0) for feat in _FEATS)]


def _plain_credit(credit: Credit) -> dict[str, object]:
    return {"name": credit.name, "played": credit.played, "losses": tidy(float(credit.losses))}


def _standings(game: Game[Any], evenings: list[Entry], language: str) -> Standings:
    by_name = {total.name: total for total in standings(evenings)}
    charted = tuple(name for name, total in by_name.items() if total.losses)[:_MOST_LINES]
    chart = _chart(charted, evenings) if charted and len(evenings) > 1 else None
    totals = [by_name[name] for name in alphabetical(by_name, language)]
    ranked = sorted(totals, key=lambda total: (total.losses / total.played, -total.played))
    rows = [(total, round(100 * total.losses / total.played)) for total in ranked]
    by_arrival = [*dict.fromkeys(credit.name for each in evenings for credit in each.credits)]
    colours = tuple(by_arrival.index(name) % _COLOURS for name in charted)
    records = list(_records(game, totals))
    return Standings(game, len(evenings), rows, records, charted, colours, chart)


def _records(game: Game[Any], totals: list[Credit]) -> Iterator[Best]:
    for key, feat in game.feats.items():
        most = max(total.feats.get(key, 0) for total in totals)
        if most > 0:
            names = [each.name for each in totals if each.feats.get(key) == most]
            yield Best(feat.record, names, most)


def _chart(names: tuple[str, ...], evenings: list[Entry]) -> Chart:
    """Losses so far, after each evening or, in a long season, after every few."""
    points = min(len(evenings), _MOST_POINTS)
    shown = [round(point * len(evenings) / points) for point in range(points + 1)]
    so_far = dict.fromkeys(names, 0.0)
    after = [list(so_far.values())]
    for evening in evenings:
        for credit in evening.credits:
            if credit.name in so_far and credit.losses:
                so_far[credit.name] = round(so_far[credit.name] + float(credit.losses), 6)
        after.append(list(so_far.values()))
    series = list(zip(*(after[count] for count in shown), strict=True))
    return line_chart(series, list(enumerate(shown[1:])))
