"""Handing the whistle on: another phone asks, and the holder answers."""

from flask import Blueprint, request
from werkzeug import Response

from companion.core.fields import exact_text, switch
from companion.core.refusals import Conflict
from companion.core.text import _
from companion.drawing import addresses
from companion.tables import keys
from companion.web import access
from companion.web.answers import changed
from companion.web.caller import caller
from companion.web.context import done, read_sent, sent

routes = Blueprint("whistle", __name__, url_prefix="/t/<code>/whistle")


@routes.post("")
def ask(code: str) -> Response:
    table, key = access.find_table(code), keys.new_key()
    if table.snapshot.role(access.key_hash()) == "holder":
        raise Conflict(_("This phone keeps the score already."))
    # At a vacant table a second tap must give the same key, as the first answer may be lost.
    own = keys.derived_key(request.cookies.get(access.SEAT) or key, table.code)
    repeated = keys.digest(own) == table.snapshot.key_hash
    if repeated or table.snapshot.vacant:
        key = own
    if not repeated:
        fields = sent({"player": table.snapshot.seat}) if request.get_data() else {}
        table.ask_for_whistle(keys.digest(key), _own_seat_hash(), fields)
    response = done({"key": key}, 202, then=addresses.table(table.code))
    if caller().wants_panel:  # Only a new stream shows the new key.
        response = Response(status=204, headers={"HX-Refresh": "true"})
    return access.give_key(response, table.code, key)


@routes.post("/withdraw")
def withdraw(code: str) -> Response:
    table = access.find_table(code)
    return changed(table, table.withdraw_request(access.key_hash()))


@routes.post("/answer")
def answer(code: str) -> Response:
    table = access.find_table(code)
    fields = read_sent(request=exact_text(40), agree=switch)
    return changed(
        table, table.answer_request(access.key_hash(), fields["request"], fields["agree"])
    )


def _own_seat_hash() -> str | None:
    """The bearer's key is the table's here, so only a cookie can show a seat's."""
    key = request.cookies.get(access.SEAT)
    return keys.digest(key) if key else None
