"""A table at one moment: all that a page or a follower needs to know."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from companion.core.ballot import Ballot
from companion.core.fields import Nullable, Reader, Whole
from companion.core.game import Brief, Game
from companion.core.log import Position
from companion.tables import keys
from companion.tables.disputes import Dispute
from companion.tables.voices import Voices

T = TypeVar("T")


@dataclass(frozen=True)
class WhistleRequest:
    """Another phone asks to referee. Its key starts to work when the holder agrees."""

    id: str
    seat: int
    key_hash: str
    overtaken: bool = False  # by another phone's request


@dataclass(frozen=True, eq=False)
class Snapshot:
    code: str
    position: Position
    key_hash: str
    next_code: str | None
    voices: Voices
    request: WhistleRequest | None = None
    declined: WhistleRequest | None = None
    group: str | None = None  # the code of the group that the table belongs to
    current: str | None = None  # the code of that group's current table
    gathered: bool = False  # This one is or was that table.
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
        return (self.gathered and self.elsewhere) or self.next_code

    @property
    def elsewhere(self) -> str | None:
        """Where its group is playing, if not here."""
        return None if self.current == self.code else self.current

    @property
    def vacant(self) -> bool:
        return self.key_hash == keys.VACANT

    @property
    def brief(self) -> Brief:
        """What the game's board shows."""
        return self.once("brief", lambda: self.game.board(self.position.state))

    @property
    def ballot(self) -> Ballot | None:
        votes = self.voices.votes
        return votes.ballot if votes and self.position.state.empty_ballot() else None

    @property
    def disputes(self) -> list[Dispute]:
        return self.voices.disputes.shown(self.position) if self.voices.phones else []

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
        return [seat for seat, person in enumerate(persons) if person in self.voices.phones]

    def seat_of(self, key_hash: str | None) -> int | None:
        return self.voices.seat_of(key_hash, self.position.state)

    def own(self, key_hash: str | None) -> tuple[int, int]:
        """A phone's seat, and the seat for which it has voted. Each is -1 if there is none."""
        seat, voter = self.seat_of(key_hash), self.voices.voted_as(key_hash)
        return -1 if seat is None else seat, -1 if voter is None else voter

    def may_tap(self, role: str) -> bool:
        return role == "holder" or self.position.state.everyone_taps

    def role(self, key_hash: str | None) -> str:
        if key_hash == self.key_hash:
            return "holder"
        if self.request and key_hash == self.request.key_hash:
            return "asker"
        return "declined" if self.declined and key_hash == self.declined.key_hash else "follower"
