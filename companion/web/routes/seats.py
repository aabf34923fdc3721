"""A player's own phone: its seat, its vote and its objection."""

from flask import Blueprint, request
from werkzeug import Response

from companion.core.fields import switch
from companion.core.moves import read_target
from companion.tables import keys
from companion.web import access
from companion.web.answers import changed
from companion.web.caller import caller
from companion.web.context import as_json, read_sent, sent

routes = Blueprint("seats", __name__, url_prefix="/t/<code>")


@routes.post("/seats")
def take(code: str) -> Response:
    table, key = access.find_table(code), request.cookies.get(access.SEAT) or keys.new_key()
    seat = read_sent(player=table.snapshot.seat)["player"]
    snapshot = table.take_seat(keys.digest(key), seat)
    return changed(table, snapshot) if caller().wants_panel else as_json({"key": key}, 201)


@routes.post("/seats/free")
def free(code: str) -> Response:
    table = access.find_table(code)
    seat = read_sent(player=table.snapshot.seat)["player"]
    return changed(table, table.free_seat(access.key_hash(), access.seat_hash(), seat))


@routes.post("/ballot")
def vote(code: str) -> Response:
    table = access.seated_table(code)
    fields = sent(table.snapshot.vote_fields)
    return changed(table, table.vote(access.key_hash(), access.seat_hash(), fields))


@routes.post("/ballot/begin")
def begin_ballot(code: str) -> Response:
    table = access.find_table(code)
    return changed(table, table.begin_ballot(access.key_hash(), "again" in request.form))


@routes.post("/ballot/reveal")
def reveal(code: str) -> Response:
    table = access.find_table(code)
    return changed(table, table.reveal(access.key_hash()))


@routes.post("/objection")
def object_to(code: str) -> Response:
    table, fields = access.find_table(code), read_sent(target=read_target, objects=switch)
    return changed(table, table.object_to(access.seat_hash(), **fields))
