"""A group's next evening: starting it, and the one address that always leads to it."""

from typing import Any

from flask import Blueprint, abort, redirect, request
from werkzeug import Response

from companion.core.game import Game
from companion.drawing import addresses
from companion.games import GAMES
from companion.tables.group_store import Group
from companion.web import access, downloads, group_access, setup_page
from companion.web.context import base_url, find_game, page, site

routes = Blueprint("tonight", __name__)


@routes.get("/g/<code>/tonight")
def by_key(code: str) -> Response:
    group = group_access.find_group(code)
    if group_access.may_change(group):
        return setup_page.suggest(_game(group), group)
    if current := site().groups.current(group):  # A table's key is sent only to that table.
        return redirect(addresses.table(current, "tonight", game=request.args.get("game")), 303)
    raise group_access.key_needed()


@routes.get("/t/<code>/tonight")
def by_whistle(code: str) -> Response:
    table = access.find_table(code)
    group = site().groups.of(table) or abort(404)
    if table.snapshot.role(access.key_hash()) != "holder" or table.snapshot.next_code:
        raise group_access.key_needed()
    return setup_page.suggest(_game(group), group, table)


@routes.get("/g/<code>/now")
def now(code: str) -> Response:
    group = group_access.find_group(code)
    current = site().groups.current(group)
    return redirect(addresses.table(current) if current else addresses.group(group.code), 303)


@routes.get("/g/<code>/qr.svg")
def qr_code(code: str) -> Response:
    return downloads.qr_response(addresses.group(group_access.find_group(code).code, "now"))


@routes.get("/g/<code>/card")
def card(code: str) -> Response:
    return page("groups/card.html", group=group_access.find_group(code), base_url=base_url())


@routes.post("/g/<code>/card")
def card_printed(code: str) -> Response:
    site().groups.note_card(group_access.held_group(code), base_url())
    return Response(status=204)


def _game(group: Group) -> Game[Any]:
    if "game" in request.args:
        return find_game(request.args["game"])
    played = [evening.table.game for evening in site().groups.season(group).evenings]
    return GAMES[played[-1] if played else next(iter(GAMES))]
