"""Keeps the laptop from sleeping while a table is in play."""

import logging
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from wakepy import keep

from companion.tables.registry import Tables

QUIET_MS = 30 * 60_000  # Many evenings are never ended; people just leave.
LOOK_SECONDS: float = 2
log = logging.getLogger(__name__)


@contextmanager
def awake_during_play(tables: Tables) -> Iterator[None]:
    # A thread of its own: wakepy may block, and must let go in the thread that took hold.
    stop = threading.Event()
    watcher = threading.Thread(target=_watch, args=(tables, stop), daemon=True)
    watcher.start()
    try:
        yield
    finally:
        stop.set()
        watcher.join(2)


def _any_in_play(tables: Tables) -> bool:
    return any(tables.in_play(each, QUIET_MS) for each in tables.all_in_memory())


def _watch(tables: Tables, stop: threading.Event) -> None:
    while not stop.wait(LOOK_SECONDS):
        if _any_in_play(tables):
            with keep.running(on_fail="pass") as mode:
                if not mode.active and sys.stderr.isatty():  # A service has nobody to tell.
                    log.warning("Cannot keep this computer awake. See that it does not sleep.")
                while not stop.wait(LOOK_SECONDS) and _any_in_play(tables):
                    pass
