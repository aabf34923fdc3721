"""The sheets of a table's page, which htmx fetches when they are opened."""

from flask import Blueprint, abort
from werkzeug import Response

from companion.core.fields import Omittable, Whole, switch
from companion.core.moves import read_target
from companion.core.record import MAX_ACTIONS
from companion.web import access
from companion.web.answers import table_page
from companion.web.context import read_query

routes = Blueprint("panels", __name__, url_prefix="/t/<code>/panels")
PLAIN_PANELS = ("share", "whistle", "device", "seat")
LOG_LINES = 300


@routes.get("/log")
def log(code: str) -> Response:
    table = access.find_table(code)
    snapshot = table.snapshot
    query = read_query(until=Omittable(Whole(1, MAX_ACTIONS)), booked=Omittable(switch))
    until = min(query.get("until", MAX_ACTIONS), snapshot.position.seq)
    steps = table.history(until, LOG_LINES)
    return table_page(
        "panels/log.html",
        snapshot,
        steps=steps,
        booked=query.get("booked", False),
        earlier=until - len(steps),
        bookings={booking.id: booking for booking in snapshot.position.state.ledger.bookings},
    )


@routes.get("/booking")
def booking(code: str) -> Response:
    snapshot = access.find_table(code).snapshot
    found = snapshot.position.state.ledger.counting(**read_query(target=read_target))
    return table_page("panels/booking.html", snapshot, booking=found)


@routes.get("/course")
def course(code: str) -> Response:
    """The chart and the highlights, for a big screen."""
    snapshot = access.find_table(code).snapshot
    story = snapshot.once("story", lambda: snapshot.game.story(snapshot.position.state))
    return table_page("panels/course.html", snapshot, story=story)


@routes.get("/<name>")
def other(code: str, name: str) -> Response:
    snapshot = access.find_table(code).snapshot
    if name in PLAIN_PANELS:
        return table_page(f"panels/{name}.html", snapshot)
    panel = snapshot.game.panels.get(name) or abort(404)
    view = panel.view(snapshot.position.state, **read_query(**panel.query))
    template = f"{snapshot.game.id}/panels/{name}.html"
    return table_page(template, snapshot, view=view)
