"""Puts the app together on a data folder, for `companion serve` and for `flask run` alike."""

import atexit
import os
import sys
from collections.abc import Callable
from pathlib import Path

import click
from flask import Flask
from flask.helpers import get_debug_flag
from werkzeug.serving import is_running_from_reloader

from companion import terminal
from companion.drawing import assets, render
from companion.server.network import Whereabouts
from companion.tables import keys
from companion.tables.database_file import CannotOpen, data_folder
from companion.tables.registry import Tables
from companion.tables.store import Store
from companion.tables.timekeeper import Timekeeper
from companion.web import password
from companion.web.app import build_app

PASSWORD_VARIABLE = "COMPANION_PASSWORD"


def assemble(
    store: Store, folder: Path, where: Whereabouts, starter: Callable[[], None] | None = None
) -> tuple[Flask, Tables, str, str | None]:
    """The app, its tables, the welcome to print, and the path of the private link."""
    words = os.environ.get(PASSWORD_VARIABLE, "").strip()
    if PASSWORD_VARIABLE in os.environ and not words:
        click.echo(f"{PASSWORD_VARIABLE} is empty, so anyone can open tables.", err=True)
    tables, host_key = Tables(store, Timekeeper()), keys.new_key()
    locked_by = password.kept_in(folder, words) if words else None
    # A starter would start it without the password.
    app = build_app(tables, where, keys.digest(host_key), locked_by, None if words else starter)
    host_path = None if locked_by else f"/host/{host_key}"
    welcome = terminal.welcome(where.addresses(), host_path, sys.stdout.encoding)
    return app, tables, f"Tables are kept in {folder}\n{welcome}", host_path


def for_flask(data: str | None) -> Flask:
    command = click.get_current_context(silent=True)
    options = command.params if command and command.info_name == "run" else {}
    reloads = options.get("reload", False)
    if (get_debug_flag() if reloads is None else reloads) and not is_running_from_reloader():
        # This process only watches the files. The one that it starts needs the data folder.
        return Flask(__name__)
    folder = data_folder(data)
    try:
        store = Store(folder)
    except CannotOpen as error:
        raise click.ClickException(str(error)) from None
    atexit.register(store.close)
    where = Whereabouts(options.get("host", "127.0.0.1"), options.get("port", 5000))
    app, _tables, welcome, _host_path = assemble(store, folder, where)
    if app.debug:  # Flask's reloader watches only Python.
        render.follow_edits()
        app.before_request(assets.forget)
    if options:  # `flask routes` and `flask shell` serve nobody.
        click.echo(welcome)
    return app
