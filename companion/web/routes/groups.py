"""Founding a group, and all that its key can change."""

from collections.abc import Callable
from dataclasses import replace

from flask import Blueprint, abort, redirect, request
from werkzeug import Response

from companion.core.fields import Omittable, Reader, exact_text, switch
from companion.core.names import MAX_NAME, read_name, read_new_name
from companion.core.refusals import Conflict, Malformed, Missing
from companion.core.text import _
from companion.drawing import addresses
from companion.drawing.naming import without_isolates
from companion.groups import archive, report
from companion.groups.people import People, alphabetical
from companion.groups.registry import LooksDouble
from companion.tables import keys
from companion.tables.group_store import Group
from companion.tables.table import Table
from companion.web import access, creation, downloads, group_access, home_page, password, recent
from companion.web.caller import caller
from companion.web.context import (
    as_json,
    base_url,
    done,
    page,
    read_sent,
    request_language,
    site,
    typed_form,
)
from companion.web.errors import STATUS

routes = Blueprint("groups", __name__)
_read_token = Omittable(exact_text(100))


@routes.post("/groups")
def create() -> Response:
    password.require()
    name = read_sent(name=read_new_name, once=_read_token)["name"]
    return _found(name, creation.new_key(name))


@routes.post("/groups/import")
def import_group() -> Response:
    password.require()

    def open_it(data: bytes) -> Response:
        file, key = archive.unpack(data), creation.new_key(keys.digest(data))
        known = [each.group for each in group_access.known_groups(recent.tables())]
        taken = {group.name for group in known if group.key_hash != keys.digest(key)}
        if file.name in taken and creation.may_ask():
            text = _("This phone has a group called %(name)s already.", name=file.name)
            return home_page.show(409, {"group": text}, double=True)
        if file.name in taken:
            numbered = (f"{file.name[: MAX_NAME - 5]} ({number})" for number in range(2, 99))
            file = replace(file, name=next(name for name in numbered if name not in taken))
        with creation.within_allowance(key, 1 + len(file.dates) + len(file.taken_out)):
            return creation.group_created(site().groups.unpack(file, keys.digest(key)), key)

    return home_page.take_file("group", open_it)


@routes.post("/t/<code>/keep-as-group")
def keep(code: str) -> Response:
    table = access.held_table(code)
    readers = {"name": Omittable(read_new_name), "new": Omittable(switch)}
    fields = read_sent(**readers) if request.get_data() else {}
    has_a_choice = (_held_groups() or table.snapshot.group) and not site().groups.counts(table.code)
    if has_a_choice and creation.may_ask() and not fields.get("new"):
        return redirect(addresses.table(table.code, "add-to-group"), 303)
    password.require()
    # From the table's key, so that a second tap finds the same group.
    key = keys.derived_key(access.shown_key() or "", "group")
    return _found(fields.get("name") or _name_for(table), key, table)


@routes.get("/t/<code>/add-to-group")
def ask(code: str) -> Response:
    """Each question has an address of its own, so that Back sends no form again."""
    table, groups, twin = access.find_table(code), _held_groups(), None
    if "group" in request.args:
        groups = [group := group_access.held_group(request.args["group"])]
        twin = site().groups.season(group).evening(request.args.get("twin"))
    puts_back = [each.code for each in groups] == [table.snapshot.group]
    if not puts_back:
        table.check_holder(access.key_hash())
    if site().groups.counts(table.code):
        return redirect(addresses.table(table.code, "story"), 303)
    if "group" in request.args and not twin:  # The settings offer only what passes this.
        site().groups.check_addable(group, table)
    return page(
        "groups/choose.html", code=table.code, groups=groups, twin=twin, puts_back=puts_back
    )


@routes.post("/t/<code>/add-to-group")
def add(code: str) -> Response:
    table = access.held_table(code)
    fields = read_sent(group=exact_text(100), key=_read_token, anyway=_read_token)
    group = group_access.held_group(fields["group"], fields.get("key"))
    return _bring_in(group, table.code, lambda ask: site().groups.add(group, table, ask))


@routes.get("/g/<code>/key/<key>")
def receive_key(code: str, key: str) -> Response:
    """Moves the key out of the address bar."""
    group = group_access.held_group(code, key)
    return group_access.give_key(redirect(addresses.group(group.code), 303), group, key)


