"""Where several phones tap, the same report from a second one is not a second event."""

from collections import deque
from dataclasses import dataclass

from companion.core.clock import Hands
from companion.core.fields import Omittable
from companion.core.record import UNDO, Setup
from companion.core.refusals import Conflict
from companion.core.state import Action
from companion.core.steps import Step
from companion.core.text import Text, _

WITHIN_MS = 2000


class Echo(Conflict):
    """Another phone has just entered this."""


@dataclass(frozen=True)
class _Report:
    action: Action
    deed: Text
    seq: int
    round: int
    taps: dict[str, str]  # by phone, the id of the one tap that this entry stands for


class Echoes:
    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self._recent: deque[_Report] = deque(maxlen=16)

    def note(self, phone: str | None, step: Step, seq: int) -> None:
        action = step.action
        if action.type == UNDO:  # What was taken back is not entered any more.
            self._recent.clear()
        if phone:
            entry = _Report(action, step.outcome.deed, seq, step.before.round, {phone: action.id})
            self._recent.append(entry)

    def check(self, phone: str, action: Action, seen: int, made_in: int | None) -> None:
        """`seen` is the seq of the board on which the tap was made, and `made_in` its round."""
        for entry in self._recent:
            other = entry.action
            if entry.seq > seen:
                same = (other.type, other.fields) == (action.type, action.fields)
            else:
                same = action.t - other.t <= WITHIN_MS and self._gist(other) == self._gist(action)
            if (
                same
                and entry.round == made_in
                and entry.taps.setdefault(phone, action.id) == action.id
            ):
                raise Echo(_("Already entered: %(deed)s", deed=entry.deed))

    def _gist(self, action: Action) -> object:
        """Without what the entry has changed on the second phone: its Undo's aim, or Pause."""
        move = self._setup.moves.get(action.type)
        if move and move.hands in (Hands.PAUSE, Hands.RESUME):
            return Hands.PAUSE
        readers = self._setup.fields_of(action.type)
        needed = (name for name in readers if not isinstance(readers[name], Omittable))
        return action.type, [action.fields[name] for name in needed]
