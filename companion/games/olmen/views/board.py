"""Olmen's board. What changes from card to card is left to static/js/games/olmen/board.js."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from companion.core.game import Brief
from companion.core.text import Text, _, ngettext
from companion.games.olmen.deal import Deal, Trick
from companion.games.olmen.evening import AWARD, Evening
from companion.games.olmen.options import Options
from companion.games.olmen.ranking import Ranking
from companion.games.olmen.views import report
from companion.games.olmen.views.doubts import Doubt, doubts
from companion.games.olmen.views.facts import WORDS, facts_of
from companion.games.olmen.views.finale import Finale, Vote, finale, vote


@dataclass(frozen=True)
class CurrentDeal:
    number: int
    title: Text
    of: int
    dealer: int
    referee: int | None
    players: list[int]
    resting: list[int]
    who_gets_cards: list[Text]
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
class OlmenBoard:
    deal: CurrentDeal | None
    ended: EndedDeal | None  # until the next one starts
    notes: list[list[Text]]  # beside each seat's total, out of play
    light: bool
    doubts: list[Doubt]
    vote: Vote | None
    result: Finale | None
    knows_turns: bool = True


def view(evening: Evening) -> Brief:
    deal, latest = evening.deal, evening.latest_deal
    ended = latest if latest and latest.ended else None
    skeleton = OlmenBoard(
        deal=_current(evening, deal) if deal else None,
        ended=_ended(evening, ended) if ended else None,
        notes=_notes(evening, ended),
        light=evening.light,
        doubts=[*islice(doubts(evening), 5)],  # Others come up as these are settled.
        vote=vote(evening),
        result=finale(evening),
    )
    return Brief(skeleton, facts_of(evening), WORDS, tuple(_headlines(skeleton)))


def _headlines(board: OlmenBoard) -> Iterator[Text]:
    if board.result:
        yield from filter(None, (board.result.award, board.result.verdict))
    elif board.ended and board.ended.last_trick:
        yield board.ended.verdict
    if board.vote:
        yield from (board.vote.headline, board.vote.stakes)


def _current(evening: Evening, deal: Deal) -> CurrentDeal:
    dealer, players = evening.seat_of(deal.dealer), evening.seats_of(deal.four)
    resting = [seat for seat in evening.circle(dealer)[1:] if seat not in players]
    who = [_("Cards to %(names)s.", names=evening.names_of(deal.four))]
    if names := [evening.names[seat] for seat in resting]:
        who.append(ngettext("%(names)s rests.", "%(names)s rest.", len(names), names=names))
    dealt = {"number": deal.number, "deals": evening.planned, "name": evening.names[dealer]}
    switched_off = 0 if deal.number == 1 else None
    return CurrentDeal(
        number=deal.number,
        title=_("Deal %(number)s of %(deals)s: %(name)s deals", **dealt),
        of=evening.planned,
        dealer=dealer,
        referee=dealer if deal.referee else None,
        players=players,
        resting=resting,
        who_gets_cards=who,
        rankings=evening.options.rankings(deal.number),
        options=evening.options,
        pact=report.pact_line(evening, deal),
        switched_seconds=switched_off
        if evening.options.card_seconds
        else evening.stopwatch_seconds,
    )


def _ended(evening: Evening, deal: Deal) -> EndedDeal:
    last_trick = deal.trick if deal.played_out else None
    verdict = deal.trick.verdict(evening.names_of(deal.four))
    return EndedDeal(deal.number, report.pact_line(evening, deal), last_trick, verdict)


def _notes(evening: Evening, deal: Deal | None) -> list[list[Text]]:
    """The result, or else what the deal has changed."""
    notes = [[] if seat in evening.seated else [_("away")] for seat in evening.seats]
    if evening.finished:
        for seat, loss in enumerate(evening.losses()):
            if evening.persons[seat] == evening.best_referee:
                notes[seat].append(_("best referee, %(points)s", points=AWARD))
            if loss:
                notes[seat].append(_("loses") if loss == 1 else _("loses %(share)s", share=loss))
    elif deal:
        scores = evening.scores_in(deal, evening.ledger.by_round()[deal.number])
        for seat, own in enumerate(notes):
            points, missed = scores[seat].total, evening.scores[seat].missed
            if seat in evening.absent_from(deal):
                own.append(_("%(points)s for missed deals", points=missed))
            elif (points or evening.persons[seat] in deal.four) and not deal.provisional:
                own.append(Text("%(n)s" if points < 0 else "+%(n)s", {"n": points}))
    return notes
