"""The home page, the way in by code, the rules, and the choice of language."""

import re
from typing import Any

from flask import Blueprint, abort, redirect, request
from werkzeug import Response

from companion import keys, language
from companion.core.fields import one_of, read_field
from companion.core.game import Game
from companion.core.refusals import Missing
from companion.games import GAMES
from companion.web import access
from companion.web.context import as_json, page, sent, site, wants_json

routes = Blueprint("home", __name__)
RECENT_TABLES = 6


@routes.get("/")
def home() -> Response:
    if wants_json():
        return as_json({"games": list(GAMES)})
    return home_page()


@routes.get("/join")
def join() -> Response:
    typed = request.args.get("code", "")
    try:
        return redirect(f"/t/{access.find_table(typed).code}", 303)
    except Missing as refusal:
        if wants_json():
            raise
        return home_page(404, {"code": refusal.problem}, typed)


@routes.get("/rules/<game_id>", defaults={"name": "rules"})
@routes.get("/rules/<game_id>/<name>")
def rules(game_id: str, name: str) -> Response:
    """With ?table=CODE, a page goes by that table's house rules."""
    game = find_game(game_id)
    if name == "setup" or name not in game.pages:
        abort(404)
    snapshot = (
        access.find_table(request.args["table"]).snapshot if "table" in request.args else None
    )
    if snapshot and snapshot.game is not game:
        abort(404)
    view = game.pages[name](snapshot and snapshot.position.state)
    return page(f"{game.id}/{name}.html", game=game, view=view, code=snapshot and snapshot.code)


@routes.post("/language")
def choose_language() -> Response:
    chosen = read_field(sent(), "language", one_of(*language.NAMES))
    came_from = (request.referrer or "").partition("://")[2].removeprefix(request.host)
    is_page = re.fullmatch(r"/(t|new|rules|host)(/[\w/?=&-]*)?", came_from, re.ASCII)
    response = redirect(came_from if is_page else "/", 303)
    access.set_cookie(response, "language", chosen)
    return response


def home_page(status: int = 200, errors: object = None, typed_code: str = "") -> Response:
    recent = [] if site().limits.wrong_codes.spent(access.client()) else _recent_codes()
    listings = site().tables.listings(recent)
    for gone in set(recent) - {listing.code for listing in listings}:
        site().limits.wrong_codes.count(access.client(), gone[:20])
    return form_page(
        "home.html", status, recent=listings, errors=errors or {}, typed_code=typed_code
    )


def form_page(template: str, status: int, /, **values: object) -> Response:
    """A page whose forms open a table once, however often they are sent."""
    response = page(template, status, once=keys.new_key(), **values)
    if "browser" not in request.cookies:
        access.set_cookie(response, "browser", keys.new_key())
    return response


def remember(response: Response, code: str) -> None:
    codes = [code, *(other for other in _recent_codes() if other != code)]
    access.set_cookie(response, "recent", "-".join(codes[:RECENT_TABLES]))


def find_game(game_id: str) -> Game[Any]:
    return GAMES.get(game_id) or abort(404)


def _recent_codes() -> list[str]:
    return [code for code in request.cookies.get("recent", "").split("-")[:RECENT_TABLES] if code]
