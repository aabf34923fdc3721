"""The Flask factory, and what applies to every request."""

import gzip
import re
from collections.abc import Callable

from flask import Flask, Response, request

from companion.core.documents import check_size
from companion.groups.registry import Groups
from companion.tables.registry import Tables
from companion.web import access, caller, errors, group_access, password, reach
from companion.web.context import REFUSED, Address, Password, Site
from companion.web.limits import MAX_BODY_BYTES, Allowances, body_limit
from companion.web.routes import BLUEPRINTS


def build_app(
    tables: Tables,
    where: Address,
    host_key_hash: str,
    locked_by: Password | None = None,
    write_starter: Callable[[], None] | None = None,
) -> Flask:
    app = errors.Discreet(__name__, static_folder=None)
    app.url_map.strict_slashes = False
    app.extensions["companion"] = Site(
        tables,
        Groups(tables),
        where,
        host_key_hash,
        Allowances.timed_by(tables.time.now),
        locked_by,
        write_starter,
    )
    for blueprint in BLUEPRINTS:
        app.register_blueprint(blueprint)
    app.before_request(_take_no_file_for_a_form)
    app.before_request(caller.identify)
    app.before_request(_refuse_large_bodies)
    app.before_request(_allow_underscores_in_the_host)
    app.before_request(reach.note_visit)
    app.before_request(access.refuse_other_sites)
    app.before_request(password.sign_in)
    app.after_request(access.add_safety_headers)
    app.after_request(group_access.renew_keys)
    app.after_request(_compress_pages)
    errors.register(app)
    return app


def _refuse_large_bodies() -> None:
    if REFUSED in request.environ:
        raise request.environ[REFUSED]
    check_size(request.content_length or 0, body_limit(request.path))


def _take_no_file_for_a_form() -> None:
    """curl labels any file a form, and 16 MB of fields would be 600 MB in memory."""
    in_parts = (request.content_type or "").lower().startswith("multipart/")
    if (request.content_length or 0) > MAX_BODY_BYTES and not in_parts:
        request.environ["CONTENT_TYPE"] = "application/octet-stream"


def _allow_underscores_in_the_host() -> None:
    """Werkzeug blanks such a name, but routers hand them out and browsers take them."""
    named = request.headers.get("Host", "")
    if not request.host and re.fullmatch(r"[\w.-]+(:\d+)?", named, re.ASCII):
        request.host = named


def _compress_pages(response: Response) -> Response:
    drawn = response.mimetype in ("text/html", "image/svg+xml") and not response.content_encoding
    if drawn and request.accept_encodings["gzip"]:
        response.set_data(gzip.compress(response.get_data(), 6))
        response.content_encoding = "gzip"
    return response
