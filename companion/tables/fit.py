"""Whether a tap is for the table as it stands, or in its log already, or for a person to judge."""

from itertools import takewhile

from companion.core.clock import Hands
from companion.core.fields import Omittable
from companion.core.log import Log
from companion.core.record import Setup
from companion.core.refusals import Conflict
from companion.core.state import Action
from companion.core.text import _

# Two phones' taps are one if they are this close, by whether the second phone showed the first.
SEEN_MS, UNSEEN_MS = 2000, 5000
MOST_BESIDE = 3


def check(log: Log, tap: Action, seq: int | None, made_in: int | None, after: int | None) -> None:
    """The tap was made on the board `seq`, in the round `made_in`. Only a page sends `after`,
    the number of its own latest entry: up to there, nothing can be a twin. It is told
    the number of a `twin`, or else what the log has `beside` the tap."""
    position = log.position
    seq = position.seq if seq is None else seq
    if seq > position.seq:
        raise Conflict(_("The table has gone back to an earlier point, as after a restore."))
    if made_in is None and seq == position.seq:
        made_in = position.state.round
    since = seq if after is None else min(after, seq)
    entries = [*takewhile(lambda entry: entry[0] > since, log.standing())][::-1]
    for number, entry in entries if after is not None else ():
        if _alike(position.setup, tap, entry, seen=number <= seq):
            step = log.step(entry)
            if step.before.round == made_in:
                raise Conflict(_("Already entered: %(deed)s", deed=step.outcome.deed), twin=number)
    if made_in not in (None, position.state.round):
        problem = _("This tap was made in another game or deal.")
    elif seq < position.seq:
        problem = _("The table has moved on since this tap.")
    else:
        return
    if after is None:
        raise Conflict(problem)
    nearest = sorted(entries, key=lambda entry: abs(entry[1].t - tap.t))[:MOST_BESIDE]
    raise Conflict(problem, beside=[log.step(entry).outcome.deed for _n, entry in sorted(nearest)])


def _alike(setup: Setup, tap: Action, entry: Action, seen: bool) -> bool:
    if not entry.from_a_pad or abs(tap.t - entry.t) > (SEEN_MS if seen else UNSEEN_MS):
        return False
    if seen:
        return _gist(setup, tap) == _gist(setup, entry)
    return (tap.type, tap.fields) == (entry.type, entry.fields)


def _gist(setup: Setup, action: Action) -> object:
    """Without what the entry has changed on the second phone: its Undo's aim, or Pause."""
    move = setup.moves.get(action.type)
    if move and move.hands in (Hands.PAUSE, Hands.RESUME):
        return Hands.PAUSE
    readers = setup.fields_of(action.type)
    needed = (name for name in readers if not isinstance(readers[name], Omittable))
    return action.type, [action.fields[name] for name in needed]
