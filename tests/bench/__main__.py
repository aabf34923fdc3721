"""The benchmark. See docs/performance.md."""

import asyncio
import gc
import inspect
import resource
from pathlib import Path

import click

from tests.bench import browser, neighbours, season, taps
from tests.support.records import ROOT

# Each takes the checkouts, this one first, and yields lines.
PARTS = {
    "table": taps.one_table,
    "club": taps.club,
    "memory": taps.comings_and_goings,
    "long": taps.long_evening,
    "frame": browser.finger_to_frame,
    "load": browser.first_load,
    "neighbours": neighbours.ordinary,
    "extremes": neighbours.extreme,
    "season": season.measure,
}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option(
    "--against",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Another checkout, to measure in the same run.",
)
def main(parts, against):
    if against and not (against / "companion" / "__main__.py").exists():
        raise click.BadParameter(f"{against} is not a checkout of Companion")
    _soft, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 10_000), most_files))
    for part in parts or PARTS:
        gc.collect()
        gc.disable()  # A pause in the measuring process would be put down to the server.
        lines = PARTS[part]([ROOT, against] if against else [ROOT])
        if inspect.isasyncgen(lines):
            asyncio.run(show(lines))
        else:
            for line in lines:
                click.echo(line)


async def show(lines):
    async for line in lines:
        click.echo(line)


main()
