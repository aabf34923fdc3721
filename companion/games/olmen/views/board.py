"""Olmen's board. What changes from card to card is left to static/js/games/olmen/board.js."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from companion.core.game import Brief
from companion.core.text import Text, _
from companion.games.olmen.deal import Deal, Trick
from companion.games.olmen.evening import AWARD, Evening
from companion.games.olmen.middle import loss_shares
from companion.games.olmen.options import Options
from companion.games.olmen.ranking import Ranking
from companion.games.olmen.views import report
from companion.games.olmen.views.course import turning_point
from companion.games.olmen.views.doubts import Doubt, doubts
from companion.games.olmen.views.facts import facts_of, words


@dataclass(frozen=True)
class CurrentDeal:
    number: int
    of: int
    referee: int | None
    players: list[int]
    who_deals: Text
    rankings: list[Ranking]
    options: Options
    pact: Text | None
    switched_seconds: int | None  # the card's limit after a tap on the stopwatch's switch, if any


@dataclass(frozen=True)
class EndedDeal:
    number: int
    pact: Text | None
    last_trick: Trick | None  # if the deal was played to its end
    verdict: Text


@dataclass(frozen=True)
class Finale:
    verdict: Text
    award: Text | None
    turning_point: Text | None


@dataclass(frozen=True)
class OlmenBoard:
    deal: CurrentDeal | None
    ended: EndedDeal | None  # until the next one starts
    notes: list[list[Text]]  # beside each seat's total, out of play
    light: bool
    doubts: list[Doubt]
    candidates: dict[int, str]
    award_matters: bool
    result: Finale | None
    knows_turns: bool = True


def view(evening: Evening) -> Brief:
    deal, latest = evening.deal, evening.latest_deal
    ended = latest if latest and latest.ended else None
    ballot = evening.empty_ballot()
    candidates = ballot.candidates if ballot else ()
    skeleton = OlmenBoard(
        deal=_current(evening, deal) if deal else None,
        ended=_ended(evening, ended) if ended else None,
        notes=_notes(evening, ended),
        light=evening.light,
        doubts=[*islice(doubts(evening), 5)],  # Others come up as these are settled.
        candidates={seat: evening.referee_name(seat) for seat in candidates},
        award_matters=any(_award_matters(evening.totals, seat) for seat in candidates),
        result=_result(evening) if evening.finished else None,
    )
    return Brief(skeleton, facts_of(evening), words(evening), tuple(_headlines(skeleton)))


def _headlines(board: OlmenBoard) -> Iterator[Text]:
    if board.candidates:
        yield _("Who was the best referee?")
    if board.result:
        yield board.result.verdict
    elif board.ended and board.ended.last_trick:
        yield board.ended.verdict


def _current(evening: Evening, deal: Deal) -> CurrentDeal:
    dealer, leader = evening.names[deal.dealer], evening.names[deal.tricks[0].leader]
    who_deals = _("%(dealer)s deals. %(leader)s leads.", dealer=dealer, leader=leader)
    if evening.refereed:
        who_deals = _(
            "%(referee)s deals and referees. %(leader)s leads.", referee=dealer, leader=leader
        )
    switched_off = 0 if deal.number == 1 else None
    return CurrentDeal(
        number=deal.number,
        of=evening.planned,
        referee=deal.referee,
        players=deal.players,
        who_deals=who_deals,
        rankings=evening.options.rankings(deal.number),
        options=evening.options,
        pact=report.pact_line(evening, deal),
        switched_seconds=switched_off
        if evening.options.card_seconds
        else evening.stopwatch_seconds,
    )


def _ended(evening: Evening, deal: Deal) -> EndedDeal:
    last_trick = deal.trick if deal.played_out else None
    verdict = deal.trick.verdict(evening.names_in(deal.number))
    return EndedDeal(deal.number, report.pact_line(evening, deal), last_trick, verdict)


def _notes(evening: Evening, deal: Deal | None) -> list[list[Text]]:
    """The result, or else what the deal has changed."""
    notes: list[list[Text]] = [[] for _seat in evening.seats]
    if evening.finished:
        for seat, loss in enumerate(evening.losses()):
            if seat == evening.best_referee:
                notes[seat].append(_("best referee, %(points)s", points=AWARD))
            if loss:
                notes[seat].append(_("loses") if loss == 1 else _("loses %(share)s", share=loss))
    elif deal:
        ledger = evening.ledger.by_round()[deal.number]
        for seat, own in enumerate(notes):
            points = evening.score(seat, deal.points[seat], deal.leftovers[seat], ledger).total
            if seat not in deal.players:
                own.append(_("refereed") if seat == deal.referee else _("rested"))
            if (points or seat in deal.players) and not deal.provisional:
                own.append(Text("%(n)s" if points < 0 else "+%(n)s", {"n": points}))
    return notes


def _award_matters(totals: list[float], winner: int) -> bool:
    awarded = [total + AWARD * (seat == winner) for seat, total in enumerate(totals)]
    return loss_shares(awarded) != loss_shares(totals)


def _result(evening: Evening) -> Finale:
    unawarded = evening.refereed and evening.best_referee is None and not evening.on_paper
    award = _("No best referee, so no award") if unawarded else report.inherited_award(evening)
    return Finale(
        report.verdict(evening), award, None if evening.in_doubt else turning_point(evening)
    )
