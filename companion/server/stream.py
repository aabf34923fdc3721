"""The event stream. Flask admits a follower; from then on it costs a coroutine, not a thread."""

import asyncio
from collections.abc import Awaitable, Callable

from companion.drawing.viewer import Viewer

BEAT_SECONDS = 2  # Phones take five seconds of silence for a lost connection.
STREAM_SECONDS = 30 * 60  # Phones reconnect at once; anything else is gone for good.


class Stream:
    def __init__(self, viewer: Viewer) -> None:
        self._viewer = viewer
        self._woken = asyncio.Event()
        self._stopped = False

    def stop(self) -> None:
        self._stopped = True
        self._woken.set()

    async def run(self, write: Callable[[bytes], Awaitable[None]]) -> None:
        loop, table = asyncio.get_running_loop(), self._viewer.table
        ends = loop.time() + STREAM_SECONDS
        with table.feed.followed(self._woken):
            while not (self._stopped or table.snapshot.deleted) and loop.time() < ends:
                self._woken.clear()
                await write(self._viewer.events())
                beat = loop.call_later(BEAT_SECONDS, self._woken.set)
                await self._woken.wait()
                beat.cancel()
