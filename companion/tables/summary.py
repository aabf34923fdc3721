"""What lists, tallies and seasons need of a table. It is stored, so that they replay nothing."""

import json
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from companion.core.log import Position
from companion.core.names import identity
from companion.core.record import Setup
from companion.core.state import Credit, State
from companion.tables import keys

_SHAPE = 4  # Raise it when a summary would come out differently, and all are made again.
ByGame = Counter[Any]  # one person's losses, by the game's id


@dataclass(frozen=True, slots=True)
class Summary:
    game: str
    date: str
    practice: bool
    finished: bool
    on_paper: bool
    entered: list[str]  # the names at set-up
    players: list[str]  # by seat, now
    persons: list[str]  # their ids
    totals: list[float]  # their points, once the table is finished
    seated: list[str]  # those of them who play, in their order
    losses: dict[str, Fraction]  # by name; unlike the credits, also before there is a result
    credits: list[Credit]
    next_options: Mapping[str, Any]

    @property
    def day(self) -> str:
        """As the date is written, which is in the zone of the phone that opened the table."""
        return self.date[:10]


def written(setup: Setup, state: State) -> str:
    credits = [[*vars(each).values()] for each in state.credits()]
    about = (setup.game.id, setup.date, setup.practice, state.finished, state.on_paper)
    totals = state.totals if state.finished else ()
    seated = [state.names[seat] for seat in state.seated]
    people = (setup.players, state.names, state.persons, totals, seated)
    losses = dict.fromkeys(state.departed, Fraction()) | dict(
        zip(state.names, state.losses(), strict=True)
    )
    results = (losses, credits, setup.game.next_options(state))
    return json.dumps((_SHAPE, *about, *people, *results), default=str, separators=(",", ":"))


def read(text: str | None) -> Summary | None:
    """None if it has to be made again."""
    try:
        shape, *plain, lost, rows, options = json.loads(text or "")
        credits = [Credit(name, played, Fraction(n), *rest) for name, played, n, *rest in rows]
        losses = {name: Fraction(n) for name, n in lost.items()}
        losses |= {credit.name: credit.losses for credit in credits}
        fields: list[Any] = [*plain, losses, credits, options]
        return Summary(*fields) if shape == _SHAPE else None
    except (ValueError, TypeError, AttributeError):
        return None


def edition(position: Position) -> str:
    """Changes with every tap, and when a record is rewritten."""
    latest = position.latest and position.latest.action.as_json()
    return keys.digest(json.dumps((position.setup.as_json(), position.seq, latest)))[:12]


def tally(oldest_first: Iterable[Summary]) -> dict[str, ByGame]:
    """Losses by name. Somebody who is renamed at a table takes their earlier losses along."""
    tables = list(oldest_first)
    key = identity(table.losses for table in tables)
    people: dict[str, tuple[str, ByGame]] = {}
    for table in tables:
        entered, present = set(map(key, table.entered)), set(map(key, table.losses))
        renamed = {
            key(new): key(old)
            for old, new in zip(table.entered, table.players, strict=False)
            if key(old) not in present and key(new) not in entered
        }
        for name, losses in table.losses.items():
            spellings = {key(name), renamed.get(key(name), "")}
            earlier = [people.pop(each)[1] for each in spellings if each in people]
            people[key(name)] = (name, sum(earlier, Counter({table.game: losses})))
    return dict(people.values())