@routes.get("/g/<code>/key.svg")
def pass_key_on(code: str) -> Response:
    return downloads.qr_response(_key_link(group_access.held_group(code)))


@routes.get("/g/<code>/settings")
def settings(code: str) -> Response:
    return _settings_page(group_access.held_group(code))


@routes.post("/g/<code>/rename")
def rename(code: str) -> Response:
    return _edit(code, lambda group: site().groups.rename(group, **read_sent(name=read_new_name)))


@routes.post("/g/<code>/people/rename")
def rename_person(code: str) -> Response:
    return _respell(code, People.renamed, name=read_name, to=read_new_name)


@routes.post("/g/<code>/people/merge")
def merge_people(code: str) -> Response:
    return _respell(code, People.merged, name=read_name, into=read_name)


@routes.post("/g/<code>/people/separate")
def separate_spelling(code: str) -> Response:
    return _respell(code, People.separated, name=read_name)


@routes.post("/g/<code>/remove")
def take_out(code: str) -> Response:
    group = group_access.held_group(code)
    site().groups.take_out(group, table := _sent_table())
    return _changed(group, addresses.table(table, "story"))


@routes.post("/g/<code>/put-back")
def put_back(code: str) -> Response:
    group, table = group_access.held_group(code), _sent_table()
    return _bring_in(group, table, lambda ask: site().groups.put_back(group, table, ask))


@routes.post("/g/<code>/delete")
def delete(code: str) -> Response:
    site().groups.set_deleted((group := group_access.held_group(code)).code, True)
    return done({"deleted": group.code}, then="/")


def _found(name: str, key: str, table: Table | None = None) -> Response:
    with creation.within_allowance(key):
        group = site().groups.found(name, keys.digest(key), table)
    if table and not (table.snapshot.group == group.code and site().groups.counts(table.code)):
        # It has left the group that it founded.
        return _found(name, keys.new_key(), table)
    return creation.group_created(group, key)


def _held_groups() -> list[Group]:
    if access.is_host():
        return site().groups.all()
    return [each.group for each in group_access.known_groups([]) if each.has_key]


def _bring_in(group: Group, table: str, change: Callable[[bool], None]) -> Response:
    try:
        change(creation.may_ask())
    except LooksDouble as double:
        question = addresses.table(table, "add-to-group", group=group.code, twin=double.twin.code)
        return redirect(question, 303)
    return _changed(group)


def _sent_table() -> str:
    return keys.clean_code(read_sent(table=exact_text(100), anyway=_read_token)["table"])


def _name_for(table: Table) -> str:
    first = table.snapshot.position.state.names[0]
    name = without_isolates(request_language().say(_("%(name)s and friends", name=first)))
    return name if len(name) <= MAX_NAME else first


def _key_link(group: Group) -> str:
    return addresses.group(group.code, "key", group_access.shown_key(group) or abort(404))


def _respell(code: str, spell: Callable[..., dict[str, str]], **readers: Reader[str]) -> Response:
    def change(group: Group) -> None:
        fields = read_sent(**readers)
        site().groups.respell(group, lambda people: spell(people, **fields))

    return _edit(code, change)


def _edit(code: str, change: Callable[[Group], None]) -> Response:
    group = group_access.held_group(code)
    try:
        change(group)
    except (Malformed, Conflict, Missing) as refusal:
        if caller().wants_json or not caller().sent_form:
            raise
        form = request.path.removeprefix(addresses.group(code)).strip("/")
        return _settings_page(group, STATUS[type(refusal)], {form: refusal.problem}, typed_form())
    return _changed(group, addresses.group(group.code, "settings"))


def _changed(group: Group, then: str | None = None) -> Response:
    if not caller().wants_json:
        return redirect(then or addresses.group(group.code), 303)
    group = site().groups.find(group.code)
    season = site().groups.season(group)
    return as_json(report.as_plain(group, season, None, request_language().code))


def _settings_page(
    group: Group, status: int = 200, errors: object = None, typed: object = None
) -> Response:
    people = site().groups.season(group).people
    return page(
        "groups/settings.html",
        status,
        group=group,
        names=alphabetical(people.names, request_language().code),
        spellings=people.other_spellings(),
        key_link=group_access.shown_key(group) and base_url() + _key_link(group),
        addable=[
            each for each in recent.tables() if each.setup and not (each.group or each.practice)
        ],
        errors=errors or {},
        typed=typed or {},
    )
