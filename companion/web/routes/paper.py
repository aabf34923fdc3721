"""A night on paper: the form that enters it, and edits it."""

from itertools import zip_longest
from typing import Any

from flask import Blueprint, abort, redirect, request
from werkzeug import Response

from companion.core.refusals import Conflict, Malformed, Missing
from companion.core.text import Text, _
from companion.drawing import addresses
from companion.groups import offer, paper
from companion.groups.registry import LooksDouble
from companion.tables import keys
from companion.tables.group_store import Group
from companion.tables.registry import changed_meanwhile
from companion.tables.summary import edition
from companion.tables.table import Table
from companion.web import creation, forms, group_access
from companion.web.caller import caller
from companion.web.context import (
    done,
    request_language,
    sent,
    site,
    typed_form,
)
from companion.web.errors import STATUS

routes = Blueprint("paper", __name__, url_prefix="/g/<code>/paper")
_OF_THE_FORM = ("once", "edition", creation.ANYWAY)


@routes.get("")
def form(code: str) -> Response:
    """The address holds what has been typed, so that Back and a question lose none of it."""
    group = group_access.held_group(code)
    night = _night(group)
    stored = _stored(night) if night else {"date": creation.phones_date()[:10]}
    return _page(group, night, stored | forms.nested(request.args.items(multi=True)), {})


@routes.post("")
def enter(code: str) -> Response:
    group = group_access.held_group(code)
    night = _night(group)
    typed = _without_empty_rows(typed_form()) if caller().sent_form else sent({})
    given = {name: typed[name] for name in typed if name not in _OF_THE_FORM}
    try:
        return _edit(group, night, given) if night else _add(group, given)
    except LooksDouble as double:
        query = {"table": night and night.code, **typed, "twin": double.twin.code}
        return redirect(addresses.group(group.code, "paper", **query), 303)
    except (Malformed, Conflict) as refusal:
        if caller().wants_json:
            raise
        errors = {refusal.field: refusal.problem}
        if night and isinstance(refusal, Conflict):
            now = _stored(site().tables.find(night.code))
            typed |= {"edition": now["edition"]}
            errors = {"": _outdated(now)}
        return _page(group, night, typed, errors, STATUS[type(refusal)])


def _add(group: Group, given: dict[str, Any]) -> Response:
    record = paper.record(given, site().groups.season(group), site().tables.time.wall())
    key, season = creation.new_key(given), addresses.group(group.code)
    return creation.open_table(record, key, group, then=season, ask=creation.may_ask())


def _edit(group: Group, night: Table, given: dict[str, Any]) -> Response:
    seen, groups = night.snapshot.position, site().groups
    stored = _stored(night)
    record = paper.record(given, groups.season(group), site().tables.time.wall(), seen)
    if request.form.get("edition", stored["edition"]) == stored["edition"]:
        groups.rewrite(group, night.code, record, seen, creation.may_ask())
    elif not stored.items() >= (paper.as_typed(record) or {}).items():  # or else it was sent twice
        raise changed_meanwhile()
    if request.form.get(creation.ANYWAY) == "take-out":
        season = groups.season(group)  # Its double may have been taken out meanwhile.
        if (edited := season.evening(night.code)) and season.twin_of(edited.table):
            groups.take_out(group, night.code)
    return done({"code": night.code}, then=addresses.table(night.code, "story"))


def _night(group: Group) -> Table | None:
    if "table" not in request.args:
        return None
    code = keys.clean_code(request.args["table"])
    site().groups.check_member(group, code, in_season=False)
    return site().tables.find(code)


def _stored(night: Table) -> dict[str, Any]:
    shown = edition(night.snapshot.position)
    if typed := paper.stored(site().tables.record_text(night.code)):
        return typed | {"edition": shown}
    raise Missing(_("This evening is being scored here, not on paper."))


def _outdated(now: dict[str, Any]) -> Text:
    return _(
        "Not saved: somebody has changed this night to %(date)s, %(totals)s. Save again to replace"
        " that.",
        date=now["date"],
        totals=[" ".join(row) for row in _rows(now)],
    )


def _rows(typed: dict[str, Any]) -> list[tuple[str, str]]:
    match typed:
        case {"players": list(names), "totals": list(totals)}:
            rows = zip_longest(names, totals, fillvalue="")
            return [row for row in rows if not forms.is_blank(list(row))]
    return []


def _without_empty_rows(typed: dict[str, Any]) -> dict[str, Any]:
    rows = _rows(typed)
    return typed | {"players": [name for name, _n in rows], "totals": [n for _name, n in rows]}


def _page(
    group: Group,
    night: Table | None,
    typed: dict[str, Any],
    errors: dict[str, Text],
    status: int = 200,
) -> Response:
    game, season = paper.GAME, site().groups.season(group)
    if typed.get("game", game.id) != game.id:
        abort(404)
    return creation.form_page(
        "groups/paper.html",
        status,
        group=group,
        game=game,
        regulars=offer.regulars(game, season, request_language().code),
        table=night and night.code,
        typed=typed,
        rows=[*_rows(typed), *[("", "")] * game.seats[-1]][: game.seats[-1]],
        twin=season.evening(typed.get("twin")),
        errors=errors,
    )
