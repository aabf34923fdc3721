"""What routes answer about a table, to the phone or script that asks."""

from functools import partial

from flask import redirect
from werkzeug import Response

from companion.drawing import addresses, board
from companion.drawing.contract import contract_of
from companion.drawing.controls import offer
from companion.tables.public_state import live_state
from companion.tables.snapshot import Snapshot
from companion.tables.table import Table
from companion.web import access, reach
from companion.web.caller import caller
from companion.web.context import as_json, base_url, page, request_language, site


def audience(snapshot: Snapshot) -> board.Audience:
    return board.Audience(request_language(), snapshot.role(access.key_hash()), base_url())


def table_page(template: str, snapshot: Snapshot, /, **values: object) -> Response:
    """Unlike a board's skeleton, a page or panel may look at the whole table."""
    return page(
        template,
        **values,
        **board.shorthands(board.skeleton_of(snapshot, audience(snapshot))),
        snapshot=snapshot,
        own_seat=snapshot.seat_of(access.seat_hash()),
        allows=snapshot.position.allows,
        offer=partial(offer, snapshot.position),
    )


def board_page(table: Table) -> Response:
    snapshot = table.snapshot
    reader, opened = audience(snapshot), site().tables.time.now() - table.now()
    return table_page(
        "table.html",
        snapshot,
        markup=board.markup(snapshot, reader).decode(),
        edition=board.edition(snapshot, reader),
        contract=contract_of(snapshot, reader.language, reader.role),
        own=snapshot.own(access.seat_hash()),
        now=table.now(),
        reach=reach.now(opened) if access.is_host() and snapshot.vacant else None,
    )


def to_table(code: str) -> Response:
    return redirect(addresses.table(code), 303)


def changed(table: Table, snapshot: Snapshot) -> Response:
    if caller().wants_no_state:
        return Response(status=204)
    return as_json(live_state(snapshot, table.now()))
