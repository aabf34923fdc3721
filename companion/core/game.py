"""What a game gives to the rest of the app."""

from collections.abc import Callable, Mapping
from dataclasses import Field, dataclass
from importlib.resources.abc import Traversable
from typing import Any, ClassVar, Generic, Protocol

from companion.core.fields import ListOf, Omittable, Reader, Whole, minus_points
from companion.core.rulebook import Rulebook
from companion.core.sheet import Sheet
from companion.core.state import Move, S
from companion.core.text import Text, _


class View(Protocol):
    """What a template is given to show: a dataclass, whose fields say what there is."""

    __dataclass_fields__: ClassVar[dict[str, Field[Any]]]


@dataclass(frozen=True)
class Brief:
    """What a game gives for its board."""

    # For its template. While this stays equal, phones are sent only the contract.
    skeleton: View
    # For its scripts, which show them and play on from them. Among them are `round`, `turn`
    # (State.on_clock), `limits` (while there is a clock), and `timed` (whether cards are timed).
    facts: View
    words: Mapping[str, Text]  # sentences whose gaps the scripts fill
    headlines: tuple[Text, ...] = ()  # of the skeleton, to be called out when they are new


@dataclass(frozen=True)
class Feat:
    """Something other than losses that a season adds up."""

    record: Text  # over the names of those who have most
    column: Text  # in the spreadsheet


PENALTIES = Feat(_("Most penalties and overtime"), _("Penalties and overtime"))


@dataclass(frozen=True)
class Appeal:
    """A decision of the referee's, and the seats that together can overturn it."""

    target: str
    decision: Text
    voters: list[int]


@dataclass(frozen=True)
class Roster:
    """What the Players sheet shows in any game."""

    order: tuple[int, ...]  # every seat, in the order of play
    present: tuple[int, ...]
    notes: Mapping[int, Text]
    may_change: bool
    no_room: Text | None  # why nobody can join
    options: View
    limits: Text  # on time


class Panel(Generic[S]):
    """One sheet: `view(state, **query)`, and a reader for each part of its query.

    Without a view, its template is given the state.
    """

    def __init__(
        self, view: Callable[..., object] = lambda state: state, /, **query: Reader[object]
    ) -> None:
        self.view = view
        self.query = query


@dataclass(frozen=True, eq=False)
class Game(Generic[S]):
    id: str  # in records and addresses, and the name of its folder of templates
    title: str
    pitch: Text
    seats: range
    rulebook: Rulebook
    practice: Traversable  # a record of a table in play

    # The rules.
    options: Mapping[str, Reader[object]]
    defaults: Mapping[str, object]
    start: Callable[[tuple[str, ...], Mapping[str, Any]], S]
    moves: Mapping[str, Move[S]]  # by type
    next_options: Callable[[S], dict[str, object]]  # what "Play again" suggests

    # What is shown. Each view goes to the template of the same name.
    summary: Callable[[S], dict[str, object]]
    sheet: Callable[[S], Sheet]
    board: Callable[[S], Brief]
    story: Callable[[S], View | None]
    panels: Mapping[str, Panel[S]]
    pages: Mapping[str, Callable[[S | None], View]]  # "setup", "rules" and any more

    # What a group needs to know.
    feats: Mapping[str, Feat]  # by their keys in a Credit
    carry_option: str | None = None  # the option with the minus points that each seat starts on
    opener_option: str | None = None  # the option that names a seat to begin with

    # The defaults that follow from the number of seats.
    by_number: Callable[[int], Mapping[str, object]] = lambda _seats: {}
    takes: Text | None = None  # how long it takes to play

    # What players may object to from their own phones: the decision that an action made, if any.
    contestable: Callable[[S, str], Appeal | None] = lambda _state, _target: None

    def options_for(self, seats: int) -> Mapping[str, Reader[object]]:
        """The options, with those that go by seat held to this number of seats."""
        by_seat = {
            self.carry_option: Omittable(ListOf(minus_points, seats, seats)),
            self.opener_option: Omittable(Whole(0, seats - 1)),
        }
        return {name: by_seat.get(name, reader) for name, reader in self.options.items()}
