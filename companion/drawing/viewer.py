"""One phone that follows a table, and the events that it is sent."""

from dataclasses import dataclass

from companion.drawing import board
from companion.drawing.contract import edition
from companion.drawing.language import Language
from companion.tables.snapshot import Snapshot
from companion.tables.table import Table

_SEAT = b"event: seat\ndata: %d\n\n"  # All that is one person's, so that boards can be shared.
_PAD = b'event: pad\ndata: {"seq": %d, "away": %d, "until": %d}\n\n'


@dataclass(eq=False)
class Viewer:
    table: Table
    language: Language
    key_hash: str | None
    seat_hash: str | None
    base_url: str
    has_edition: str | None = None  # the board that is on its screen as it connects
    _shown: Snapshot | None = None
    _skeleton: board.Skeleton | None = None

    def events(self) -> bytes:
        """The board if it is new, what counts on the clock, and the time."""
        snapshot, pad, news = self.table.snapshot, self.table.pad, b""
        if snapshot is not self._shown:
            audience = board.Audience(self.language, snapshot.role(self.key_hash), self.base_url)
            skeleton = board.skeleton_of(snapshot, audience)
            if not self._shown:
                on_screen = self.has_edition == edition(snapshot, self.language, audience.role)
                self._skeleton = skeleton if on_screen else None
            news = board.event(snapshot, audience, with_skeleton=skeleton != self._skeleton)
            seat = snapshot.seat_of(self.seat_hash)
            if self.seat_hash and (not self._shown or seat != self._shown.seat_of(self.seat_hash)):
                news += _SEAT % (-1 if seat is None else seat)
            self._shown, self._skeleton = snapshot, skeleton
        if pad:
            news += _PAD % (pad.seq, pad.away, pad.until)
        return b"%bevent: time\ndata: %d\n\n" % (news, self.table.now())
