"""Why the totals may be wrong, and what the referee can do about each reason."""

from collections.abc import Iterator
from dataclasses import dataclass

from companion.core.text import Text, _
from companion.games.olmen.deal import Deal, in_deal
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
    for deal in reversed(evening.past.miscounted):
        sheets = {"piles": _("Piles")} if deal.has_unknown_cards else {}
        if any(deal.leftovers) or not deal.played_out:
            sheets["leftovers"] = _("Leftovers")
        yield Doubt(
            f"sum-{deal.number}-{deal.accounted}", report.miscount(deal), _look(deal, sheets)
        )
    for deal in filter(None, (evening.deal, *evening.past.overfull[::-1])):
        for value, text in zip(deal.surplus, report.warnings(deal), strict=False):
            told = text if deal is evening.latest_deal else in_deal(deal, text)
            yield Doubt(f"fifth-{deal.number}-{value}", told, _look(deal, {}))


def _look(deal: Deal, sheets: dict[str, Text]) -> tuple[Remedy, ...]:
    """The sums that may be wrong, or else the tricks."""
    shown = sheets or {"tricks": _("Show")}
    return tuple(Remedy(shown[panel], {"deal": deal.number}, panel=panel) for panel in shown)
