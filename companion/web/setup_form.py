"""Reads the set-up form, and finds all that is wrong with what was typed into it."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from companion.core.fields import (
    Distinct,
    Fields,
    ListOf,
    Nullable,
    Reader,
    Whole,
    mapping,
    minus_points,
    one_of,
    read_at,
    read_field,
)
from companion.core.game import Game
from companion.core.names import check_unused, check_visible, read_new_name
from companion.core.record import Setup, read_setup
from companion.core.refusals import Malformed
from companion.core.text import Text, _
from companion.games import GAMES
from companion.groups import offer
from companion.groups.people import People
from companion.groups.season import Season
from companion.web import forms
from companion.web.context import typed_form

Problems = Iterator[tuple[str, Text]]  # each with the path of its field, such as "players.2"


def typed() -> tuple[Game[Any], dict[str, Any]]:
    form = typed_form()
    form.pop("once", None)
    read_field(form, "players", ListOf(str, 0, 100))
    read_at("options", mapping, form.get("options", {}))
    return GAMES[read_field(form, "game", one_of(*GAMES))], form


def read(game: Game[Any], form: Mapping[str, Any], season: Season) -> Setup | dict[str, Text]:
    """The set-up, or else all that is wrong with it, by field."""
    seated = _seated(game, form["players"])
    options = forms.plain(form.get("options", {}), game.options)
    owed, of_points = _minus_points(game, form, season)
    of_options = _problems("options", Fields(game.options), options)
    if problems := dict([*_name_problems(game, seated, season.people), *of_options]) | of_points:
        return problems
    if game.opener_option and (opener := options.get(game.opener_option)):
        # Whoever begins is chosen by their field. If that is empty, the next person begins.
        options[game.opener_option] = bisect_left(list(seated), opener) % len(seated)
    rest = {name: form[name] for name in form if name != "minus"}
    try:
        setup = read_setup({**rest, "players": list(seated.values()), "options": options}, GAMES)
    except Malformed as refusal:  # Some options do not go with this number of players.
        return {refusal.field: refusal.problem}
    starts = carried(game, owed, setup.players, season.people) if owed else {}
    return replace(setup, options={**setup.options, **starts})


def carried(
    game: Game[Any], owed: Mapping[str, float], players: Sequence[str], people: People
) -> dict[str, list[float]]:
    """The option that starts each seat on its player's minus points, if the game has one."""
    by_key = {people.person(name): points for name, points in owed.items()}
    by_seat = [by_key.get(people.person(name), 0) for name in players]
    return {game.carry_option: by_seat} if game.carry_option and len(by_seat) in game.seats else {}


def read_new_setup(value: object) -> Setup:
    """Stricter than a record's, which may have blank or look-alike names from before."""
    setup = read_setup(value, GAMES)
    for seat, name in enumerate(setup.players):
        check_visible(name, f"players.{seat}")
    People({}, []).check_apart(setup.players)
    return setup


def minus_rows(form: Mapping[str, Any]) -> list[tuple[str, str]]:
    """Minus points are typed beside a name, so no change of seats can part the two."""
    match form.get("minus"):
        case {"names": list(names), "points": list(points)}:
            return list(zip(names, points, strict=False))
    return []


def _minus_points(
    game: Game[Any], form: Mapping[str, Any], season: Season
) -> tuple[dict[str, float], dict[str, Text]]:
    """By name, and what is wrong by field. Points that were offered may wait for their owner."""

    def person(name: str) -> str:
        return season.people.person(" ".join(name.split()))

    known = set(map(person, [*form.get("players", ()), *offer.tonight(game, season).minus_points]))
    owed: dict[str, float] = {}
    problems: dict[str, Text] = {}
    for row, (name, points) in enumerate(minus_rows(form)):
        if forms.is_blank(points):
            continue
        if forms.is_blank(name) or person(name) not in known:
            problems[f"minus.names.{row}"] = _("Type the name of somebody at this table.")
        try:
            plain = forms.plain({"points": points}, {"points": minus_points})["points"]
            owed[person(name)] = minus_points(plain)
        except Malformed as refusal:
            problems[f"minus.points.{row}"] = refusal.problem
    return owed, problems


def _seated(game: Game[Any], players: list[str]) -> dict[int, str]:
    """The names by their field. An empty field counts only if the game needs its seat filled."""
    empty = [field for field, name in enumerate(players) if forms.is_blank(name)]
    missing = max(0, game.seats[0] - (len(players) - len(empty)))
    spare = set(empty[missing:])
    return {field: name for field, name in enumerate(players) if field not in spare}


def _name_problems(game: Game[Any], seated: Mapping[int, str], people: People) -> Problems:
    names: list[str] = []
    for field, name in list(seated.items())[: game.seats[-1]]:
        try:
            names.append(read_new_name(name))
            check_unused(names[-1], names[:-1], "")
            people.check_free(names[-1], names[:-1], "")
        except Malformed as refusal:
            empty = _("This seat is empty. It takes %(seats)s to play.", seats=game.seats[0])
            yield f"players.{field}", empty if forms.is_blank(name) else refusal.problem


def _problems(path: str, reader: Reader[object], value: object) -> Problems:
    parts: list[tuple[object, Reader[object], object]] = []
    match reader, value:
        case Nullable(), None:
            return
        case Nullable(inner), _:
            yield from _problems(path, inner, value)
            return
        case Fields(readers), dict(given):
            parts = [(name, readers[name], given[name]) for name in given if name in readers]
        case ListOf(item, _, most) | Distinct(ListOf(item, _, most)), list(entries):
            parts = [(index, item, entry) for index, entry in enumerate(entries[:most])]
    within = [
        found for key, each, part in parts for found in _problems(f"{path}.{key}", each, part)
    ]
    yield from within or _own_problem(path, reader, value)


def _own_problem(path: str, reader: Reader[object], value: object) -> Problems:
    try:
        reader(value)
    except Malformed as refusal:
        if isinstance(reader, Whole):
            bounds = {"low": reader.low, "high": reader.high}
            yield path, _("Type a whole number from %(low)s to %(high)s.", **bounds)
        else:
            yield path, refusal.problem
