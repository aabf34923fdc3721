"""Opening a table: from names, from a record, for practice, or to play again."""

from dataclasses import replace

from flask import Blueprint, request
from werkzeug import Response

from companion.core.record import Record, Setup, parse_record
from companion.core.sheet import refuse_other_downloads
from companion.games import GAMES
from companion.tables import keys
from companion.tables.group_store import Group
from companion.tables.table import Table
from companion.web import (
    access,
    creation,
    group_access,
    home_page,
    password,
    setup_form,
    setup_page,
)
from companion.web.answers import to_table
from companion.web.caller import caller
from companion.web.context import find_game, sent, site

routes = Blueprint("new_table", __name__)


@routes.get("/new/<game_id>")
def new(game_id: str) -> Response:
    password.require()
    return setup_page.suggest(find_game(game_id))


@routes.get("/t/<code>/again")
def again(code: str) -> Response:
    table = access.held_table(code)
    if table.snapshot.next_code:
        return creation.hand_on_key(to_table(table.snapshot.next_code), table)
    game = find_game(request.args.get("game", table.snapshot.game.id))
    return setup_page.play_again(game, table)


@routes.post("/tables")
def create() -> Response:
    return _create(_chosen_group())


@routes.post("/t/<code>/again")
def create_next(code: str) -> Response:
    follows = access.held_table(code)
    return _create(site().groups.of(follows), follows)


@routes.post("/g/<code>/tonight")
def create_for_group(code: str) -> Response:
    return _create(group_access.held_group(code))


@routes.post("/tables/import")
def import_record() -> Response:
    group = _chosen_group()

    def open_it(data: bytes) -> Response:
        refuse_other_downloads(data)
        record = parse_record(data, GAMES)
        key, paused = creation.new_key(keys.digest(data)), request.values.get("paused") == "true"
        return creation.open_table(record, key, group, paused=paused)

    return home_page.take_file("record", open_it)


@routes.post("/practice/<game_id>")
def practice(game_id: str) -> Response:
    password.require()
    record = parse_record(find_game(game_id).practice.read_bytes(), GAMES)
    setup = replace(record.setup, practice=True)
    return creation.open_table(creation.dated(Record(setup, record.actions)), _key_for(setup))


def _chosen_group() -> Group | None:
    """A group's key stands in for the server's password."""
    if "group" in request.args:
        return group_access.held_group(request.args["group"])
    password.require()
    return None


def _create(group: Group | None, follows: Table | None = None) -> Response:
    gathers = request.args.get("beside") != "true"
    if not caller().sent_form:
        setup = setup_form.read_new_setup(sent({}))
    else:
        season = setup_page.season_of(group, follows)
        game, form = setup_form.typed()
        read = setup_form.read(game, form, season)
        if not isinstance(read, Setup):
            return setup_page.as_typed(game, group, follows, season, form, read)
        setup = read
        if group and gathers and not follows and creation.may_ask() and _breaks_up(group, setup):
            return setup_page.as_typed(game, group, follows, season, form, {}, 409)
    key = creation.next_key(setup.as_json()) if follows else _key_for(setup)
    return creation.open_table(creation.dated(Record(setup)), key, group, follows, gathers=gathers)


def _breaks_up(group: Group, setup: Setup) -> bool:
    """Whether this would take people away from their play. A form that is sent again does not."""
    again = site().tables.store.opened_with(keys.digest(_key_for(setup)))
    return bool(site().groups.playing(group)) and not again


def _key_for(setup: Setup) -> str:
    return creation.new_key(setup.as_json())
