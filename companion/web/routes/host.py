"""The host's private page: every table, to take back or to delete."""

from datetime import datetime

from flask import Blueprint, redirect, request
from werkzeug import Response

from companion import keys
from companion.core.refusals import Forbidden
from companion.core.text import _
from companion.web import access
from companion.web.context import page, site

routes = Blueprint("host", __name__, url_prefix="/host")


@routes.before_request
def check_host() -> None:
    key = (request.view_args or {}).get("key") or request.cookies.get("host", "")
    if keys.digest(key) != site().host_key_hash:
        raise Forbidden(_("Use the private link that Companion printed when it last started."))


@routes.get("/<key>")
def enter(key: str) -> Response:
    """Moves the key out of the address bar."""
    response = redirect("/host", 303)
    access.set_cookie(response, "host", key, path="/host")
    return response


@routes.get("")
def tables() -> Response:
    listings = site().tables.listings()
    return page(
        "host.html",
        listings=[(each, datetime.fromtimestamp(each.opened / 1000)) for each in listings],
    )


@routes.post("/tables/<code>/take")
def take(code: str) -> Response:
    table, key = site().tables.find(code), keys.new_key()
    table.take_over(keys.digest(key))
    return access.give_key(redirect(f"/t/{table.code}", 303), table.code, key)


@routes.post("/tables/<code>/delete")
def delete(code: str) -> Response:
    site().tables.delete(code)
    return redirect("/host", 303)
