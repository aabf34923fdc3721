"""What the next table starts from: the last house rules of its game, and each person's points."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from companion.core.game import Game
from companion.groups.people import alphabetical
from companion.groups.season import Season, counted

_RECENT_TABLES = 12


@dataclass(frozen=True)
class Offer:
    house_rules: dict[str, Any]  # none of which names a seat, since people sit anew
    minus_points: dict[str, float]  # by person


@dataclass(frozen=True)
class Regulars:
    recent: list[str]
    others: list[str]
    last_time: list[str]  # in their seats


def tonight(game: Game[Any], season: Season) -> Offer:
    """A group goes on from finished evenings, and until it has one, from its latest house rules.

    Outside a group, "Play again" is also how a table starts over, so every table counts.
    """
    played = [each for each in season.evenings if each.table.game == game.id]
    counting = counted(played, game.id) if season.in_group else played
    owed = {}
    if game.carry_option:
        for table in (each.table for each in counting):
            points = dict(zip(table.players, table.next_options[game.carry_option], strict=True))
            for name, person in season.people.at_table(table.losses).items():
                if person in season.people.names:
                    owed[person] = points.get(name, 0)
    options = (counting or played)[-1].table.next_options if played else {}
    return Offer(
        house_rules(game, options),
        {person: points for person, points in owed.items() if points},
    )


def for_a_latecomer(game: Game[Any], season: Season, name: object) -> dict[str, float]:
    """The field of `join` that brings a regular's minus points."""
    owed = tonight(game, season).minus_points.get(season.people.called(" ".join(str(name).split())))
    return {"carried": owed} if owed else {}


def house_rules(game: Game[Any], options: Mapping[str, Any]) -> dict[str, Any]:
    by_seat = game.carry_option, game.opener_option
    return {name: value for name, value in options.items() if name not in by_seat}


def regulars(game: Game[Any], season: Season, language: str) -> Regulars:
    seen = {name for each in season.evenings[-_RECENT_TABLES:] for name in each.players}
    finished = [each for each in season.evenings if each.credits]
    last = counted(finished, game.id) or finished
    return Regulars(
        recent=alphabetical(season.people.names & seen, language),
        others=alphabetical(season.people.names - seen, language),
        last_time=[season.people.called(name) for each in last[-1:] for name in each.table.seated],
    )
