"""The set-up page: blank, filled in from earlier tables, or as it was typed and refused."""

from collections.abc import Mapping, Sequence
from typing import Any

from werkzeug import Response

from companion.core.game import Game
from companion.core.refusals import Malformed
from companion.core.text import Text
from companion.drawing import addresses
from companion.groups import offer
from companion.groups.people import alphabetical
from companion.groups.registry import EVENING_MS
from companion.groups.season import Season
from companion.tables.group_store import Group
from companion.tables.registry import Listing
from companion.tables.table import Table
from companion.web import creation, recent, setup_form
from companion.web.caller import caller
from companion.web.context import as_json, request_language, site


def season_of(group: Group | None, follows: Table | None) -> Season:
    """The evenings that a new table goes on from."""
    if follows:
        return site().groups.season_around(follows)
    return site().groups.season(group) if group else Season({}, {})


def suggest(game: Game[Any], group: Group | None = None, follows: Table | None = None) -> Response:
    """With empty seats. `follows` is the table whose whistle stands in for the group's key."""
    return _offer(game, group, follows, [], {})


def play_again(game: Game[Any], table: Table) -> Response:
    """The same people in the same seats, so the game may say whose turn it is to begin."""
    state, opener = table.snapshot.position.state, game.opener_option
    begins = (
        {opener: game.next_options(state)[opener]} if opener and game is table.snapshot.game else {}
    )
    seated = [state.names[seat] for seat in state.seated]
    return _offer(game, site().groups.of(table), table, seated, begins)


def as_typed(
    game: Game[Any],
    group: Group | None,
    follows: Table | None,
    season: Season,
    form: Mapping[str, Any],
    errors: dict[str, Text],
    status: int = 400,
) -> Response:
    if caller().wants_json:
        raise next(Malformed(problem, field) for field, problem in errors.items())
    players, options, minus = form["players"], form.get("options", {}), setup_form.minus_rows(form)
    return _page(game, group, follows, season, players, options, minus, errors, status)


def _offer(
    game: Game[Any],
    group: Group | None,
    follows: Table | None,
    seated: Sequence[str],
    options: Mapping[str, object],
) -> Response:
    season = season_of(group, follows)
    offered = offer.tonight(game, season)
    players = list(season.people.at_table(seated).values()) if group else seated
    options = {**offered.house_rules, **options}
    if caller().wants_json:
        sized = game.by_number(len(players)) if len(players) in game.seats else {}
        options = {**game.defaults, **sized, **options}
        carried = setup_form.carried(game, offered.minus_points, players, season.people)
        return as_json({"game": game.id, "players": players, "options": options | carried})
    say, owed = request_language().say, offered.minus_points
    minus = [(name, say(owed[name])) for name in alphabetical(owed, request_language().code)]
    return _page(game, group, follows, season, players, options, minus, {})


def _page(
    game: Game[Any],
    group: Group | None,
    follows: Table | None,
    season: Season,
    players: Sequence[str],
    options: Mapping[str, object],
    minus: list[tuple[str, str]],
    errors: dict[str, Text],
    status: int = 200,
) -> Response:
    playing = group and site().groups.playing(group)
    asks = playing and (not follows or follows.code == playing)
    action = addresses.group(group.code, "tonight") if group else "/tables"
    return creation.form_page(
        f"{game.id}/setup.html",
        status,
        game=game,
        view=game.pages["setup"](None),
        action=addresses.table(follows.code, "again") if follows else action,
        follows=follows and follows.code,
        screen=creation.as_a_screen(),
        playing=asks and site().tables.listings([str(playing)])[0],
        asked=status == 409,
        way_back=None if follows or errors else _tonights_table(),
        regulars=group and offer.regulars(game, season, request_language().code),
        spellings=season.people.other_spellings(),
        players=players,
        values={**game.defaults, **dict.fromkeys(game.by_number(0), ""), **options},
        minus=minus,
        errors=errors,
    )


def _tonights_table() -> Listing | None:
    """The phone's Back button leads from a table to this form, even in the middle of a deal."""
    since = site().tables.time.wall() - EVENING_MS
    going = (
        each for each in recent.tables() if each.setup and not (each.finished or each.practice)
    )
    return next((each for each in going if each.opened > since), None)
