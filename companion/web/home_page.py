"""The home page, which also says what was wrong with a code or a file that was sent from it."""

from collections.abc import Callable

from flask import request
from werkzeug import Response

from companion.core.refusals import Malformed, TooLarge
from companion.web import creation, group_access, recent
from companion.web.caller import caller
from companion.web.errors import STATUS


def show(
    status: int = 200, errors: object = None, typed_code: str = "", double: bool = False
) -> Response:
    tables = recent.tables()
    return creation.form_page(
        "home.html",
        status,
        recent=tables,
        groups=group_access.known_groups(tables),
        errors=errors or {},
        typed_code=typed_code,
        double=double,
    )


def take_file(field: str, open_it: Callable[[bytes], Response]) -> Response:
    """The file is in this field of the page's form, or is a script's whole body."""
    upload = request.files.get(field) if caller().sent_form else None
    try:
        return open_it(request.get_data() if upload is None else upload.read())
    except (Malformed, TooLarge) as refusal:
        if not caller().wants_page:
            raise
        return show(STATUS[type(refusal)], {field: refusal.text})
