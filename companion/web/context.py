"""What the routes share: the running site, and the request as plain values."""

import json
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Protocol

from flask import abort, current_app, redirect, request
from werkzeug import Response

from companion.core.documents import read_json
from companion.core.fields import Reader, mapping, read_fields
from companion.core.game import Game
from companion.drawing import language
from companion.drawing.render import render
from companion.games import GAMES
from companion.groups.registry import Groups
from companion.tables import keys
from companion.tables.registry import Tables
from companion.web import forms
from companion.web.caller import caller
from companion.web.limits import Allowances

STREAM_TO = "companion.stream_to"  # in the environ of a server that can keep a stream open
REFUSED = "companion.refused"  # in the environ: why the server did not take the body
PASSWORD_FIELD = "password"  # Any form may carry it.


class Address(Protocol):
    """Where the server can be reached."""

    url: str | None
    reached: str | None

    def addresses(self) -> list[str]: ...

    def is_local_only(self) -> bool: ...

    def note_visit(self, client: str, base: str) -> None: ...

    def for_guests(self, scheme: str, host: str) -> str: ...


@dataclass(frozen=True, repr=False)
class Password:
    words: str
    cookie: str  # what a phone that has given it shows from then on


@dataclass(frozen=True)
class Site:
    tables: Tables
    groups: Groups
    where: Address
    host_key_hash: str
    limits: Allowances
    password: Password | None
    write_starter: Callable[[], None] | None  # None without a desktop
    secret: str = field(default_factory=keys.new_key)


def site() -> Site:
    running: Site = current_app.extensions["companion"]
    return running


def find_game(game_id: str) -> Game[Any]:
    return GAMES.get(game_id) or abort(404)


def typed_form() -> dict[str, Any]:
    fields = request.form.items(multi=True)
    return forms.nested((name, value) for name, value in fields if name != PASSWORD_FIELD)


def sent(readers: Mapping[str, Reader[object]]) -> dict[str, Any]:
    """The body as plain values, whether it is JSON or a form with these fields."""
    if caller().sent_form:
        return forms.plain(typed_form(), readers)
    return mapping(read_json(request.get_data()))


def read_sent(**readers: Reader[object]) -> dict[str, Any]:
    return read_fields(sent(readers), readers)


def read_query(**readers: Reader[object]) -> dict[str, Any]:
    """Other fields are passed over: chat apps add their own to a link."""
    pairs = request.args.items(multi=True)
    asked = (pair for pair in pairs if re.split(r"[.\[]", pair[0])[0] in readers)
    return read_fields(forms.plain(forms.nested(asked), readers), readers)


def request_language() -> language.Language:
    """The language that this device chose, or else its browser's."""
    tags = [request.cookies.get("language", "")]
    tags += [tag for tag, quality in request.accept_languages if quality]
    return language.language(next(filter(None, map(language.code_for, tags)), "en"))


def base_url() -> str:
    return site().where.for_guests(request.scheme, request.host)


def page(template: str, status: int = 200, /, **values: object) -> Response:
    return Response(render(request_language(), template, **values), status, mimetype="text/html")


def as_json(document: object, status: int = 200) -> Response:
    text = json.dumps(document, default=lambda text: request_language().say(text))
    return Response(text, status, content_type="application/json")


def done(document: object, status: int = 200, *, then: str) -> Response:
    """A script gets the document, and a phone goes on to a page."""
    return as_json(document, status) if caller().wants_json else redirect(then, 303)
