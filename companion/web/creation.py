"""What creating any table or group takes: a key, an allowance, and an answer with the key in it."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace

from flask import request
from werkzeug import Response

from companion.core.dates import date_at
from companion.core.record import Record
from companion.core.refusals import TooLarge, TooMany
from companion.core.text import _
from companion.drawing import addresses
from companion.tables import keys
from companion.tables.group_store import Group
from companion.tables.table import Table
from companion.web import access, group_access
from companion.web.caller import caller
from companion.web.context import done, page, site

_BROWSER = "browser"  # the cookie with a device's own secret
_ZONE = "zone"  # the cookie in which page.js says how many minutes the phone is ahead of UTC
ANYWAY = "anyway"  # the field with which a form answers "is this a double?"


def phones_date() -> str:
    """This moment in the zone of the phone that asks. A script gets the server's."""
    zone = request.cookies.get(_ZONE, type=int)
    return date_at(site().tables.time.wall(), zone if zone is None or abs(zone) < 24 * 60 else None)


def dated(record: Record) -> Record:
    return replace(record, setup=replace(record.setup, date=record.setup.date or phones_date()))


def may_ask() -> bool:
    """Pages ask once before they add what looks like a double. Scripts are never asked."""
    return not caller().wants_json and ANYWAY not in request.values


def as_a_screen() -> bool:
    """The host's computer then only shows the new table, and a phone may keep its score."""
    return request.args.get("screen") == "true" and access.is_host()


def form_page(template: str, status: int, /, **values: object) -> Response:
    """A page whose forms create a thing once, however often they are sent: see `new_key`."""
    response = page(template, status, once=keys.new_key(), **values)
    if _BROWSER not in request.cookies:
        access.set_cookie(response, _BROWSER, keys.new_key())
    return response


def new_key(content: object) -> str:
    """A form that is sent twice unchanged gets the same key, and so the same table or group."""
    if caller().sent_form and (once := request.form.get("once")):
        secret = request.cookies.get(_BROWSER) or site().secret
        return keys.derived_key(secret, f"{once} {content}")
    return keys.new_key()


def next_key(setup: Mapping[str, object]) -> str:
    """For "Play again". It follows from the earlier table's key, so no lost answer loses it."""
    undated = json.dumps({**setup, "date": None}, sort_keys=True)
    return keys.derived_key(access.shown_key() or "", f"again {undated}")


def hand_on_key(response: Response, table: Table) -> Response:
    """The phone that played again gets the next table's key with any visit to this one."""
    code = table.snapshot.next_code
    holds = code and "key" in request.cookies and access.key_hash() == table.snapshot.key_hash
    if holds and (later := site().tables.store.table(code or "")):
        with suppress(ValueError, TypeError):  # It may be damaged.
            if keys.digest(key := next_key(json.loads(later.setup))) == later.key_hash:
                access.give_key(response, later.code, key)
    return response


@contextmanager
def within_allowance(key: str, tables: int = 1) -> Iterator[None]:
    """What the block refuses does not count."""
    allowance = site().limits.new_tables
    if allowance.spent(access.client()):
        raise TooMany(_("Too many new tables. Try again in ten minutes."))
    yield
    for number in range(tables):
        allowance.count(access.client(), f"{keys.digest(key)} {number}")


def open_table(
    record: Record,
    key: str,
    group: Group | None = None,
    follows: Table | None = None,
    then: str | None = None,
    paused: bool = False,
    ask: bool = False,
    gathers: bool = False,
) -> Response:
    """A phone goes on to the table, or else to `then`. With `paused`, a running clock is held."""
    key_hash = keys.digest(key)
    with within_allowance(key):
        if group or follows:
            table = site().groups.open_table(group, record, key_hash, follows, ask, gathers)
        else:
            table = site().tables.open(record, key_hash)
    if as_a_screen():
        if table.snapshot.key_hash == key_hash:
            table.take_over(keys.VACANT)
        return _created(table.code, None, addresses.table(table.code))
    response = _created(table.code, key, addresses.table(table.code), then)
    if table.snapshot.key_hash != key_hash:  # Sent again, and the whistle has moved on.
        return response
    position = table.snapshot.position
    if paused and position.seq == len(record.actions) and position.allows("pause"):
        with suppress(TooLarge):  # A table that is full still opens.
            table.act(key_hash, {"id": f"opened-{key_hash[:12]}", "type": "pause", "t": position.t})
    return access.give_key(response, table.code, key)


def group_created(group: Group, key: str) -> Response:
    return group_access.give_key(_created(group.code, key, addresses.group(group.code)), group, key)


def _created(code: str, key: str | None, address: str, then: str | None = None) -> Response:
    response = done({"code": code, "key": key}, 201, then=then or address)
    response.headers.setdefault("Location", address)
    return response
