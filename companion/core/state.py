"""What every game's state has, and what a move makes of it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Generic, TypeVar

from companion.core.ballot import Ballot
from companion.core.clock import Clock, Hands
from companion.core.fields import ListOf, Reader, Whole, read_at
from companion.core.ledger import Ledger, Progress
from companion.core.text import Text


@dataclass(frozen=True)
class Credit:
    """What one person takes from a table into their season."""

    name: str
    played: int  # rounds that had a result: evenings or games, as the game counts them
    losses: Fraction
    feats: Mapping[str, float]  # "best_referee", "penalties", "duels_won"
    contended: bool = True  # held cards, and was ranked at the end


@dataclass(frozen=True, kw_only=True)
class State(ABC):
    names: tuple[str, ...]
    persons: tuple[str, ...]  # an id for whoever has each seat; it outlasts a new name or place
    finished: bool = False
    clock: Clock | None = None
    ledger: Ledger = field(default_factory=Ledger)

    @property
    @abstractmethod
    def round(self) -> int:
        """The number of the deal or game that new penalties belong to."""

    @abstractmethod
    def losses(self) -> tuple[Fraction, ...]:
        """What each seat has lost at this table so far."""

    @abstractmethod
    def credits(self) -> tuple[Credit, ...]:
        """Empty for as long as the table has no result."""

    @property
    @abstractmethod
    def on_clock(self) -> int | None:
        """The seat whose time is running."""

    @property
    @abstractmethod
    def seated(self) -> tuple[int, ...]:
        """Who is dealt in next, in the order of play."""

    @property
    def departed(self) -> tuple[str, ...]:
        """Who has sat here, and is no longer among the names."""
        return ()

    def seat_of(self, person: str) -> int:
        return self.persons.index(person)

    def name_of(self, person: str) -> str:
        return self.names[self.seat_of(person)]

    @property
    def penalties(self) -> tuple[float, ...]:
        return tuple(self.ledger.penalties.get(person, 0) for person in self.persons)

    @property
    def colours(self) -> tuple[int, ...]:
        """By seat. A person keeps theirs."""
        return tuple(range(len(self.names)))

    @property
    def progress(self) -> Progress:
        return ()

    @property
    def totals(self) -> Sequence[float]:
        """Each seat's points, in a game that has any."""
        return ()

    @property
    def on_paper(self) -> bool:
        """Whether only its result was entered, afterwards."""
        return False

    @property
    def everyone_taps(self) -> bool:
        return False

    def empty_ballot(self) -> Ballot | None:
        """The secret ballot that the game is waiting for, if any."""
        return None

    def admit(self, action: "Action") -> None:
        """Runs before any move. People join, so only the state knows how many seats there are."""
        seats = len(self.names)
        for name, value in action.fields.items():
            if name in ("player", "opponent", "to", "winner") and value is not None:
                read_at(name, Whole(0, seats - 1), value)
            elif name in ("players", "against"):
                read_at(name, ListOf(Whole(0, seats - 1), 0, seats), list(value))
            elif name in ("leftovers", "piles", "totals"):
                read_at(name, ListOf(lambda entry: entry, seats, seats), list(value))


S = TypeVar("S", bound=State)


@dataclass(frozen=True, slots=True)
class Action:
    id: str
    t: int
    type: str
    fields: Mapping[str, Any]
    away: int | None = None  # ms before it in which no card could be tapped, if a pad has said so
    timed: bool | None = None  # whether that pad was showing a stopwatch

    @property
    def from_a_pad(self) -> bool:
        """A pad's taps are timed as it showed them, and a script's by the clock alone."""
        return self.away is not None

    def as_json(self) -> dict[str, object]:
        timing = {"away": self.away, "timed": self.timed}
        given = {name: value for name, value in timing.items() if value is not None}
        return {"id": self.id, "t": self.t, "type": self.type, **self.fields, **given}


@dataclass(frozen=True, slots=True)
class Call:
    text: Text
    has_place: bool = False  # the board shows it anyway, as it does a trick or overtime


Calls = tuple[Call, ...]


@dataclass(frozen=True)
class Outcome(Generic[S]):
    """The new state, a short name for what was done, and what followed from it."""

    state: S
    deed: Text
    calls: Calls = ()


class Move(Generic[S]):
    """One type of action: `play(state, action, **fields)`, and a reader for each field."""

    def __init__(
        self,
        play: Callable[..., Outcome[S]],
        hands: Hands | None = None,
        /,
        **fields: Reader[object],
    ) -> None:
        self.play = play
        self.hands = hands
        self.fields = fields
