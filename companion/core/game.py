"""What a game gives to the rest of the app."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from importlib.resources.abc import Traversable
from typing import Any, Generic

from companion.core.fields import Reader
from companion.core.rulebook import Rulebook
from companion.core.sheet import Sheet
from companion.core.state import Move, S
from companion.core.text import Text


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
    moves: Callable[[int], Mapping[str, Move[S]]]  # by type, for so many seats
    next_options: Callable[[S], dict[str, object]]  # what "Play again" suggests

    # What is shown. Each view goes to the template of the same name.
    summary: Callable[[S], dict[str, object]]
    sheet: Callable[[S], Sheet]
    board: Callable[[S], object]
    story: Callable[[S], object]
    panels: Mapping[str, Callable[[S, Mapping[str, object]], object]]
    pages: Mapping[str, Callable[[S | None], object]]  # "setup", "rules" and any more
