"""A group's next evening: at a table, or entered afterwards from paper."""

from typing import Any

from flask import Blueprint, abort, redirect, request
from werkzeug import Response

from companion.core.game import Game
from companion.core.record import parse_record
from companion.core.refusals import Malformed, Missing
from companion.core.text import _
from companion.drawing import addresses
from companion.games import GAMES
from companion.groups import offer, paper
from companion.tables import keys
from companion.tables.group_store import Group
from companion.web import access, creation, group_access, recent, setup_page
from companion.web.context import (
    done,
    find_game,
    request_language,
    sent,
    sent_form,
    site,
    typed_form,
    wants_json,
)

routes = Blueprint("tonight", __name__)


@routes.get("/g/<code>/tonight")
def by_key(code: str) -> Response:
    group = group_access.find_group(code)
    if not group_access.shown_key(group):
        return _try_a_whistle(group)
    return group_access.renew_key(setup_page.suggest(_game(group), group), group)


@routes.get("/t/<code>/tonight")
def by_whistle(code: str) -> Response:
    table = access.find_table(code)
    group = site().groups.of(table) or abort(404)
    if table.snapshot.role(access.key_hash()) != "holder" or table.snapshot.next_code:
        return _try_a_whistle(group, after=table.code)
    return setup_page.suggest(_game(group), group, table)


@routes.get("/g/<code>/paper")
def paper_form(code: str) -> Response:
    group, game = group_access.held_group(code), request.args.get("game", paper.PAPER_GAMES[0].id)
    table = _table_to_edit()
    typed = _night(group, table) if table else {"game": game, "date": creation.phones_date()[:10]}
    return _paper_page(group, table, typed, {})


@routes.post("/g/<code>/paper")
def enter_paper(code: str) -> Response:
    group, table = group_access.held_group(code), _table_to_edit()
    given = typed_form() if sent_form() else sent({})
    for own_field in ("once", creation.ANYWAY):
        given.pop(own_field, None)
    try:
        record = paper.record(given, site().groups.season(group), site().tables.time.now())
        if not table:
            key, season = creation.new_key(given), addresses.group(group.code)
            return creation.open_table(record, key, group, then=season, ask=creation.may_ask())
        _night(group, table)
        site().groups.rewrite(group, table, record, creation.may_ask())
        return done({"code": table}, then=addresses.table(table, "story"))
    except Malformed as refusal:
        if wants_json():
            raise
        return _paper_page(group, table, given, {refusal.field: refusal.problem})


def _table_to_edit() -> str | None:
    return request.args.get("table", type=keys.clean_code)


def _night(group: Group, code: str) -> dict[str, object]:
    """What the paper form took for this table."""
    site().groups.check_member(group, code)
    if typed := paper.as_typed(parse_record(site().tables.record_text(code).encode(), GAMES)):
        return typed
    raise Missing(_("This evening is being scored here, not on paper."))


def _game(group: Group) -> Game[Any]:
    if "game" in request.args:
        return find_game(request.args["game"])
    played = [evening.table.game for evening in site().groups.season(group).evenings]
    return GAMES[played[-1] if played else next(iter(GAMES))]


def _try_a_whistle(group: Group, after: str | None = None) -> Response:
    """A table's key is sent only to that table, so this device's tables are asked in turn."""
    codes = [listing.code for listing in recent.tables() if listing.group == group.code]
    untried = codes[codes.index(after) + 1 :] if after in codes else codes
    if not untried:
        raise group_access.key_needed()
    return redirect(addresses.table(untried[0], "tonight", game=request.args.get("game")), 303)


def _paper_page(
    group: Group, table: str | None, typed: dict[str, Any], errors: dict[str, object]
) -> Response:
    game = next(
        (each for each in paper.PAPER_GAMES if each.id == typed.get("game")), None
    ) or abort(404)
    return creation.form_page(
        "groups/paper.html",
        400 if errors else 200,
        group=group,
        game=game,
        regulars=offer.regulars(game, site().groups.season(group), request_language().code),
        table=table,
        typed=typed,
        errors=errors,
    )
