"""What anybody with a group's code can read: its season, as a page, a spreadsheet or a file."""

from flask import Blueprint, request
from flask.blueprints import BlueprintSetupState
from werkzeug import Response

from companion.core.fields import Omittable, Whole, switch
from companion.core.names import read_name
from companion.drawing.language import NAMES, Language, language
from companion.drawing.naming import people
from companion.drawing.render import render
from companion.groups import person, report
from companion.groups.season import Entry, Season
from companion.tables.group_store import Group
from companion.web import creation, downloads, group_access
from companion.web.context import as_json, page, read_query, request_language, site, wants_json

routes = Blueprint("season", __name__, url_prefix="/g/<code>")
LISTED_AT_FIRST = 10
_read_year = Omittable(Whole(1970, 2999))


@routes.get("")
def show(code: str) -> Response:
    group = group_access.find_group(code)
    if "news" in request.args:
        latest = site().tables.latest_of(group.code)
        return as_json({"next_table": latest and latest.code})
    query = read_query(year=_read_year, every=Omittable(switch))
    season, year = site().groups.season(group), query.get("year")
    if wants_json():
        return as_json(report.as_plain(group, season, year, request_language().code))
    taken_out = site().groups.taken_out(group) if group_access.may_change(group) else None
    drawn = _draw(request_language(), group, season, year, query.get("every", False), taken_out)
    return Response(drawn, mimetype="text/html")


@routes.get("/person")
def persons_page(code: str) -> Response:
    group, query = group_access.find_group(code), read_query(name=read_name, year=_read_year)
    season, year = site().groups.season(group), query.get("year")
    name = season.person(query["name"])
    careers = person.careers(name, season.of_year(year))
    return page(
        "groups/person.html", group=group, name=name, careers=careers, year=year, years=season.years
    )


@routes.get("/season.csv")
def spreadsheet(code: str) -> Response:
    season = site().groups.season(group_access.find_group(code))
    year = read_query(year=_read_year).get("year")
    text = downloads.csv_text(report.spreadsheet(season.of_year(year)), request_language())
    return downloads.download(text, "text/csv", f"season-{year or 'all'}.csv")


@routes.get("/group.companion")
def whole_group(code: str) -> Response:
    packed = site().groups.pack(group_access.find_group(code))
    name = f"group-{creation.phones_date()[:10]}.companion"
    return downloads.download(packed, "application/octet-stream", name)


@routes.record_once
def _warm_up(state: BlueprintSetupState) -> None:
    """Reading templates and translations takes longer than adding up a long season."""
    for group in state.app.extensions["companion"].groups.all()[:1]:
        for code in NAMES:
            _draw(language(code), group, Season({}, {}), None, every=False, taken_out=None)


def _draw(
    spoken: Language,
    group: Group,
    season: Season,
    year: int | None,
    every: bool,
    taken_out: list[Entry] | None,
) -> str:
    """`taken_out` is None for a reader without the key."""
    evenings = season.of_year(year)
    tables = (each.table for each in [*season.evenings, *(taken_out or ())])
    return render(
        spoken,
        "groups/season.html",
        group=group,
        has_key=taken_out is not None,
        taken_out=taken_out,
        year=year,
        years=season.years,
        by_game=report.by_game(evenings, spoken.code),
        evenings=evenings[::-1][: None if every else LISTED_AT_FIRST],
        evening_count=len(evenings),
        has_a_table=not all(table.on_paper for table in tables),
        named=people,
    )
