"""The record: a table's set-up and its actions, as they are sent, stored and exported."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from companion.core.dates import date_at, read_date
from companion.core.documents import read_json
from companion.core.fields import (
    Omittable,
    Reader,
    Stamped,
    Whole,
    exact_text,
    mapping,
    one_of,
    quoted,
    read_at,
    read_field,
    read_fields,
    switch,
)
from companion.core.game import Game
from companion.core.moves import read_target
from companion.core.names import read_names
from companion.core.refusals import Malformed, Refusal, TooLarge
from companion.core.state import Action, Move, State
from companion.core.text import _

FORMAT = 1
MAX_ACTIONS = 50_000
MAX_RECORD_BYTES = 16 << 20
MAX_TIME = 10**15  # Exact in JavaScript.
UNDO = "undo"

Games = Mapping[str, Game[Any]]
_read_id = exact_text(100)
_read_time = Whole(0, MAX_TIME)
_IN_ANY_ACTION = ("id", "t", "type", "away", "timed")
_UNDO_FIELDS = {"target": Omittable(read_target)}


@dataclass(frozen=True)
class Setup:
    game: Game[Any]
    players: tuple[str, ...]
    options: Mapping[str, Any]
    date: str | None = None  # never None at a live table
    practice: bool = False

    @property
    def moves(self) -> Mapping[str, Move[Any]]:
        return self.game.moves

    def dated(self, ms: int) -> "Setup":
        """With this moment as its date, unless it has one."""
        return self if self.date else replace(self, date=date_at(ms))

    def start(self) -> State:
        state: State = self.game.start(self.players, self.options)
        return state

    def read_action(self, value: object) -> Action:
        given = mapping(value)
        action_id = read_field(given, "id", _read_id)
        kind = read_field(given, "type", self._read_type)
        rest = {name: given[name] for name in given if name not in _IN_ANY_ACTION}
        fields = read_fields(rest, self.fields_of(kind))
        away = read_field(given, "away", _read_time) if "away" in given else None
        timed = read_field(given, "timed", switch) if "timed" in given else None
        return Action(action_id, read_field(given, "t", _read_time), kind, fields, away, timed)

    def stamped(self, action: Action) -> Action:
        readers = self.fields_of(action.type)
        stamps = {name: True for name in readers if isinstance(readers[name], Stamped)}
        return replace(action, fields={**stamps, **action.fields}) if stamps else action

    def fields_of(self, kind: object) -> Mapping[str, Reader[object]]:
        kind = read_at("type", self._read_type, kind)
        return _UNDO_FIELDS if kind == UNDO else self.moves[kind].fields

    def as_json(self) -> dict[str, object]:
        return {
            "format": FORMAT,
            "game": self.game.id,
            "players": self.players,
            "options": self.options,
            **({"date": self.date} if self.date else {}),
            **({"practice": True} if self.practice else {}),
        }

    @cached_property
    def _read_type(self) -> Reader[str]:
        return one_of(*self.moves, UNDO)


@dataclass(frozen=True)
class Record:
    setup: Setup
    actions: tuple[Action, ...] = ()


def read_setup(value: object, games: Games) -> Setup:
    given: dict[str, Any] = mapping(value)
    game = games[read_field(given, "game", one_of(*games))]

    def read_options(options: object) -> dict[str, Any]:
        """The players have been read by now."""
        return read_fields(options, game.options_for(len(given["players"])))

    fields = read_fields(
        value,
        {
            "game": lambda _id: game,
            "players": lambda names: read_names(names, game.seats),
            "options": Omittable(read_options),
            "date": Omittable(read_date),
            "practice": Omittable(switch),
        },
    )
    return Setup(**{"options": {}, **fields})


def parse_record(data: bytes, games: Games) -> Record:
    given = mapping(read_json(data))
    version = read_field(given, "format", Whole(1, 999))
    if version > FORMAT:
        raise Malformed(
            _("This record has format %(format)s. Update Companion to open it.", format=version)
        )
    entries = read_field(given, "actions", _read_entries)
    del given["format"], given["actions"]
    setup = read_setup(given, games)
    actions = []
    for number, entry in enumerate(entries, 1):
        with blaming(entry.get("id", number) if isinstance(entry, dict) else number):
            actions.append(setup.read_action(entry))
    return Record(setup, tuple(actions))


@contextmanager
def blaming(action_id: object) -> Iterator[None]:
    """Makes a refusal name the action of a record that caused it."""
    try:
        yield
    except Refusal as refusal:
        text = _("Action %(id)s: %(reason)s", id=quoted(action_id), reason=refusal.text)
        raise Malformed(text) from None


def table_is_full() -> TooLarge:
    return TooLarge(_("A table holds at most %(most)s actions.", most=MAX_ACTIONS))


def _read_entries(value: object) -> list[object]:
    if not isinstance(value, list):
        raise Malformed(_("Expected a list, not %(value)s.", value=quoted(value)))
    if len(value) > MAX_ACTIONS:
        raise table_is_full()
    return value
