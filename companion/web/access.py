"""Who may do what: keys, cookies, and requests from other sites."""

from contextlib import suppress

from flask import request
from werkzeug import Response

from companion.core.refusals import Forbidden, Missing, Refusal, TooMany
from companion.core.text import _
from companion.drawing import addresses
from companion.tables import keys
from companion.tables.table import Table
from companion.web.context import site

SEAT = "seat"  # the cookie
COOKIE_SECONDS = 365 * 24 * 3600
_DOCUMENT_HEADERS = [
    (
        "Content-Security-Policy",
        "default-src 'self'; object-src 'none'; base-uri 'none'; "
        "form-action 'self'; frame-ancestors 'none'",
    ),
    ("Referrer-Policy", "same-origin"),
]
_PARTS_OF_A_PAGE = (
    "text/javascript",
    "text/css",
    "font/woff2",
)  # The page's own headers rule them.


def shown_key(cookie: str = "key") -> str | None:
    """The key that came with this request."""
    scheme, _space, token = request.headers.get("Authorization", "").partition(" ")
    return (token.strip() if scheme.lower() == "bearer" else request.cookies.get(cookie)) or None


def key_hash(cookie: str = "key") -> str | None:
    key = shown_key(cookie)
    return keys.digest(key) if key else None


def seat_hash() -> str | None:
    return key_hash(SEAT)


def give_seat_key(response: Response) -> None:
    """A browser has it before it takes a seat, so a lost answer cannot lose the seat.

    It is one key for all tables, so that the seat can follow into the next. Each visit renews it.
    """
    set_cookie(response, SEAT, request.cookies.get(SEAT) or keys.new_key(), addresses.page("t"))


def find_table(typed: str) -> Table:
    """After too many wrong codes, an address finds only the tables whose key it holds."""
    code, address, wrong_codes = keys.clean_code(typed), client(), site().limits.wrong_codes
    if wrong_codes.spent(address):
        with suppress(Refusal):
            table = site().tables.find(code)
            table.check_holder(key_hash())
            return table
        raise TooMany(_("Too many wrong codes. Try again in ten minutes."))
    try:
        return site().tables.find(code)
    except Missing:
        wrong_codes.count(address, code[:20])
        raise


def held_table(code: str) -> Table:
    table = find_table(code)
    table.check_holder(key_hash())
    return table


def client() -> str:
    return request.remote_addr or ""


def set_cookie(response: Response, name: str, value: str, path: str = "/") -> None:
    # Lax, because a phone comes to its table from the camera app.
    response.set_cookie(
        name,
        value,
        max_age=COOKIE_SECONDS,
        path=path,
        secure=request.is_secure,
        httponly=True,
        samesite="Lax",
    )


def give_key(response: Response, code: str, key: str) -> Response:
    set_cookie(response, "key", key, path=addresses.table(code))
    return response


def refuse_other_sites() -> None:
    """Browsers send Origin with every POST, on plain HTTP too. Scripts send none."""
    origin = request.headers.get("Origin")
    if origin is None or request.method in ("GET", "HEAD"):
        return
    if origin != site().where.url and origin.partition("://")[2] != request.host:
        raise Forbidden(_("Requests from other sites are refused."))


def add_safety_headers(response: Response) -> Response:
    response.headers["X-Content-Type-Options"] = "nosniff"
    if response.mimetype not in _PARTS_OF_A_PAGE:
        response.headers.extend(_DOCUMENT_HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
    return response
