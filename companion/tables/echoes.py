"""Where several phones tap, the same report from a second one is not a second event."""

from collections import deque

from companion.core.clock import Hands
from companion.core.fields import Omittable
from companion.core.record import Setup
from companion.core.refusals import Conflict
from companion.core.state import Action
from companion.core.steps import Step
from companion.core.text import Text, _

WITHIN_MS = 2000


class Echo(Conflict):
    """Another phone has just entered this."""


class Echoes:
    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self._recent: deque[tuple[str, Action, Text, int]] = deque(maxlen=16)

    def note(self, phone: str, step: Step, seq: int) -> None:
        if step.action.type == "undo":  # What was taken back is not entered any more.
            self._recent.clear()
        self._recent.append((phone, step.action, step.outcome.deed, seq))

    def check(self, phone: str, action: Action, seen: int) -> None:
        """`seen` is the seq of the board on which the tap was made."""
        for other_phone, other, deed, seq in self._recent:
            unnoticed = seq > seen or action.t - other.t <= WITHIN_MS
            if other_phone != phone and unnoticed and self._gist(other) == self._gist(action):
                raise Echo(_("Already entered: %(deed)s", deed=deed))

    def _gist(self, action: Action) -> object:
        """Without what a phone adds by itself. Pause and Resume are one button."""
        move = self._setup.moves.get(action.type)
        if move and move.hands in (Hands.PAUSE, Hands.RESUME):
            return Hands.PAUSE
        readers = self._setup.fields_of(action.type)
        needed = (name for name in readers if not isinstance(readers[name], Omittable))
        return action.type, [action.fields[name] for name in needed]
