"""Who objects to the referee's latest decision. It is never stored, and lapses by itself."""

from dataclasses import dataclass, replace

from companion.core.game import Appeal
from companion.core.log import Position
from companion.core.refusals import Conflict, Forbidden
from companion.core.text import _

LAPSES_MS = 120_000  # after the decision, or after the latest objection to it


@dataclass(frozen=True)
class Dispute:
    appeal: Appeal
    until: int
    against: frozenset[int] = frozenset()

    def answered(self, seat: int, target: str, objects: bool, now: int) -> "Dispute":
        if target != self.appeal.target or now > self.until:
            raise too_late()
        if seat not in self.appeal.voters:
            raise Forbidden(_("The referee has no say in an appeal."))
        against = self.against | {seat} if objects else self.against - {seat}
        return replace(self, against=against, until=now + LAPSES_MS)


def too_late() -> Conflict:
    return Conflict(_("It is too late to object here. Tell the referee."))


def after(position: Position, before: Position, dispute: Dispute | None) -> Dispute | None:
    """A new decision takes the old one's place, and whatever changes the old one ends it."""
    assert position.latest
    action, state = position.latest.action, position.state
    contestable = position.setup.game.contestable
    if appeal := contestable(state, action.id):
        return Dispute(appeal, action.t + LAPSES_MS)
    if dispute is None or state.persons != before.state.persons:
        return None
    target = dispute.appeal.target
    stands = action.fields.get("target") != target and contestable(state, target) == dispute.appeal
    return dispute if stands else None
