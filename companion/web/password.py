"""The server's password, if it has one: who may open tables and groups, and act as the host."""

import logging
import secrets
import unicodedata
from contextlib import suppress
from pathlib import Path

from flask import after_this_request, g, redirect, request
from werkzeug import Response

from companion.core.refusals import Refusal, TooMany
from companion.core.text import _
from companion.tables import keys
from companion.web import access
from companion.web.caller import caller
from companion.web.context import PASSWORD_FIELD, Password, page, site
from companion.web.limits import ANYWHERE

HEADER = "X-Companion-Password"
SALT_FILE = "companion.salt"
_THEN_GET = "then_get"  # in the form, if what was interrupted was not a form itself
log = logging.getLogger(__name__)


class PasswordNeeded(Refusal):
    """The sender has not shown the server's password."""


def kept_in(folder: Path, words: str) -> Password:
    """The salt outlasts a restart. Without it, guesses could be sent as cookies, unlimited."""
    file, salt = folder / SALT_FILE, secrets.token_hex(32)
    try:
        file.touch(0o600)
        if kept := file.read_text("latin-1"):
            salt = kept
        else:
            file.write_text(salt)
    except OSError as error:
        log.warning("Cannot keep %s (%s), so a restart signs everyone out.", file, error.strerror)
    return Password(_tidy(words), keys.derived_key(salt, keys.digest(_tidy(words))))


def require() -> None:
    password = site().password
    if password is None or access.is_host():
        return
    if HEADER not in request.headers:
        raise PasswordNeeded(_("This needs the server's password."))
    sent = request.headers[HEADER]
    with suppress(UnicodeError):  # curl sends UTF-8, and Python's clients Latin-1.
        sent = sent.encode("latin-1").decode()
    _check(password, sent)


def ask(refusal: Refusal) -> Response:
    """A page whose form sends the interrupted request again, with the password in it."""
    posted = request.method == "POST"
    fields = list(request.form.items(multi=True)) if posted else [(_THEN_GET, "true")]
    return page(
        "password.html",
        401,
        action=_asked_at(),
        address=_asked_at() if (_THEN_GET, "true") in fields else "/",
        field=PASSWORD_FIELD,
        fields=[(name, value) for name, value in fields if name != PASSWORD_FIELD],
        files=list(request.files),
        errors={refusal.field: refusal.problem},
    )


def sign_in() -> Response | None:
    """Runs before every request, as that form goes to the address that asked."""
    password = site().password
    if password is None or not caller().sent_form or PASSWORD_FIELD not in request.form:
        return None
    _check(password, request.form[PASSWORD_FIELD])
    g.knows_password = True

    @after_this_request
    def remember(response: Response) -> Response:
        access.set_cookie(response, access.PASS, password.cookie)
        return response

    if _THEN_GET in request.form:
        return redirect(_asked_at(), 303)
    return None


def _asked_at() -> str:
    """With one slash in front, as two would name another host."""
    return "/" + request.full_path.lstrip("/\\").removesuffix("?")


def _check(password: Password, typed: str) -> None:
    limits, typed = site().limits, _tidy(typed)
    allowances = ((limits.wrong_passwords, access.client()), (limits.all_guesses, ANYWHERE))
    if any(allowance.spent(who) for allowance, who in allowances):
        log.warning("Too many wrong passwords have been tried; new ones are refused for a while.")
        raise TooMany(_("Too many wrong passwords. Try again in ten minutes."))
    if not keys.same(typed, password.words):
        for allowance, who in allowances:
            allowance.count(who, keys.digest(typed))
        raise PasswordNeeded(_("That is not the password."), PASSWORD_FIELD)


def _tidy(words: str) -> str:
    """Keyboards differ in how they write an accent, and add a space after a word."""
    return unicodedata.normalize("NFC", words.encode(errors="replace").decode()).strip()
