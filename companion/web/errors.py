"""Turns refusals into answers: a sentence, as JSON or as a page. Logs the host's share."""

import logging
from typing import Any

from flask import Flask, redirect, request
from werkzeug import Response
from werkzeug.exceptions import HTTPException, MethodNotAllowed

from companion.core import refusals
from companion.core.refusals import Refusal
from companion.core.text import _
from companion.drawing.language import ENGLISH
from companion.tables import keys
from companion.tables.database import Damaged
from companion.web import password
from companion.web.caller import caller
from companion.web.context import as_json, page

STATUS: dict[type[Refusal], int] = {
    refusals.Malformed: 400,
    password.PasswordNeeded: 401,
    refusals.Forbidden: 403,
    refusals.Missing: 404,
    refusals.Conflict: 409,
    refusals.TooLarge: 413,
    refusals.Illegal: 422,
    Damaged: 422,
    refusals.TooMany: 429,
    refusals.NotSaved: 507,
}
_HTTP_PROBLEMS = {
    404: _("There is no such page."),
    405: _("This address does not take that kind of request."),
    500: _("Something went wrong on the server. Its log says more."),
}
log = logging.getLogger(__name__)


class Discreet(Flask):
    def log_exception(self, exc_info: Any) -> None:
        """Flask would log the path, which may hold a key."""
        log.error("%s failed.", _route(), exc_info=exc_info)


def register(app: Flask) -> None:
    app.register_error_handler(Refusal, _refused)
    app.register_error_handler(password.PasswordNeeded, _ask_for_password)
    app.register_error_handler(HTTPException, _failed)


def _refused(refusal: Refusal) -> Response:
    if isinstance(refusal, Damaged | refusals.NotSaved):
        log.error("%s: %s", _route(), ENGLISH.say(refusal.text))
    return _answer(refusal, STATUS[type(refusal)])


def _ask_for_password(refusal: Refusal) -> Response:
    response = password.ask(refusal) if caller().wants_page else _answer(refusal, 401)
    response.headers["WWW-Authenticate"] = password.HEADER
    return response


def _failed(error: HTTPException) -> Response:
    is_page = isinstance(error, MethodNotAllowed) and "GET" in (error.valid_methods or ())
    if is_page and caller().sent_form and caller().wants_page:
        # WebKit reloads the answer to a form by posting it to the address that the page has set.
        return redirect(request.full_path.rstrip("?"), 303)
    status = error.code or 500
    problem = _HTTP_PROBLEMS.get(status, _("This request cannot be read."))
    response = _answer(Refusal(problem), status)
    if isinstance(error, MethodNotAllowed):
        response.allow.update(error.valid_methods or ())
    return response


def _answer(refusal: Refusal, status: int) -> Response:
    """Someone who filled in a form does not know its fields by name."""
    asks = caller()
    if asks.wants_panel or asks.wants_page:
        template = "panels/refusal.html" if asks.wants_panel else "refusal.html"
        return page(template, status, problem=refusal.problem if asks.sent_form else refusal.text)
    if asks.wants_no_state:
        return as_json({"error": refusal.problem, "field": refusal.field, **refusal.more}, status)
    return as_json({"error": refusal.text, **refusal.more}, status)


def _route() -> str:
    """The request without its secrets. A table's code is none, but a group's is."""
    route = f"{request.method} {request.url_rule}"
    code = keys.clean_code((request.view_args or {}).get("code", ""))
    shown = len(code) <= keys.CODE_LENGTH and code.isalnum()
    return route.replace("<code>", code) if shown else route
