"""The moves that every game has: names, the stopwatch and penalties."""

from dataclasses import replace
from typing import Any

from companion.core.clock import Clock, Hands
from companion.core.fields import Omittable, Whole, exact_text, one_of
from companion.core.ledger import OVERTIME, REASONS, Booking
from companion.core.names import check_unused, read_name
from companion.core.refusals import Illegal
from companion.core.state import Action, Call, Calls, Move, Outcome, S, State
from companion.core.text import _, ngettext

read_target = exact_text(120)


def shared_moves(seats: int) -> dict[str, Move[Any]]:
    seat = Whole(0, seats - 1)
    return {
        "rename": Move(rename, player=seat, name=read_name),
        "pause": Move(pause, Hands.PAUSE),
        "resume": Move(resume, Hands.RESUME),
        "cancel_time": Move(cancel_time, Hands.CANCEL, target=Omittable(read_target)),
        "penalty": Move(
            penalty, player=seat, reason=one_of(*REASONS), round=Omittable(Whole(1, 50_000))
        ),
        "waive": Move(waive, target=read_target),
        "move_penalty": Move(move_penalty, target=read_target, player=seat),
    }


def rename(state: S, action: Action, player: int, name: str) -> Outcome[S]:
    before, after = state.names[:player], state.names[player + 1 :]
    check_unused(name, before + after, "name")
    return Outcome(
        replace(state, names=(*before, name, *after)),
        _("%(old)s is now %(new)s", old=state.names[player], new=name),
    )


def pause(state: S, action: Action) -> Outcome[S]:
    clock = _clock(state)
    if clock.paused:
        raise Illegal(_("The clock is paused already."))
    return Outcome(replace(state, clock=clock.pause(action.t)), _("Pause"))


def resume(state: S, action: Action) -> Outcome[S]:
    clock = _clock(state)
    if not clock.paused:
        raise Illegal(_("The clock is running already."))
    return Outcome(replace(state, clock=clock.resume(action.t)), _("Play goes on"))


def cancel_time(state: S, action: Action, target: str | None = None) -> Outcome[S]:
    """The forgotten pause: for the card on turn, or for one whose overtime is booked."""
    if target is None:
        return Outcome(
            replace(state, clock=_clock(state).cancel_card_time(action.t)),
            _("Time since the last card cancelled"),
        )
    booking = state.ledger.counting(target)
    if booking.reason != OVERTIME:
        raise Illegal(_("Only overtime can be cancelled as a break."))
    if state.clock and booking.round == state.round:
        state = replace(state, clock=state.clock.give_back(int(booking.points), action.t))
    return waive(state, action, target)


def penalty(
    state: S, action: Action, player: int, reason: str, round: int | None = None
) -> Outcome[S]:
    """With `round`, it is for a deal or game that has just ended, and not for the coming one."""
    if state.finished:
        raise Illegal(_("The evening is over."))
    if round is not None and round > state.round:
        raise Illegal(_("Play has not got that far."), "round")
    booking = Booking(
        action.id, round or state.round, state.persons[player], 1, reason, state.progress
    )
    return Outcome(
        replace(state, ledger=state.ledger.add(booking)),
        _("Penalty for %(name)s: %(reason)s", name=state.names[player], reason=booking.why),
    )


def waive(state: S, action: Action, target: str) -> Outcome[S]:
    booking = state.ledger.counting(target)
    return Outcome(
        replace(state, ledger=state.ledger.strike(target)),
        _(
            "Waived for %(name)s: %(reason)s",
            name=state.name_of(booking.person),
            reason=booking.why,
        ),
    )


def move_penalty(state: S, action: Action, target: str, player: int) -> Outcome[S]:
    booking = state.ledger.counting(target)
    if state.seat_of(booking.person) == player:
        raise Illegal(_("%(name)s has these points already.", name=state.names[player]))
    return Outcome(
        replace(state, ledger=state.ledger.move({target: state.persons[player]})),
        _(
            "%(reason)s moved from %(old)s to %(new)s",
            reason=booking.why,
            old=state.name_of(booking.person),
            new=state.names[player],
        ),
    )


def stop_card_time(state: S, action: Action, seat: int) -> tuple[S, Calls]:
    """Books the overtime of the seat on turn, and starts the time of the next card (O12)."""
    clock = _clock(state)
    state = replace(state, clock=clock.next_card(action.t))
    late = clock.overtime(action.t)
    if not late:
        return state, ()
    booking = Booking(action.id, state.round, state.persons[seat], late, OVERTIME, state.progress)
    news = ngettext(
        "%(name)s: %(count)s second over.",
        "%(name)s: %(count)s seconds over.",
        late,
        name=state.names[seat],
    )
    return replace(state, ledger=state.ledger.add(booking)), (Call(news, has_place=True),)


def _clock(state: State) -> Clock:
    if state.clock is None:
        raise Illegal(_("No clock is running."))
    return state.clock
