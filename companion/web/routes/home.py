"""The home page, the way in by code, the rules, and the choice of language."""

import re

from flask import Blueprint, abort, current_app, redirect, request
from werkzeug import Response

from companion.core.fields import one_of
from companion.core.refusals import Missing
from companion.drawing import addresses, language
from companion.games import GAMES
from companion.web import access, home_page
from companion.web.caller import caller
from companion.web.context import as_json, find_game, page, read_sent

routes = Blueprint("home", __name__)


@routes.get("/")
def home() -> Response:
    if caller().wants_json:
        return as_json({"games": list(GAMES)})
    return home_page.show()


@routes.get("/join")
def join() -> Response:
    """People also paste a whole link, perhaps one with the server's address of last week."""
    typed = request.args.get("code", "")
    if link := re.search(r"/g/\w+(/key/\w+|/now)?", typed, re.ASCII):
        return redirect(link[0], 303)
    code = link[1] if (link := re.search(r"/t/([\w-]+)", typed, re.IGNORECASE)) else typed
    try:
        return redirect(addresses.table(access.find_table(code).code), 303)
    except Missing as refusal:
        if caller().wants_json:
            raise
        return home_page.show(404, {"code": refusal.problem}, typed)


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
    chosen = read_sent(language=one_of(*language.NAMES))["language"]
    response = redirect(_page_that_asked(), 303)
    access.set_cookie(response, "language", chosen)
    return response


def _page_that_asked() -> str:
    """One that was the answer to a form cannot be fetched again; its table or group can."""
    came_from = (request.referrer or "").partition("://")[2].removeprefix(request.host)
    if not re.fullmatch(r"/\w[\w/?=&%+*.~-]*", came_from, re.ASCII):
        return "/"
    path, pages = came_from.partition("?")[0], current_app.url_map.bind("")
    if pages.test(path, "GET"):
        return came_from
    its_own = re.match(r"/[tg]/[^/]+", path)
    return its_own[0] if its_own else "/"
