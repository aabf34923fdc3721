"""The tables that a device has seen lately, which it keeps in a cookie."""

from flask import request
from werkzeug import Response

from companion.tables.registry import Listing
from companion.web import access
from companion.web.context import site

MOST = 6


def tables() -> list[Listing]:
    """The latest first. The cookie is no way to try out codes."""
    codes = [code for code in _codes() if not access.is_shut(code)]
    listings = site().tables.listings(codes)
    for gone in set(codes) - {listing.code for listing in listings}:
        access.count_wrong(gone)
    return sorted(listings, key=lambda listing: -listing.opened)


def remember(response: Response, code: str) -> None:
    codes = [code, *(other for other in _codes() if other != code)]
    access.set_cookie(response, "recent", "-".join(codes[:MOST]))


def _codes() -> list[str]:
    return [code for code in request.cookies.get("recent", "").split("-")[:MOST] if code]
