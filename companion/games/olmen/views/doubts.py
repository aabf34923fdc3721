"""Why the totals may be wrong, and what the referee can do about each reason."""

from collections.abc import Iterator
from dataclasses import dataclass

from companion.core.text import Text, _
from companion.games.olmen.deal import Deal
from companion.games.olmen.evening import Evening
from companion.games.olmen.views import report


@dataclass(frozen=True)
class Remedy:
    """It taps an action, or opens a panel."""

    label: Text
    fields: dict[str, int]
    action: str | None = None
    panel: str | None = None


@dataclass(frozen=True)
class Doubt:
    id: str
    text: Text
    answers: tuple[Remedy, ...]


def doubts(evening: Evening) -> Iterator[Doubt]:
    if question := evening.question:
        trick = {"deal": question.deal, "trick": question.trick}
        answers = Remedy(_("Yes"), trick, "reseat"), Remedy(_("No"), trick, "keep_seats")
        yield Doubt(f"led-{question.deal}-{question.trick}", question.text, answers)
    for deal in reversed(evening.past.provisional):
        text = _("The points of deal %(number)s are not known yet.", number=deal.number)
        label = _("Fill in the card") if deal.last_unknown() else _("Count the piles")
        count = Remedy(label, {"deal": deal.number}, panel="piles")
        if deal.recount:
            yield Doubt(f"recount-{deal.number}", report.warnings(deal)[-1], (count,))
        else:
            yield Doubt(f"uncounted-{deal.number}", text, (count,))
    for deal in reversed(evening.miscounted):
        counted = "leftovers" if any(deal.leftovers) or not deal.played_out else "tricks"
        look = _look_at(deal, "piles" if deal.has_unknown_cards else counted)
        yield Doubt(f"sum-{deal.number}-{deal.accounted}", report.miscount(deal), look)
    if latest := evening.latest_deal:
        for value, text in zip(latest.surplus(), report.warnings(latest), strict=False):
            yield Doubt(f"fifth-{latest.number}-{value}", text, _look_at(latest, "tricks"))


def _look_at(deal: Deal, panel: str) -> tuple[Remedy, ...]:
    return (Remedy(_("Show"), {"deal": deal.number}, panel=panel),)
