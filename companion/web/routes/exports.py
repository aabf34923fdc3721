"""What can be taken away from a table: its story, record, score sheet and QR code."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

from flask import Blueprint, request
from werkzeug import Response

from companion.core.sheet import Sheet
from companion.core.text import _
from companion.drawing import addresses
from companion.games import GAMES
from companion.groups import paper
from companion.tables import keys
from companion.tables.database import Damaged
from companion.tables.summary import ByGame, edition
from companion.tables.table import Table
from companion.web import access, creation, group_access
from companion.web.answers import table_page
from companion.web.context import as_json, request_language, site
from companion.web.downloads import CsvRow, csv_text, download, qr_response

routes = Blueprint("exports", __name__, url_prefix="/t/<code>")


@routes.get("/story")
def story(code: str) -> Response:
    table = access.find_table(code)
    snapshot, group = table.snapshot, site().groups.of(table)
    on_paper = bool(group and snapshot.position.state.on_paper)
    next_table = None if on_paper else snapshot.leads_to
    news = {"edition": edition(snapshot.position), "next_table": next_table}
    if "news" in request.args:
        return creation.hand_on_key(as_json(news), table)
    tally = _tally(table)
    response = table_page(
        "story.html",
        snapshot,
        story=snapshot.game.story(snapshot.position.state),
        tally=sorted(tally.items(), key=lambda row: -row[1][snapshot.game.id]),
        tallied=[game for game in GAMES if any(losses[game] for losses in tally.values())],
        group=group,
        on_paper=on_paper,
        news=news,
        member=group
        and group_access.may_change(group)
        and {"may_edit": paper.stored(site().tables.record_text(table.code))},
        taken_out_of=None if site().groups.counts(table.code) else group,
    )
    return creation.hand_on_key(response, table)


@routes.get("/record.json")
def record(code: str) -> Response:
    with suppress(Damaged):
        access.find_table(code)
    code = keys.clean_code(code)
    return download(site().tables.record_text(code), "application/json", f"{code}.json")


@routes.get("/sheet.csv")
def sheet(code: str) -> Response:
    snapshot = access.find_table(code).snapshot
    rows = _rows(snapshot.game.sheet(snapshot.position.state), snapshot.position.setup.date)
    return download(csv_text(rows, request_language()), "text/csv", f"{snapshot.code}.csv")


@routes.get("/qr.svg")
def qr_code(code: str) -> Response:
    """With ?ask=name, the page that it leads to opens with "Who are you?"."""
    fragment = "#name" if request.args.get("ask") == "name" else ""
    return qr_response(addresses.table(access.find_table(code).code) + fragment)


def _tally(table: Table) -> dict[str, ByGame]:
    """Losses over all evenings: the group's, or else those that "Play again" has linked."""
    group = site().groups.of(table)
    if group is None:
        return site().tables.running_tally(table)
    evenings = site().groups.season(group).evenings
    present = [name for each in evenings if each.code == table.code for name in each.players]
    tally: dict[str, ByGame] = {name: Counter() for name in present}
    for evening in evenings:
        for credit in evening.credits:
            if credit.name in tally:
                tally[credit.name].update({evening.table.game: credit.losses})
    return tally if len(evenings) > 1 else {}


def _rows(sheet: Sheet, date: str | None) -> Iterator[CsvRow]:
    """The date is a remark like any other, so the columns and the first and last rows stay put."""
    no_numbers = [None] * len(sheet.names)
    yield [_("Section"), _("Part"), *sheet.names], []
    for section in sheet.sections:
        if section is sheet.result:
            yield [section.title, _("Date: %(date)s", date=date)], no_numbers
        for row in section.rows:
            yield [section.title, row.label], row.values
        for remark in section.remarks:
            yield [section.title, remark], no_numbers
