"""An evening of Velg regler told: how each game went, who lost it, and who kept out of trouble."""

from collections import Counter
from collections.abc import Iterator
from itertools import accumulate

from companion.core.chart import Chart, line_chart
from companion.core.sheet import Row
from companion.core.story import Highlight, Round, Story, conduct, leaders
from companion.core.text import Text, _, ngettext
from companion.games.velg_regler.match import Match


def view(match: Match) -> Story:
    seats, losses = range(len(match.names)), match.losses()
    rounds = [
        Round(
            _("Game %(number)s", number=game.number),
            tuple(int(seat in game.losers) if seat in game.players else None for seat in seats),
            course=tuple(map(match.title, game.course)),
            ending=_ending([match.names[seat] for seat in sorted(game.losers)]),
        )
        for game in match.results
    ]
    return Story(
        verdict=_verdict(match),
        under_way=not match.between_games,
        remarks=(how_long(match),) if match.finished else (),
        totals=Row(_("Losses"), losses),
        losers=frozenset(match.losers),
        rounds=tuple(rounds),
        counts_losses=True,
        chart=_chart(match, rounds) if len(rounds) > 1 else None,
        chart_title=_("The losses, game by game"),
        band=None,
        highlights=tuple(highlights(match)),
    )


def how_long(match: Match) -> Text:
    return _("Games lost, out of %(games)s", games=len(match.results))


def _verdict(match: Match) -> Text:
    losers = [match.names[seat] for seat in match.losers]
    if match.finished and len(losers) == 1:
        return _("%(name)s loses the evening", name=losers[0])
    if match.finished and losers:
        return _("%(names)s lose the evening", names=losers)
    if match.finished:
        return _("Nobody loses the evening")
    if not losers:
        return _("Nobody has lost yet.")
    if len(losers) == 1:
        return _("%(name)s has lost the most.", name=losers[0])
    return _("%(names)s have lost the most.", names=losers)


def _ending(losers: list[str]) -> Text:
    if len(losers) > 1:
        return _("%(names)s lost.", names=losers)
    return _("%(name)s lost.", name=losers[0]) if losers else _("Nobody lost.")


def _chart(match: Match, rounds: list[Round]) -> Chart:
    by_seat = zip(*(each.values for each in rounds), strict=True)
    series = [list(accumulate((lost or 0 for lost in games), initial=0)) for games in by_seat]
    return line_chart(series, list(enumerate(game.number for game in match.results)))


def highlights(match: Match) -> Iterator[Highlight]:
    for title, losing in ((_("Longest unbeaten"), False), (_("Longest losing run"), True)):
        who, games = leaders(_longest_runs(match, losing))
        if games > 1 and len(who) <= 3:  # What most of the table shares is no news.
            in_a_row = ngettext("%(count)s game in a row", "%(count)s games in a row", games)
            yield Highlight(title, who, in_a_row)
    yield from conduct(match)
    points = {name: int(match.penalties[seat]) for seat, name in enumerate(match.names)}
    if fined := [_("%(name)s (%(points)s)", name=n, points=p) for n, p in points.items() if p]:
        yield Highlight(_("Penalties"), fined)


def _longest_runs(match: Match, losing: bool) -> Counter[str]:
    """Sitting out neither ends a run nor adds to it."""
    running: Counter[str] = Counter()
    longest: Counter[str] = Counter()
    for game in match.results:
        for seat in game.players:
            name = match.names[seat]
            running[name] = running[name] + 1 if (seat in game.losers) == losing else 0
        longest |= running
    return longest
