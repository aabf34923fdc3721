"""The `companion` command."""

import io
import json
import re
import sys
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

import click

from companion import __version__, terminal
from companion.core.documents import check_size
from companion.core.log import Log, Position
from companion.core.record import MAX_RECORD_BYTES, parse_record
from companion.core.refusals import Refusal
from companion.drawing.language import ENGLISH
from companion.games import GAMES
from companion.server.network import MAX_HOST, Whereabouts
from companion.tables.database_file import CannotOpen, back_up, data_folder
from companion.tables.public_state import replayed_state
from companion.tables.store import Store

_USUAL_PORTS = {"http": ":80", "https": ":443"}


class _ServesByDefault(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if not args or (args[0].startswith("-") and args[0] not in ("-h", "--help", "--version")):
            args = ["serve", *args]
        return super().parse_args(ctx, args)


@click.group(cls=_ServesByDefault, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="companion")
def main() -> None:
    """A referee's companion for Olmen and Velg regler.

    With no command it serves, and takes the options of `companion serve`:
    --host, --port, --data, --url and --no-browser.
    """
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # Not every console can show every name.


def _base_url(_ctx: click.Context, _param: click.Parameter, value: str | None) -> str | None:
    if value is None:
        return None
    with suppress(ValueError):
        parts = urlsplit(value.strip() if "://" in value else f"http://{value.strip()}")
        bare = not (parts.path.strip("/") or parts.query or parts.fragment)
        plain = re.fullmatch(r"[\w.:\[\]-]+", parts.netloc) and len(parts.netloc) <= MAX_HOST
        if parts.scheme in _USUAL_PORTS and parts.hostname and parts.port != 0 and bare and plain:
            # Written as browsers write it in Origin, which is compared with it.
            host = parts.netloc.lower().removesuffix(_USUAL_PORTS[parts.scheme])
            return f"{parts.scheme}://{host}"
    raise click.BadParameter("give an address without a path, such as http://192.168.1.20:8000")


_data_option = click.option(
    "--data",
    "folder",
    type=click.Path(path_type=Path, readable=False),
    callback=lambda _ctx, _param, given: data_folder(given),
    metavar="DIR",
    help="Folder of the database.  [default: your data folder]",
)


@main.command()
@click.option("--host", default="0.0.0.0", help="Address to listen on.  [default: all interfaces]")
@click.option("--port", default=8000, type=click.IntRange(0, 65535), show_default=True)
@_data_option
@click.option("--url", callback=_base_url, metavar="BASE", help="Address to put in QR codes.")
@click.option("--no-browser", is_flag=True, help="Do not open the host's page.")
def serve(host: str, port: int, folder: Path, url: str | None, no_browser: bool) -> None:
    """Serve tables to the phones on this network.

    With COMPANION_PASSWORD set, only those who know it can open tables and groups.
    """
    # Imported here so that `replay` starts without Flask and uvicorn.
    from companion import startup
    from companion.server import desktop, faults, serving

    def ready() -> None:
        click.echo(welcome)
        if host_path and desktop.exists() and sys.stdout.isatty() and not no_browser:
            desktop.browse(where.for_this_machine() + host_path)

    options = ["--host", host, "--port", str(port), "--data", str(folder.resolve())]
    options += ["--url", url] if url else []
    starter = partial(desktop.write_starter, options) if desktop.exists() else None
    faults.start_log()
    try:
        with closing(serving.listen(host, port)) as listener, closing(Store(folder)) as store:
            where = Whereabouts(host, listener.getsockname()[1], url)
            app, tables, welcome, host_path = startup.assemble(store, folder, where, starter)
            with suppress(KeyboardInterrupt):
                serving.run(app, tables, listener, on_ready=ready)
    except (CannotOpen, serving.CannotListen) as error:
        raise click.ClickException(str(error)) from None


@main.command()
@click.argument("file", type=Path)
@_data_option
def backup(file: Path, folder: Path) -> None:
    """Copy all tables and groups to one checked file, even during play."""
    try:
        tables, kept = back_up(folder, file.expanduser())
    except CannotOpen as error:
        raise click.ClickException(str(error)) from None
    click.echo(f"Copied and checked {tables} table{'s' * (tables != 1)} from {folder} to {file}")
    if kept:
        click.echo(f"The backup that was there is now {kept}")


@main.command()
@click.argument("files", nargs=-1, required=True, type=Path, metavar="FILE...")
@click.option("--json", "as_json", is_flag=True, help="Print the final state, one line a file.")
def replay(files: tuple[Path, ...], as_json: bool) -> None:
    """Print the score sheet of each record."""
    failed = False
    for path in files:
        try:
            position = _replay_file(path)
        except (OSError, Refusal) as error:
            reason = error.text if isinstance(error, Refusal) else error.strerror
            click.echo(f"{path}: {ENGLISH.say(reason)}", err=True)
            failed = True
            continue
        game = position.setup.game
        if as_json:
            click.echo(json.dumps(replayed_state(position), default=ENGLISH.say))
        else:
            click.echo(f"{path}\n{terminal.sheet_text(game.title, game.sheet(position.state))}\n")
    if failed:
        sys.exit(1)


def _replay_file(path: Path) -> Position:
    with path.open("rb") as file:
        data = file.read(MAX_RECORD_BYTES + 1)
    check_size(len(data), MAX_RECORD_BYTES)
    return Log.replay(parse_record(data, GAMES)).position
