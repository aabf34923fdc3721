"""An evening of Olmen told: the deals, the totals trick by trick, and what stood out."""

from collections import Counter
from collections.abc import Iterator

from companion.core.chart import line_chart
from companion.core.fields import tidy
from companion.core.sheet import Row, Section
from companion.core.story import Highlight, Round, Story, conduct, leaders
from companion.core.text import _, ngettext
from companion.games.olmen.deal import Deal, Pact
from companion.games.olmen.evening import AWARD, Evening
from companion.games.olmen.middle import middle
from companion.games.olmen.views import report
from companion.games.olmen.views.course import history, turning_point


def view(evening: Evening) -> Story:
    sheet, (totals, starts) = report.sheet(evening), history(evening)
    deals = [(start, _("Deal %(number)s", number=number)) for number, start in enumerate(starts, 1)]
    lines = [[row.get(seat) for row in totals] for seat in evening.seats]
    bands = list(zip(*(middle(list(row.values())) for row in totals), strict=True))
    losers = evening.third if evening.finished or len(set(evening.totals)) > 1 else []
    so_far = _("Everyone is level so far.")
    if names := [evening.names[seat] for seat in losers]:
        so_far = _("In the middle so far: %(names)s.", names=names)
    return Story(
        verdict=report.verdict(evening) if evening.finished else so_far,
        under_way=not evening.finished,
        remarks=sheet.result.remarks[evening.finished :],
        totals=Row(_("Total"), tuple(evening.totals)),
        losers=frozenset(losers),
        rounds=(
            *_beside_the_deals(evening, "carried"),
            *map(_round, sheet.rounds),
            *_beside_the_deals(evening, "missed"),
            *_beside_the_deals(evening, "award"),
        ),
        counts_losses=False,
        chart=line_chart(lines, deals, bands) if starts and len(totals) > 1 else None,
        chart_title=_("The totals, trick by trick"),
        band=_("The middle"),
        highlights=tuple(_highlights(evening)),
    )


def _round(section: Section) -> Round:
    by_seat = zip(*(row.values for row in section.rows), strict=True)
    sums = tuple(
        tidy(float(sum(filter(None, parts)))) if any(parts) or parts[0] == 0 else None
        for parts in by_seat
    )
    return Round(section.title, sums, section.rows, section.remarks)


def _beside_the_deals(evening: Evening, part: str) -> list[Round]:
    values = tuple(getattr(score, part) or None for score in evening.scores)
    return [Round(report.PARTS[part], values)] if any(values) else []


def _highlights(evening: Evening) -> Iterator[Highlight]:
    if turn := turning_point(evening):
        yield Highlight(_("The turning point"), turn)
    taken = [
        (evening.name_of(deal.four[trick.winner]), trick)
        for deal in evening.deals
        for trick in deal.tricks
        if trick.winner is not None
    ]
    points = max((trick.at_most for _name, trick in taken), default=0)
    biggest = [(name, trick) for name, trick in taken if trick.at_most == points]
    if len(taken) > 1 and all(trick.known for _name, trick in biggest):
        yield Highlight(
            _("Biggest trick"), list(dict(biggest)), _("%(points)s points", points=points)
        )
    who, most = leaders(Counter(name for name, _trick in taken))
    if most > 1:
        yield Highlight(
            _("Most tricks"), who, ngettext("%(count)s trick", "%(count)s tricks", most)
        )
    yield from conduct(evening)
    if evening.best_referee is not None:
        award = _("%(points)s points off", points=-AWARD)
        yield Highlight(_("Best referee"), evening.name_of(evening.best_referee), award)
    for deal in evening.deals:
        if deal.pact:
            yield _pact(deal, deal.pact, evening.names_of(deal.four))


def _pact(deal: Deal, pact: Pact, names: list[str]) -> Highlight:
    own, theirs = deal.sides(pact)
    score = {"others": [names[hand] for hand in pact.opponents], "own": own, "theirs": theirs}
    outcomes = {
        True: _("won against %(others)s, %(own)s to %(theirs)s", **score),
        False: _("lost against %(others)s, %(own)s to %(theirs)s", **score),
        None: _("against %(others)s, so far %(own)s to %(theirs)s", **score),
    }
    if pact.kind == "duel":
        title = _("Duel in deal %(number)s", number=deal.number)
    else:
        title = _("Partners in deal %(number)s", number=deal.number)
    return Highlight(title, [names[hand] for hand in pact.players], outcomes[deal.pact_won])
