"""The append-only log, the state that follows from it, and undo."""

from collections.abc import Iterator
from dataclasses import dataclass

from companion.core import steps
from companion.core.clock import Hands
from companion.core.fields import quoted
from companion.core.record import MAX_ACTIONS, UNDO, Record, Setup, blaming, table_is_full
from companion.core.refusals import Conflict, Illegal, Malformed
from companion.core.state import Action, State
from companion.core.steps import Step
from companion.core.text import _

# Keeping every state would take 20 MB more at 200 tables. Undo and the history replay the others.
CHECKPOINT_EVERY = 48


@dataclass(frozen=True, slots=True, eq=False)
class _Entry:
    """An action, on top of those that were in force when it was made."""

    action: Action
    below: "_Entry | None"
    depth: int
    before: State | None  # None if it is to be worked out from the entry below


@dataclass(frozen=True)
class Position:
    """A log at one moment. It never changes, so any thread may read it."""

    setup: Setup
    state: State
    seq: int
    latest: Step | None
    undoable: Step | None
    since_last_card: tuple[str, ...] = ()  # the ids in force from that card on; the last few
    since_last_card_if_undone: tuple[str, ...] = ()

    @property
    def t(self) -> int:
        return self.latest.action.t if self.latest else 0

    def allows(self, kind: str, /, **fields: object) -> bool:
        """Whether to offer a control: the check is the one that would refuse its action."""
        action = self.setup.stamped(Action("", self.t, kind, fields))
        try:
            steps.take(self.state, action, self.setup.moves)
        except Illegal:
            return False
        return True


class Log:
    def __init__(self, setup: Setup) -> None:
        self.position = Position(setup, setup.start(), 0, None, None)
        self._entries: dict[str, _Entry] = {}
        self._top: _Entry | None = None

    @classmethod
    def replay(cls, record: Record) -> "Log":
        log = cls(record.setup)
        for action in record.actions:
            with blaming(action.id):
                log.append(log.check(action))
        return log

    @property
    def record(self) -> Record:
        return Record(self.position.setup, tuple(each.action for each in self._entries.values()))

    def history(self, until: int | None, count: int) -> Iterator[Step]:
        """The steps of the last `count` among the first `until` actions, worked out when read."""
        known: dict[_Entry, Step] = {}
        entries = list(self._entries.values())[:until][-count:]
        return (self._step_of(entry, known) for entry in entries)

    def standing(self) -> Iterator[tuple[int, Action]]:
        """The actions with their numbers, the latest first, without those that were undone."""
        undone = 0
        for back, entry in enumerate(reversed(self._entries.values())):
            is_undo = entry.action.type == UNDO
            if is_undo or not undone:
                yield len(self._entries) - back, entry.action
            undone = undone + 1 if is_undo else max(0, undone - 1)

    def step(self, action: Action) -> Step:
        return self._step_of(self._entries[action.id], {})

    def holds(self, action: Action) -> bool:
        """Whether this is an action sent again. Its time may differ, as the server sets that."""
        known = self._entries.get(action.id)
        same = (action.type, action.fields)
        return known is not None and (known.action.type, known.action.fields) == same

    def check(self, action: Action) -> Step:
        """What the action would do. Refuses it, or leaves the caller to `append` the step."""
        position = self.position
        if action.id in self._entries:
            raise Conflict(_("Another action has the id %(id)s.", id=quoted(action.id)))
        if action.t < position.t:
            raise Malformed(_("This is earlier than the action before it."), "t")
        if position.seq >= MAX_ACTIONS:
            raise table_is_full()
        if action.type != UNDO:
            return steps.take(position.state, action, position.setup.moves)
        step, target = position.undoable, action.fields.get("target")
        if target is not None and (step is None or step.action.id != target):
            raise Conflict(_("That is no longer the latest action."))
        if step is None:
            raise Illegal(_("There is nothing to undo."))
        return steps.take_back(position.state, action, step)

    def append(self, step: Step) -> None:
        position, below = self.position, self._top
        depth = below.depth + 1 if below else 0
        # An undo may set the clock, so what follows it cannot be worked out from the entry below.
        after_undo = position.latest and position.latest.action.type == UNDO
        before = position.state if after_undo or depth % CHECKPOINT_EVERY == 0 else None
        entry = self._entries[step.action.id] = _Entry(step.action, below, depth, before)
        if step.action.type == UNDO:
            self._top = below and below.below
            undoable = self._step_of(self._top, {}) if self._top else None
        else:
            self._top, undoable = entry, step
        self.position = Position(
            position.setup,
            step.outcome.state,
            len(self._entries),
            step,
            undoable,
            self._since_last_card(self._top),
            self._since_last_card(self._top and self._top.below),
        )

    def _since_last_card(self, entry: _Entry | None) -> tuple[str, ...]:
        ids: list[str] = []
        while entry and len(ids) < 12:
            ids.append(entry.action.id)
            is_card = self.position.setup.moves[entry.action.type].hands is Hands.NEXT
            entry = None if is_card else entry.below
        return tuple(ids)

    def _step_of(self, entry: _Entry | None, known: dict[_Entry, Step]) -> Step:
        """Adds to `known` the steps on the way up to it."""
        assert entry  # The lowest entry has its state, and is no undo.
        if entry not in known:
            action, moves = entry.action, self.position.setup.moves
            before = entry.before or self._step_of(entry.below, known).outcome.state
            if action.type == UNDO:
                known[entry] = steps.take_back(before, action, self._step_of(entry.below, known))
            else:
                known[entry] = steps.take(before, action, moves)
        return known[entry]
