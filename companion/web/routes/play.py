"""A table in play: its page, its actions and its event stream."""

from functools import partial

from flask import Blueprint, redirect, request
from werkzeug import Response

from companion.drawing import addresses
from companion.drawing.viewer import Viewer
from companion.groups.offer import for_a_latecomer
from companion.tables.public_state import live_state
from companion.tables.table import ENVELOPE, PAD_REPORT
from companion.web import access, creation, recent
from companion.web.answers import board_page, changed, to_table
from companion.web.caller import caller
from companion.web.context import (
    STREAM_TO,
    as_json,
    base_url,
    request_language,
    sent,
    site,
)

routes = Blueprint("play", __name__, url_prefix="/t/<code>")


@routes.get("")
def show(code: str) -> Response:
    table = access.seated_table(code)
    snapshot = table.snapshot
    if caller().wants_json:
        return as_json(live_state(snapshot, table.now()))
    if code != table.code:  # The key's cookie is tied to the address in capitals.
        return to_table(table.code)
    if snapshot.group and snapshot.position.state.on_paper:  # It is a story and a form.
        recent.remember(story := redirect(addresses.table(table.code, "story"), 303), table.code)
        return story
    response = board_page(table)
    recent.remember(response, table.code)
    access.give_seat_key(response)
    return creation.hand_on_key(response, table)


@routes.post("/actions")
def act(code: str) -> Response:
    table = access.find_table(code)
    setup = table.snapshot.position.setup
    fields = setup.fields_of(request.form.get("type")) if caller().sent_form else {}
    action = sent({**fields, **ENVELOPE})
    if action.get("type") == "join" and (group := site().groups.of(table)):
        season = site().groups.season(group)
        action = {**for_a_latecomer(setup.game, season, action.get("name")), **action}
    return changed(table, table.act(access.key_hash(), action, partial(site().groups.vet, table)))


@routes.post("/pad")
def pad(code: str) -> Response:
    access.find_table(code).report_pad(access.key_hash(), sent(PAD_REPORT))
    return Response(status=204)


@routes.get("/events")
def events(code: str) -> Response:
    """With ?once, or where the server cannot keep a stream, it ends after one board."""
    table = access.seated_table(code)
    viewer = Viewer(
        table,
        request_language(),
        access.key_hash(),
        access.seat_hash(),
        base_url(),
        request.args.get("shown"),
    )
    streamed = (
        STREAM_TO in request.environ and request.method == "GET" and "once" not in request.args
    )
    if streamed:
        request.environ[STREAM_TO](viewer)
    content = iter([] if streamed else [viewer.events()])
    stream = Response(content, mimetype="text/event-stream", headers={"X-Accel-Buffering": "no"})
    return creation.hand_on_key(stream, table)
