"""The contract: what the phone's scripts are told of a table. static/js/contract.js mirrors it."""

from dataclasses import dataclass

from jinja2.utils import htmlsafe_json_dumps
from markupsafe import Markup

from companion.core.clock import Clock, Hands
from companion.core.game import View
from companion.core.ledger import ADJUSTMENT, Booking
from companion.core.log import Position
from companion.core.state import State
from companion.core.text import Text
from companion.drawing import addresses
from companion.drawing.language import Language
from companion.drawing.naming import people, shortened
from companion.tables.disputes import Dispute
from companion.tables.snapshot import Snapshot

BREAK_SECONDS = 60  # Overtime beyond this may have been a break that nobody paused for.


@dataclass(frozen=True)
class Fine:
    """A penalty or overtime since the last card: a red card on that person's tile."""

    id: str
    seat: int
    points: float
    reason: str


@dataclass(frozen=True)
class Reading:
    """A Clock, without its limits."""

    since: int | None
    banked: int
    mark: int
    excused: int


@dataclass(frozen=True)
class Moment:
    """What predict.js takes from one tap to the next."""

    facts: View
    clock: Reading | None
    fines: tuple[Fine, ...]


@dataclass(frozen=True)
class Undo:
    id: str
    deed: Text
    before: Moment | None  # None if this board has no place to show it
    clock: str  # is it to "keep" its reading, or to "hold" or "run" from the one before


@dataclass(frozen=True)
class Contract:
    seq: int
    latest: str | None  # the id of the action that led to this board
    deed: Text | None
    said: tuple[Text, ...]  # what that action calls out, beyond what the board shows anyway
    headlines: tuple[Text, ...]
    takes_back: bool  # it undid or changed an earlier one
    holder: bool
    may_tap: bool
    finished: bool
    next_table: str | None
    card: str | None  # the address that leads to its group's current table
    now: Moment
    undo: Undo | None
    disputes: list[Dispute]
    names: tuple[str, ...]
    decimal_mark: str
    break_seconds: int = BREAK_SECONDS


def contract_of(snapshot: Snapshot, language: Language, role: str) -> Markup:
    """As JSON, to go between single quotes."""
    position, brief = snapshot.position, snapshot.brief
    state, latest = position.state, position.latest
    may_tap = snapshot.may_tap(role)
    fines = _fines(state, position.since_last_card)
    takes_back = bool(latest and latest.takes_back)
    contract = Contract(
        seq=position.seq,
        latest=latest.action.id if latest else None,
        deed=latest.outcome.deed if latest else None,
        said=_said(position, fines, with_deed=takes_back or not (may_tap or state.finished)),
        headlines=brief.headlines,
        takes_back=takes_back,
        holder=role == "holder",
        may_tap=may_tap,
        finished=state.finished,
        next_table=snapshot.leads_to and addresses.table(snapshot.leads_to),
        card=snapshot.group and addresses.group(snapshot.group, "now"),
        now=Moment(brief.facts, _reading(state.clock), fines),
        undo=snapshot.once("undo", lambda: _undo(position)) if may_tap else None,
        disputes=snapshot.disputes,
        names=tuple(person.short for person in people(state.names)),
        decimal_mark=language.decimal_mark,
    )
    aliases = shortened(people(state.names))

    def plain(value: object) -> object:
        return language.say(value, aliases) if isinstance(value, Text) else vars(value)

    return htmlsafe_json_dumps(contract, default=plain, ensure_ascii=False, separators=(",", ":"))


def _said(position: Position, fines: tuple[Fine, ...], with_deed: bool) -> tuple[Text, ...]:
    """Cards and fines have places of their own, and a phone that taps has the deed on Undo."""
    if position.latest is None:
        return ()
    action, outcome = position.latest.action, position.latest.outcome
    move = position.setup.moves.get(action.type)
    shown = (move and move.hands is Hands.NEXT) or any(fine.id == action.id for fine in fines)
    deed = (outcome.deed,) if with_deed and not shown else ()
    return deed + tuple(call.text for call in outcome.calls if not call.has_place)


def _undo(position: Position) -> Undo | None:
    step = position.undoable
    if step is None:
        return None
    before = step.state_after_undo(position.state.clock, position.t)
    alike = (before.round, before.names) == (position.state.round, position.state.names)
    moment = Moment(
        position.setup.game.board(before).facts,
        _reading(before.clock),
        _fines(before, position.since_last_card_if_undone),
    )
    clock = "run" if step.action.type == "pause" else "hold" if step.moved_the_clock else "keep"
    return Undo(step.action.id, step.outcome.deed, moment if alike else None, clock)


def _reading(clock: Clock | None) -> Reading | None:
    return Reading(clock.running_since, clock.banked, clock.mark, clock.excused) if clock else None


def fine_of(state: State, booking: Booking) -> Fine:
    return Fine(booking.id, state.seat_of(booking.person), booking.points, booking.reason)


def _fines(state: State, ids: tuple[str, ...]) -> tuple[Fine, ...]:
    return tuple(
        fine_of(state, booking)
        for booking in state.ledger.bookings[-len(ids) :]
        if booking.id in ids and not booking.struck and booking.reason != ADJUSTMENT
        if booking.person in state.persons
    )
