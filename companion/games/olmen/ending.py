"""The moves that end an evening, or put its end off (O4, O19)."""

from dataclasses import replace

from companion.core.refusals import Illegal
from companion.core.state import Action, Call, Outcome
from companion.core.text import Text, _
from companion.games.olmen.evening import Evening
from companion.games.olmen.options import MAX_DEALS


def end_evening(evening: Evening, action: Action) -> Outcome[Evening]:
    evening.deal_in("dealing")
    if not evening.past.count:
        raise Illegal(_("Play at least one deal first."))
    stopped = replace(
        evening, planned=evening.past.count, stopped_of=evening.planned, rounds=0, deal=None
    )
    return Outcome(stopped, _("Evening stopped early"))


def add_deals(evening: Evening, action: Action) -> Outcome[Evening]:
    if evening.finished:
        raise Illegal(_("The evening is over."))
    more = len(evening.seated)
    if evening.planned + more > MAX_DEALS:
        raise Illegal(_("An evening has at most %(most)s deals.", most=MAX_DEALS))
    rounds = evening.rounds and evening.rounds + 1
    longer = replace(evening, planned=evening.planned + more, rounds=rounds, stopped_of=0)
    deed = _("%(number)s deals added", number=more)
    return Outcome(longer if longer.deal else longer.with_fresh_deal(), deed)


def paper_result(evening: Evening, action: Action, totals: tuple[float, ...]) -> Outcome[Evening]:
    """The totals are final, with any award and carried points in them. They can be sent again."""
    booked = any(not booking.struck for booking in evening.ledger.bookings)
    if not evening.on_paper and (booked or not evening.untouched):
        raise Illegal(_("This evening is being scored here, not on paper."))
    scored = replace(evening, paper=totals, planned=0, deal=None, clock=None, finished=True)
    return Outcome(scored, _("Result from paper"))


def vote_result(evening: Evening, action: Action, winner: int | None) -> Outcome[Evening]:
    if evening.phase == "voting" and not evening.candidates and winner is None:
        return Outcome(replace(evening, finished=True), _("Result shown"))
    ballot = evening.open_ballot()
    if winner is not None and winner not in ballot.candidates:
        raise Illegal(_("Only someone who has refereed can be chosen."))
    best = None if winner is None else evening.candidates[winner]
    voted = replace(evening, finished=True, best_referee=best)
    return Outcome(voted, _("Result of the ballot"), (Call(award_in_words(voted), has_place=True),))


def award_in_words(evening: Evening) -> Text:
    if best := evening.best_referee:
        return _("%(name)s is the best referee: 10 points off.", name=evening.name_of(best))
    return _("No best referee: nobody had the most votes.")
