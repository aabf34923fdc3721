"""Who is asking, worked out once. It decides the form of an answer, and never what happens."""

import re
from dataclasses import dataclass

from flask import g, request

from companion.web.limits import body_limit

FORM_TYPES = ("application/x-www-form-urlencoded", "multipart/form-data")
_JSON_START = re.compile(rb"[\s\0\xbb\xbf\xef\xfe\xff]*[{\[]")  # after any byte order mark


@dataclass(frozen=True)
class Caller:
    bearer: str | None  # the key in its Authorization header
    sent_form: bool
    wants_json: bool
    wants_page: bool  # Whoever asks for neither gets pages, but refusals as JSON.
    wants_panel: bool  # htmx, on a board
    wants_no_state: bool  # A board gets it down the stream.


def caller() -> Caller:
    known: Caller = g.caller
    return known


def identify() -> None:
    accept, form = request.headers.get("Accept", ""), _sent_form()
    if "text/html" in accept or "application/json" in accept:
        json = request.accept_mimetypes.best_match(("text/html", "application/json")) != "text/html"
    else:
        json = request.is_json or (request.method == "POST" and not form)
    scheme, _space, token = request.headers.get("Authorization", "").partition(" ")
    panel = "HX-Request" in request.headers
    g.caller = Caller(
        bearer=token.strip() if scheme.lower() == "bearer" else None,
        sent_form=form,
        wants_json=json,
        wants_page="text/html" in accept and not json,
        wants_panel=panel,
        wants_no_state=panel or request.headers.get("Prefer") == "return=minimal",
    )


def _sent_form() -> bool:
    if request.mimetype not in FORM_TYPES:
        return False
    unread = (request.content_length or 0) > body_limit(request.path)
    # curl labels whatever it posts a form, unless it is told otherwise.
    return unread or not _JSON_START.match(request.get_data())
