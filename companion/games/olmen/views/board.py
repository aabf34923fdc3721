"""Olmen's board. What changes from card to card is left to static/js/games/olmen/board.js."""

from dataclasses import dataclass
from fractions import Fraction

from companion.core.game import Brief
from companion.core.text import Text
from companion.games.olmen.deal import Deal
from companion.games.olmen.evening import Evening, Question
from companion.games.olmen.options import Options
from companion.games.olmen.ranking import Ranking
from companion.games.olmen.views import report
from companion.games.olmen.views.facts import WORDS, facts_of


@dataclass(frozen=True)
class CurrentDeal:
    number: int
    of: int
    dealer: int
    referee: int | None
    players: list[int]
    leader: int
    rankings: list[Ranking]
    options: Options
    pact: Text | None


@dataclass(frozen=True)
class EndedDeal:
    number: int
    points: list[float]
    pact: Text | None


@dataclass(frozen=True)
class Finisher:
    seat: int
    total: float
    award: int
    rose: int  # places that the award moved this row up; negative for down
    loss: Fraction


@dataclass(frozen=True)
class Reveal:
    best_referee: str | None
    inherited: Text | None
    finishers: list[Finisher]
    verdict: Text


@dataclass(frozen=True)
class OlmenBoard:
    deal: CurrentDeal | None
    ended: EndedDeal | None  # until the next one starts
    light: bool
    refereed: bool
    stopwatch_seconds: int
    question: Question | None
    warnings: list[tuple[int, Text]]  # each with the number of its deal
    uncounted: int | None  # a deal whose piles are still to be counted
    candidates: dict[int, str]
    result: Reveal | None


def view(evening: Evening) -> Brief:
    deal, latest, facts = evening.deal, evening.latest_deal, facts_of(evening)
    skeleton = OlmenBoard(
        deal=_current(evening, deal) if deal else None,
        ended=_ended(evening, latest) if latest and latest.ended else None,
        light=evening.light,
        refereed=evening.refereed,
        stopwatch_seconds=evening.stopwatch_seconds,
        question=evening.question,
        warnings=[(latest.number, text) for text in report.warnings(latest)] if latest else [],
        uncounted=next((each.number for each in reversed(evening.past.provisional)), None),
        candidates={} if deal else {n: evening.referee_name(n) for n in evening.past.referees},
        result=_result(evening) if evening.finished else None,
    )
    taken = deal.tricks[-2].verdict(evening.names) if deal and facts.last else None
    return Brief(skeleton, facts, WORDS, taken)


def _current(evening: Evening, deal: Deal) -> CurrentDeal:
    return CurrentDeal(
        number=deal.number,
        of=evening.planned,
        dealer=deal.dealer,
        referee=deal.referee,
        players=deal.players,
        leader=deal.tricks[0].leader,
        rankings=evening.options.rankings(deal.number),
        options=evening.options,
        pact=report.pact_line(evening, deal),
    )


def _ended(evening: Evening, deal: Deal) -> EndedDeal:
    ledger = evening.ledger.by_round()[deal.number]
    points = [
        evening.score(seat, deal.points[seat], deal.leftovers[seat], ledger).total
        for seat in evening.seats
    ]
    return EndedDeal(deal.number, points, report.pact_line(evening, deal))


def _result(evening: Evening) -> Reveal:
    scores, losses, best = evening.scores, evening.losses(), evening.best_referee
    before = sorted(evening.seats, key=lambda seat: scores[seat].award - scores[seat].total)
    after = sorted(before, key=lambda seat: -scores[seat].total)
    finishers = [
        Finisher(
            seat, scores[seat].total, scores[seat].award, before.index(seat) - row, losses[seat]
        )
        for row, seat in enumerate(after)
    ]
    referee = None if best is None else evening.referee_name(best)
    return Reveal(referee, report.inherited_award(evening), finishers, report.verdict(evening))
