"""A group's next evening: starting it, and the one address that always leads to it."""

from typing import Any

from flask import Blueprint, abort, redirect, request
from werkzeug import Response

from companion.core.game import Game
from companion.core.story import Story
from companion.drawing import addresses
from companion.games import GAMES
from companion.tables.group_store import Group
from companion.tables.table import Table
from companion.web import access, downloads, group_access, recent, setup_page
from companion.web.caller import caller
from companion.web.context import base_url, find_game, page, site

routes = Blueprint("tonight", __name__)


@routes.get("/g/<code>/tonight")
def by_key(code: str) -> Response:
    group = group_access.find_group(code)
    if not group_access.may_change(group):
        return _try_a_whistle(group)
    return setup_page.suggest(_game(group), group)


@routes.get("/t/<code>/tonight")
def by_whistle(code: str) -> Response:
    table = access.find_table(code)
    group = site().groups.of(table) or abort(404)
    holds = table.snapshot.role(access.key_hash()) == "holder" and not table.snapshot.next_code
    if not holds or (not caller().wants_json and _in_full_swing(table)):
        return _try_a_whistle(group, after=table.code)
    return setup_page.suggest(_game(group), group, table)


@routes.get("/g/<code>/now")
def now(code: str) -> Response:
    group = group_access.find_group(code)
    latest = site().tables.latest_of(group.code)
    return redirect(addresses.table(latest.code) if latest else addresses.group(group.code), 303)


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


def _in_full_swing(table: Table) -> bool:
    """Then its whistle starts no evening, which would take every phone away from it."""
    position = table.snapshot.position
    story = table.snapshot.game.story(position.state)
    under_way = isinstance(story, Story) and story.under_way and position.seq > 0
    return under_way and site().tables.in_play(table, site().tables.time.now())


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
