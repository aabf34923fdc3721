"""A table in play: its page, its actions, its ballot and its event stream."""

from flask import Blueprint, redirect, request
from werkzeug import Response

from companion.core.refusals import TooMany
from companion.core.text import _
from companion.public_state import live_state
from companion.snapshot import Snapshot
from companion.table import Table
from companion.web import access, board, limits, stream
from companion.web.context import as_json, base_url, page, reader, sent, site, wants_json
from companion.web.routes.home import remember

routes = Blueprint("play", __name__, url_prefix="/t/<code>")


@routes.get("")
def show(code: str) -> Response:
    table = access.find_table(code)
    snapshot = table.snapshot
    if wants_json():
        return as_json(live_state(snapshot, table.now()))
    if code != table.code:  # The key's cookie is tied to the address in capitals.
        return redirect(f"/t/{table.code}", 303)
    drawn = board.draw(snapshot, audience(snapshot))
    response = table_page("table.html", snapshot, board=drawn, now=table.now())
    remember(response, table.code)
    return response


@routes.post("/actions")
def act(code: str) -> Response:
    table = access.find_table(code)
    return changed(table, table.act(access.key_hash(), sent()))


@routes.post("/ballot")
def vote(code: str) -> Response:
    table = access.find_table(code)
    return changed(table, table.vote(access.key_hash(), sent()))


@routes.get("/events")
def events(code: str) -> Response:
    table = access.find_table(code)
    if site().limits.open_streams >= limits.MAX_STREAMS:
        raise TooMany(_("This server has as many followers as it can take."))
    if request.method == "GET":
        follower = stream.Follower(table, reader(), access.key_hash(), base_url(), site().limits)
        request.environ["asgi.scope"][stream.SCOPE_KEY] = follower
    return Response(iter(()), mimetype="text/event-stream", headers={"X-Accel-Buffering": "no"})


def changed(table: Table, snapshot: Snapshot) -> Response:
    """htmx needs no content: the new board comes down the stream."""
    if "HX-Request" in request.headers:
        return Response(status=204)
    return as_json(live_state(snapshot, table.now()))


def audience(snapshot: Snapshot) -> board.Audience:
    return board.Audience(reader(), snapshot.role(access.key_hash()), base_url())


def table_page(template: str, snapshot: Snapshot, /, **values: object) -> Response:
    return page(template, **values, **board.table_values(snapshot, audience(snapshot)))
