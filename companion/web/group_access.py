"""Who may read and change a group, and which groups a device knows."""

import re
from contextlib import suppress
from dataclasses import dataclass

from flask import request
from werkzeug import Response

from companion.core.refusals import Forbidden, Missing
from companion.core.text import _
from companion.tables import keys
from companion.tables.group_store import Group
from companion.tables.registry import Listing
from companion.web import access
from companion.web.context import site

# Unlike a table's, this cookie goes with every request: home and a table's story need it too.
_COOKIE = "group-"
_MOST_LISTED = 20


@dataclass(frozen=True)
class Known:
    group: Group
    has_key: bool


def find_group(typed: str) -> Group:
    return site().groups.find(keys.clean_code(typed))


def shown_key(group: Group) -> str | None:
    """The group's key, if it came with this request."""
    key = access.shown_key(_COOKIE + group.code)
    return key if key and keys.digest(key) == group.key_hash else None


def may_change(group: Group) -> bool:
    return shown_key(group) is not None or access.is_host()


def held_group(typed: str, key: str | None = None) -> Group:
    """`key` is for requests in which it is neither the bearer token nor a cookie."""
    group = find_group(typed)
    if not (keys.digest(key) == group.key_hash if key else may_change(group)):
        raise key_needed()
    return group


def key_needed() -> Forbidden:
    return Forbidden(
        _(
            "This phone cannot start evenings for this group, or change it. Do it on the computer"
            " that runs Companion, or ask a member to let this phone in, under the group's"
            " settings."
        )
    )


def give_key(response: Response, group: Group, key: str) -> Response:
    access.set_cookie(response, _COOKIE + group.code, key)
    return response


def renew_keys(response: Response) -> Response:
    """Or else a phone that comes every week would lose a key after a year."""
    if request.method == "GET" and response.mimetype == "text/html":
        given = " ".join(response.headers.getlist("Set-Cookie"))
        for name, key in request.cookies.items():
            if re.fullmatch(_COOKIE + "[A-Z0-9]+", name) and name not in given:
                access.set_cookie(response, name, key)
    return response


def known_groups(recent: list[Listing]) -> list[Known]:
    """Those of this device's recent tables, and then the others whose key it holds."""
    codes = [listing.group for listing in recent if listing.group]
    codes += [name.removeprefix(_COOKIE) for name in request.cookies if name.startswith(_COOKIE)]
    known = []
    for code in list(dict.fromkeys(codes))[:_MOST_LISTED]:
        with suppress(Missing):
            group = find_group(code)
            known.append(Known(group, may_change(group)))
    return known
