"""The benchmark: `python -m tests.bench [PART...]`. See docs/performance.md."""

import asyncio
import gc
import resource
import sys

from tests.bench import browser, servers


def on_servers(measure):
    async def run():
        async for line in measure():
            print(line, flush=True)

    return lambda: asyncio.run(run())


PARTS = {
    "table": on_servers(servers.one_table),
    "club": on_servers(servers.club),
    "memory": on_servers(servers.comings_and_goings),
    "long": on_servers(servers.long_evening),
    "browser": lambda: print(*browser.measure(), sep="\n"),
}

if unknown := set(sys.argv[1:]) - set(PARTS):
    sys.exit(f"No part is called {unknown.pop()}. Choose from {', '.join(PARTS)}.")
_soft, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 10_000), most_files))
gc.freeze()  # A pause in the measuring process would be put down to the server.
for part in sys.argv[1:] or PARTS:
    PARTS[part]()
