"""What the routes share: the running site, and the request as plain values."""

import json
import re
from dataclasses import dataclass, field
from typing import Any

from flask import Response, current_app, request

from companion import keys, language
from companion.core.documents import read_form, read_json
from companion.core.fields import mapping
from companion.network import MAX_HOST, Whereabouts, is_local
from companion.tables import Tables
from companion.web.limits import Limits, body_limit
from companion.web.render import render

FORM_TYPES = ("application/x-www-form-urlencoded", "multipart/form-data")
_JSON_START = re.compile(rb"[\s\0\xbb\xbf\xef\xfe\xff]*[{\[]")  # after any byte order mark


@dataclass(frozen=True)
class Site:
    tables: Tables
    where: Whereabouts
    host_key_hash: str
    limits: Limits
    secret: str = field(default_factory=keys.new_key)


def site() -> Site:
    running: Site = current_app.extensions["companion"]
    return running


def sent_form() -> bool:
    if request.mimetype not in FORM_TYPES:
        return False
    unread = (request.content_length or 0) > body_limit(request.path)
    # curl labels whatever it posts a form, unless it is told otherwise.
    return unread or not _JSON_START.match(request.get_data())


def sent() -> dict[str, Any]:
    """The body, whether it is JSON or a form."""
    if sent_form():
        return read_form(request.form.items(multi=True))
    return mapping(read_json(request.get_data()))


def wants_json() -> bool:
    accept = request.headers.get("Accept", "")
    if "text/html" in accept or "application/json" in accept:
        return request.accept_mimetypes.best_match(("text/html", "application/json")) != "text/html"
    return request.is_json or (request.method == "POST" and not sent_form())


def reader() -> language.Language:
    """The language that this device chose, or else its browser's."""
    tags = [request.cookies.get("language", "")]
    tags += [tag for tag, quality in request.accept_languages if quality]
    return language.language(next(filter(None, map(language.code_for, tags)), "en"))


def base_url() -> str:
    """Where guests are sent: the address that has just reached us, if they can use it too."""
    where, name = site().where, re.sub(r":\d+$", "", request.host).strip("[]")
    if where.url or is_local(name) or len(request.host) > MAX_HOST:
        return where.addresses()[0]
    return f"{request.scheme}://{request.host}"


def page(template: str, status: int = 200, /, **values: object) -> Response:
    return Response(render(reader(), template, **values), status)


def as_json(document: object, status: int = 200) -> Response:
    text = json.dumps(document, default=lambda text: reader().say(text))
    return Response(text, status, content_type="application/json")
