"""What the board says from the last card on: what hangs on the ballot, and the result."""

from dataclasses import dataclass

from companion.core.text import Text, _
from companion.games.olmen.ending import award_in_words
from companion.games.olmen.evening import AWARD, Evening
from companion.games.olmen.middle import loss_shares
from companion.games.olmen.views import report
from companion.games.olmen.views.course import turning_point


@dataclass(frozen=True)
class Vote:
    headline: Text
    stakes: Text
    names: tuple[str, ...]  # by seat, of those who refereed from it


@dataclass(frozen=True)
class Finale:
    verdict: Text
    shared: bool
    remark: Text | None
    award: Text | None
    turning_point: Text | None


def vote(evening: Evening) -> Vote | None:
    """If no award can change the loser, the loser is named first."""
    ballot = evening.empty_ballot()
    if ballot is None:
        return None
    names = evening.names_then(evening.candidates.values())
    shares = [
        loss_shares([total + AWARD * (seat == best) for seat, total in enumerate(evening.totals)])
        for best in (None, *ballot.candidates)
    ]
    at_stake = [
        evening.names[seat] for seat in evening.seats if len({*(s[seat] for s in shares)}) > 1
    ]
    question = _("Who was the best referee?")
    if ballot.in_doubt:
        return Vote(question, _("The best referee gets 10 points off."), names)
    if at_stake:
        stakes = _(
            "The best referee gets 10 points off. That decides between %(names)s.", names=at_stake
        )
        return Vote(question, stakes, names)
    encore = _("The vote for the best referee cannot change that.")
    return Vote(report.verdict(evening), encore, names)


def finale(evening: Evening) -> Finale | None:
    if not evening.finished:
        return None
    return Finale(
        verdict=report.verdict(evening),
        shared=len(evening.third) > 1,
        remark=report.stopped_early(evening) or report.inherited_award(evening),
        award=award_in_words(evening) if evening.candidates else None,
        turning_point=None if evening.in_doubt else turning_point(evening),
    )
