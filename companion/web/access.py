"""Who may do what: keys, cookies, and requests from other sites."""

import ipaddress
import logging

from flask import g, request
from werkzeug import Response

from companion.core.refusals import Forbidden, Missing, TooMany
from companion.core.text import _
from companion.drawing import addresses
from companion.tables import keys
from companion.tables.registry import QUIET_MS
from companion.tables.table import Table
from companion.web.caller import caller
from companion.web.context import site
from companion.web.limits import ANYWHERE, DAY_MS

SEAT, HOST, PASS = "seat", "host", "pass"  # cookies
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
log = logging.getLogger(__name__)


def shown_key(cookie: str = "key") -> str | None:
    """The key that came with this request."""
    return caller().bearer or request.cookies.get(cookie) or None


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


def is_host() -> bool:
    """By the private link, or on a server with a password by that."""
    if password := site().password:
        return "knows_password" in g or keys.same(request.cookies.get(PASS, ""), password.cookie)
    return key_hash(HOST) == site().host_key_hash


def find_table(typed: str) -> Table:
    code = keys.clean_code(typed)
    if is_shut(code):
        raise TooMany(
            _("No table in play has this code. Older ones are shut for now: too many wrong codes.")
        )
    try:
        return site().tables.find(code)
    except Missing:
        count_wrong(code)
        raise


def is_shut(code: str) -> bool:
    """While codes are being guessed, an old table gets the same answer as a wrong code."""
    limits, tables = site().limits, site().tables
    from_here = limits.wrong_codes.spent(client())
    if not (from_here or limits.all_wrong_codes.spent(ANYWHERE)) or is_host():
        return False
    if stored := tables.store.table(code):
        old = tables.last_use(stored) > (QUIET_MS if from_here else DAY_MS)
        return old and stored.key_hash != key_hash()
    count_wrong(code)
    return True


def count_wrong(code: str) -> None:
    limits = site().limits
    limits.wrong_codes.count(client(), code[:20])
    limits.all_wrong_codes.count(ANYWHERE, code[:20])
    if limits.all_wrong_codes.spent(ANYWHERE):
        log.warning("Too many wrong codes today. Older tables open only for their key or the host.")


def seated_table(code: str) -> Table:
    """A phone that the table's group remembers has its seat from here on."""
    site().groups.welcome(table := find_table(code), seat_hash())
    return table


def held_table(code: str) -> Table:
    table = find_table(code)
    table.check_holder(key_hash())
    return table


def client() -> str:
    """Whoever has one IPv6 address has its whole /64."""
    try:
        address = ipaddress.IPv6Address(request.remote_addr)
    except ValueError:
        return request.remote_addr or ""
    return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))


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
