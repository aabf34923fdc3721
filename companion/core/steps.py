"""What one action does to a state, and what undoing it does."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from companion.core.clock import Clock
from companion.core.record import UNDO
from companion.core.state import Action, Move, Outcome, State
from companion.core.text import Text, _, ngettext


@dataclass(frozen=True, slots=True)
class Step:
    action: Action
    before: State  # with the action's time away taken off its clock
    outcome: Outcome[State]

    @property
    def uncounted(self) -> Text | None:
        seconds = (self.action.away or 0) // 1000
        if not seconds:
            return None
        return ngettext(
            "%(count)s second not counted: no card could be tapped.",
            "%(count)s seconds not counted: no card could be tapped.",
            seconds,
        )

    @property
    def takes_back(self) -> bool:
        """Whether it undid or changed an earlier action, or what that had booked."""
        was, now = self.before.ledger.bookings, self.outcome.state.ledger.bookings
        return self.action.type == UNDO or "target" in self.action.fields or now[: len(was)] != was

    @property
    def moved_the_clock(self) -> bool:
        return self.outcome.state.clock is not self.before.clock

    def state_after_undo(self, current: Clock | None, t: int) -> State:
        """No player pays for the referee's slip: a clock that the action moved comes back held."""
        clock = self.before.clock and current
        if self.before.clock and self.moved_the_clock:
            held = self.before.clock.pause(self.action.t)
            clock = held.resume(t) if self.action.type == "pause" else held
        return replace(self.before, clock=clock)


def take(state: State, action: Action, moves: Mapping[str, Move[Any]]) -> Step:
    state.admit(action)
    before = _excused(state, action)
    outcome = moves[action.type].play(before, action, **action.fields)
    after = outcome.state
    kept_clock = after.clock and after.clock is before.clock
    if kept_clock and action.from_a_pad and after.on_clock != before.on_clock:
        # A correction has passed the turn, and the time so far was somebody else's.
        clock = after.clock.restart_card_time(action.t)
        outcome = replace(outcome, state=replace(after, clock=clock))
    return Step(action, before, outcome)


def take_back(state: State, action: Action, step: Step) -> Step:
    before = _excused(state, action)
    deed = _("Undone: %(deed)s", deed=step.outcome.deed)
    return Step(action, before, Outcome(step.state_after_undo(before.clock, action.t), deed))


def _excused(state: State, action: Action) -> State:
    if state.clock and action.timed is False:
        return replace(state, clock=state.clock.excuse_card(action.t))
    if state.clock and action.away is not None:
        return replace(state, clock=state.clock.excuse(action.away, action.t))
    return state
