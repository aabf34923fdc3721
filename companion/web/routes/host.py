"""The host's private pages: tonight, and every table and group to take back or to delete."""

from flask import Blueprint, abort, redirect, request, url_for
from werkzeug import Response

from companion.core.fields import exact_text, one_of
from companion.core.refusals import Forbidden, NotSaved
from companion.core.text import _
from companion.drawing import addresses
from companion.tables import keys
from companion.tables.group_store import Group
from companion.tables.registry import Listing
from companion.web import access, downloads, group_access, password, reach
from companion.web.caller import caller
from companion.web.context import as_json, done, page, read_query, site

routes = Blueprint("host", __name__, url_prefix="/host")


@routes.before_request
def check_host() -> None:
    if site().password:
        return password.require()
    in_link = (request.view_args or {}).get("key")
    if (keys.digest(in_link) if in_link else access.key_hash(access.HOST)) != site().host_key_hash:
        raise Forbidden(_("Use the private link that Companion printed when it last started."))
    return None


@routes.get("/<key>")
def enter(key: str) -> Response:
    """Moves the key out of the address bar."""
    response = redirect(url_for(".tonight"), 303)
    access.set_cookie(response, access.HOST, key)
    response.delete_cookie(access.HOST, "/host")  # An older one there would hide it.
    return response


@routes.get("")
def tonight() -> Response:
    if caller().wants_json:
        return tables()
    groups = [(each, site().groups.season(each).evenings) for each in site().groups.all()]
    groups.sort(key=lambda each: each[1][-1].table.day if each[1] else "", reverse=True)
    return page(
        "host.html",
        groups=groups,
        reach=reach.now(),
        offers_starter=site().write_starter is not None,
        has_starter="starter" in request.args,
    )


@routes.get("/reach")
def reach_edition() -> Response:
    return Response(reach.now(request.args.get("since", 0, int)).edition)


@routes.get("/qr.svg")
def qr_code() -> Response:
    bases = one_of(reach.now().base, *site().where.addresses())
    return downloads.qr_response(**read_query(path=exact_text(100), base=bases))


@routes.post("/starter")
def starter() -> Response:
    try:
        (site().write_starter or abort(404))()
    except (OSError, UnicodeError) as error:
        raise NotSaved(_("The desktop takes no file: %(reason)s", reason=str(error))) from None
    return done({}, then=url_for(".tonight", starter="done"))


@routes.get("/tables")
def tables() -> Response:
    groups, deleted = site().groups.all(), site().groups.all(deleted=True)
    # The tables of a group's file that is not wholly read in may yet be dropped.
    whole = {None, *(group.code for group in groups)}
    listings = [each for each in site().tables.listings() if each.group in whole]
    if caller().wants_json:
        named = {"groups": _named(groups), "deleted_groups": _named(deleted)}
        return as_json({"tables": [_listed(each) for each in listings], **named})
    return page("all-tables.html", listings=listings, groups=groups, deleted=deleted)


@routes.post("/tables/<code>/take")
def take(code: str) -> Response:
    table, key = site().tables.find(keys.clean_code(code)), keys.new_key()
    table.take_over(keys.digest(key))
    response = done({"code": table.code, "key": key}, then=addresses.table(table.code))
    return access.give_key(response, table.code, key)


@routes.post("/tables/<code>/delete")
def delete(code: str) -> Response:
    site().tables.delete(code := keys.clean_code(code))
    return done({"deleted": code}, then=url_for(".tables"))


@routes.post("/groups/<code>/take")
def take_group(code: str) -> Response:
    group, key = group_access.find_group(code), keys.new_key()
    site().groups.set_key(group, keys.digest(key))
    response = done({"code": group.code, "key": key}, then=addresses.group(group.code, "settings"))
    return group_access.give_key(response, group, key)


@routes.post("/groups/<code>/delete")
def delete_group(code: str) -> Response:
    site().groups.delete_for_good(code := keys.clean_code(code))
    return done({"deleted": code}, then=url_for(".tables"))


@routes.post("/groups/<code>/put-back")
def put_group_back(code: str) -> Response:
    site().groups.set_deleted(code := keys.clean_code(code), False)
    return done({"code": code}, then=addresses.group(code))


def _named(groups: list[Group]) -> list[dict[str, str]]:
    return [{"code": group.code, "name": group.name} for group in groups]


def _listed(listing: Listing) -> dict[str, object]:
    setup = listing.setup
    return {
        "code": listing.code,
        "opened": listing.opened,
        "game": setup and setup.game.id,
        "players": setup and listing.names,
        "date": listing.date,
        "practice": listing.practice,
        "group": listing.group if listing.in_season else None,
    }
