"""Who objects to the referee's decisions. Pure, and never stored."""

from dataclasses import dataclass, replace

from companion.core.game import Appeal
from companion.core.log import Position
from companion.core.refusals import Conflict, Forbidden
from companion.core.text import _

OPEN_MS = 120_000  # for the first objection to a decision. One that is made waits for an answer.
_MOST_UNOPPOSED = 3
_ANSWERS = ("appeal", "move_penalty")  # the types of action after which objections are moot


@dataclass(frozen=True)
class Dispute(Appeal):
    """As a screen shows it."""

    until: int
    against: list[int]


@dataclass(frozen=True)
class _Decision:
    target: str
    until: int
    spell: tuple[int, bool]  # the deal, or the break before it
    against: frozenset[str] = frozenset()  # persons
    answered_by: str | None = None  # the id of that action


@dataclass(frozen=True)
class Disputes:
    """A decision that is waived or answered stays here unseen, so that Undo can bring it back."""

    decisions: tuple[_Decision, ...] = ()

    def shown(self, position: Position) -> list[Dispute]:
        state, contestable = position.state, position.setup.game.contestable
        return [
            Dispute(
                **vars(appeal),
                until=each.until,
                against=[n for n in appeal.voters if state.persons[n] in each.against],
            )
            for each in self.decisions
            if not each.answered_by and (appeal := contestable(state, each.target))
        ]

    def answered(
        self, position: Position, seat: int, target: str, objects: bool, now: int
    ) -> "Disputes":
        dispute = next((each for each in self.shown(position) if each.target == target), None)
        if dispute is None or (now > dispute.until and not dispute.against):
            raise Conflict(_("It is too late to object here. Tell the referee."))
        if seat not in dispute.voters:
            raise Forbidden(_("Only those who held cards have a say in this appeal."))
        person = {position.state.persons[seat]}

        def heard(decision: _Decision) -> _Decision:
            against = decision.against | person if objects else decision.against - person
            return replace(decision, against=against, until=now + OPEN_MS)

        return Disputes(tuple(heard(it) if it.target == target else it for it in self.decisions))

    def without(self, person: str) -> "Disputes":
        return Disputes(tuple(replace(it, against=it.against - {person}) for it in self.decisions))

    def moved(self, position: Position, undone: str | None) -> "Disputes":
        assert position.latest
        action, spell = position.latest.action, (position.state.round, not position.state.clock)
        decisions = [
            replace(each, answered_by=None) if each.answered_by == undone else each
            for each in self.decisions
        ]
        if action.type in _ANSWERS:
            decisions = [
                replace(each, answered_by=each.answered_by or action.id)
                if each.target == action.fields["target"]
                else each
                for each in decisions
            ]
        if position.setup.game.contestable(position.state, action.id):
            decisions.append(_Decision(action.id, action.t + OPEN_MS, spell))
        fresh = [it for it in decisions if it.until >= action.t and it.spell == spell]
        return Disputes(
            tuple(each for each in decisions if each.against or each in fresh[-_MOST_UNOPPOSED:])
        )
