"""Handing the whistle on: another phone asks, and the holder answers."""

from flask import Blueprint, redirect
from werkzeug import Response

from companion import keys
from companion.core.fields import exact_text, read_fields, switch
from companion.core.refusals import Conflict
from companion.core.text import _
from companion.web import access
from companion.web.context import as_json, sent, wants_json
from companion.web.routes.play import changed

routes = Blueprint("whistle", __name__, url_prefix="/t/<code>/whistle")


@routes.post("")
def ask(code: str) -> Response:
    table, key = access.find_table(code), keys.new_key()
    if table.snapshot.role(access.key_hash()) == "holder":
        raise Conflict(_("This phone holds the whistle."))
    table.ask_for_whistle(keys.digest(key), sent())
    response = as_json({"key": key}, 202) if wants_json() else redirect(f"/t/{table.code}", 303)
    return access.give_key(response, table.code, key)


@routes.post("/answer")
def answer(code: str) -> Response:
    table = access.find_table(code)
    fields = read_fields(sent(), {"request": exact_text(40), "agree": switch})
    return changed(
        table, table.answer_request(access.key_hash(), fields["request"], fields["agree"])
    )
