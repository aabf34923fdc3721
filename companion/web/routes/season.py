"""What anybody with a group's code can read: its season, as a page, a spreadsheet or a file."""

from flask import Blueprint, request
from werkzeug import Response

from companion.core.fields import Omittable, Whole, switch
from companion.core.names import read_name
from companion.groups import person, report
from companion.web import creation, downloads, group_access
from companion.web.caller import caller
from companion.web.context import as_json, page, read_query, request_language, site

routes = Blueprint("season", __name__, url_prefix="/g/<code>")
LISTED_AT_FIRST = 10
_read_year = Omittable(Whole(1970, 2999))


@routes.get("")
def show(code: str) -> Response:
    group = group_access.find_group(code)
    if "news" in request.args:
        return as_json({"next_table": site().groups.current(group)})
    query = read_query(year=_read_year, every=Omittable(switch))
    season, year = site().groups.season(group), query.get("year")
    if caller().wants_json:
        return as_json(report.as_plain(group, season, year, request_language().code))
    has_key, evenings = group_access.may_change(group), season.of_year(year)
    return page(
        "groups/season.html",
        group=group,
        has_key=has_key,
        taken_out=has_key and site().groups.taken_out(group),
        year=year,
        years=season.years,
        by_game=report.by_game(evenings, request_language().code),
        evenings=evenings[::-1][: None if query.get("every") else LISTED_AT_FIRST],
        evening_count=len(evenings),
        current=site().groups.current(group),
    )


@routes.get("/person")
def persons_page(code: str) -> Response:
    group, query = group_access.find_group(code), read_query(name=read_name, year=_read_year)
    season, year = site().groups.season(group), query.get("year")
    name = season.person(query["name"])
    careers = person.careers(name, season.of_year(year))
    return page(
        "groups/person.html",
        current=site().groups.current(group),
        group=group,
        name=name,
        careers=careers,
        year=year,
        years=season.years,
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
