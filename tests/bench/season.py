"""The season page of a large group, and taps at another table while it is read."""

import random
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import date, timedelta
from statistics import median

from tests.bench.checkouts import running
from tests.bench.neighbours import taps_while
from tests.bench.taps import table_at
from tests.support.groups import Club
from tests.support.records import NAMES, example

EVENINGS = 500
CAST = [*NAMES, "Frida", "Gus", "Hanne", "Ivo", "Jule", "Kari", "Lars"]


async def measure(_checkouts):
    with running() as server:
        club, chance = Club.found(server), random.Random(0)
        record = example("olmen-whole-evening")
        for week in range(EVENINGS):
            day = date(2015, 1, 1) + timedelta(weeks=week)
            club.open(record, players=chance.sample(CAST, 5), date=str(day))

        def page():
            return _timed(server, "GET", club.path)[0]

        usual = median(page() for _visit in range(21))
        yield f"The season of {EVENINGS} evenings: median {usual:.0f} ms"
        person = f"{club.path}/person?name={CAST[0]}"
        pairs = [(page(), _timed(server, "GET", person)[0]) for _visit in range(21)]
        season, own = map(median, zip(*pairs, strict=True))
        yield f"A person's page: median {own:.0f} ms, {own / season:.2f} times the season's"
        first = []
        for _restart in range(5):
            server.kill()
            server.start()
            first.append(page())
        yield f"As the first request after a restart: median {median(first):.0f} ms"

        table, actions = await table_at(server.port, 0, deals=199)
        actions = iter(actions)
        download = f"{club.path}/group.companion"
        file = _timed(server, "GET", download)[1]
        for name, others in {
            "10 phones read it 5 times each": lambda: _at_once(page, 10, 5),
            f"it is downloaded ({len(file) / 1e6:.1f} MB)": lambda: _timed(server, "GET", download),
            "that file is opened": lambda: _timed(server, "POST", "/groups/import", file),
        }.items():
            _times, line = await taps_while(name, others, table, actions)
            yield line
        table.close()


def _at_once(ask, phones, times):
    with ThreadPoolExecutor(phones) as pool:
        list(pool.map(lambda _number: ask(), range(phones * times)))


def _timed(server, method, path, body=None):
    began = time.perf_counter()
    with closing(server.connect()) as connection:
        connection.timeout = 300
        connection.request(method, path, body, {"Accept-Encoding": "gzip"})
        response = connection.getresponse()
        content = response.read()
    assert response.status in (200, 201), content
    return (time.perf_counter() - began) * 1000, content
