"""The event stream. Flask admits a follower; from then on it costs a coroutine, not a thread."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass

from companion.language import Language
from companion.snapshot import Snapshot
from companion.table import Table
from companion.web import board
from companion.web.limits import Limits

SCOPE_KEY = "companion.follower"
BEAT_SECONDS = 2  # Phones take five seconds of silence for a lost connection.
SEND_SECONDS = 20
STREAM_SECONDS = 30 * 60  # Phones reconnect at once; anything else is gone for good.


@dataclass(eq=False)
class Follower:
    table: Table
    language: Language
    key_hash: str | None
    base_url: str
    limits: Limits

    def __post_init__(self) -> None:
        self._woken = asyncio.Event()
        self._stopped = False

    def stop(self) -> None:
        self._stopped = True
        self._woken.set()

    async def run(self, write: Callable[[bytes], Awaitable[None]]) -> None:
        self.limits.open_streams += 1
        try:
            with self.table.feed.followed(self._woken), suppress(TimeoutError):
                await self._follow(write)
        finally:
            self.limits.open_streams -= 1

    async def _follow(self, write: Callable[[bytes], Awaitable[None]]) -> None:
        loop = asyncio.get_running_loop()
        shown, ends = None, loop.time() + STREAM_SECONDS
        while not self._stopped and loop.time() < ends:
            self._woken.clear()
            snapshot = self.table.snapshot
            if snapshot.deleted:
                return
            news = b"" if snapshot is shown else self._board(snapshot)
            shown = snapshot
            async with asyncio.timeout(SEND_SECONDS):
                await write(b"%bevent: time\ndata: %d\n\n" % (news, self.table.now()))
            beat = loop.call_later(BEAT_SECONDS, self._woken.set)
            await self._woken.wait()
            beat.cancel()

    def _board(self, snapshot: Snapshot) -> bytes:
        role = snapshot.role(self.key_hash)
        return board.event(snapshot, board.Audience(self.language, role, self.base_url))
