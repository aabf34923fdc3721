"""A table at one moment: all that a page or a follower needs to know."""

import zlib
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from companion.core.ballot import Ballot
from companion.core.fields import Nullable, Reader, Whole
from companion.core.game import Brief, Game
from companion.core.log import Position
from companion.tables.dispute import Dispute
from companion.tables.seats import Phones

T = TypeVar("T")


@dataclass(frozen=True)
class WhistleRequest:
    """Another phone asks to referee. Its key starts to work when the holder agrees."""

    id: str
    seat: int
    key_hash: str


@dataclass(frozen=True, eq=False)
class Snapshot:
    code: str
    position: Position
    key_hash: str
    next_code: str | None
    ballot: Ballot | None
    request: WhistleRequest | None = None
    declined: WhistleRequest | None = None
    phones: Phones = field(default_factory=dict)
    dispute: Dispute | None = None
    group: str | None = None  # the code of the group that the table belongs to
    onward: str | None = None  # the group's next table, if "Play again" did not link it
    back_at: int | None = None  # the table time at which the server last came back
    deleted: bool = False
    _drawn: dict[Hashable, Any] = field(default_factory=dict, init=False, repr=False)

    def once(self, what: Hashable, draw: Callable[[], T]) -> T:
        """Keeps what is drawn from this snapshot, for its other followers to reuse."""
        if what not in self._drawn:
            self._drawn[what] = draw()
        drawn: T = self._drawn[what]
        return drawn

    @property
    def game(self) -> Game[Any]:
        return self.position.setup.game

    @property
    def leads_to(self) -> str | None:
        """The table to which this one's screens move on."""
        return self.next_code or self.onward

    @property
    def brief(self) -> Brief:
        """What the game's board shows."""
        return self.once("brief", lambda: self.game.board(self.position.state))

    @property
    def surroundings(self) -> str:
        """All that a board shows of the table beside its position, as one short word."""
        # A ballot's repr leaves its votes out.
        parts = (self.leads_to, self.group, self.ballot, self.request, self.declined, self.back_at)
        parts_of_seats = (self.with_phones, self.dispute)
        return f"{zlib.crc32(repr((parts, parts_of_seats)).encode()):x}"

    @property
    def interrupted(self) -> bool:
        """Whether the server was down or asleep during the time of the card on turn."""
        clock = self.position.state.clock
        return clock is not None and self.back_at is not None and clock.ran_at(self.back_at)

    @property
    def seat(self) -> Whole:
        """Reads one of this table's seats."""
        return Whole(0, len(self.position.state.names) - 1)

    @property
    def vote_fields(self) -> dict[str, Reader[object]]:
        return {"voter": self.seat, "choice": Nullable(self.seat)}

    @property
    def with_phones(self) -> list[int]:
        """The seats that a phone has taken."""
        persons = self.position.state.persons
        return [seat for seat, person in enumerate(persons) if person in self.phones]

    def seat_of(self, key_hash: str | None) -> int | None:
        persons = self.position.state.persons
        return next((n for n in self.with_phones if self.phones[persons[n]] == key_hash), None)

    def may_tap(self, role: str) -> bool:
        return role == "holder" or self.position.state.everyone_taps

    def role(self, key_hash: str | None) -> str:
        if key_hash == self.key_hash:
            return "holder"
        if self.request and key_hash == self.request.key_hash:
            return "asker"
        return "declined" if self.declined and key_hash == self.declined.key_hash else "follower"
