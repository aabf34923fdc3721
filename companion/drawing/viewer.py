"""One phone that follows a table, and the events that it is sent."""

from dataclasses import dataclass

from companion.drawing import board
from companion.drawing.language import Language
from companion.tables.snapshot import Snapshot
from companion.tables.table import Table

_SEAT = b"event: seat\ndata: %d %d\n\n"  # All that is one phone's, so that boards can be shared.
_PAD = b'event: pad\ndata: {"seq": %d, "away": %d, "usable": %d, "t": %d, "until": %d}\n\n'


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
    _own: tuple[int, int] | None = None

    def events(self) -> bytes:
        """The board if it is new, what counts on the clock, and the time."""
        snapshot, pad, news = self.table.snapshot, self.table.pad, b""
        if snapshot is not self._shown:
            audience = board.Audience(self.language, snapshot.role(self.key_hash), self.base_url)
            skeleton = board.skeleton_of(snapshot, audience)
            if self.has_edition and not self._shown:
                on_screen = self.has_edition == board.edition(snapshot, audience)
                self._skeleton = skeleton if on_screen else None
            news = board.event(snapshot, audience, with_skeleton=skeleton != self._skeleton)
            if self.seat_hash and (own := snapshot.own(self.seat_hash)) != self._own:
                news, self._own = news + _SEAT % own, own
            self._shown, self._skeleton = snapshot, skeleton
        if pad:
            news += _PAD % (pad.seq, pad.away, pad.usable, pad.t, pad.until)
        return b"%bevent: time\ndata: %d\n\n" % (news, self.table.now())
