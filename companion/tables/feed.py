"""Who follows a table. Writers publish from any thread; followers wait on the event loop."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Generic, TypeVar

T = TypeVar("T")


class Feed(Generic[T]):
    """Holds only the latest value, so a slow follower skips ahead and delays nobody."""

    def __init__(self, latest: T) -> None:
        self.latest = latest
        self._followers: set[asyncio.Event] = set()
        self._loop: asyncio.AbstractEventLoop | None = None

    def publish(self, latest: T) -> None:
        self.latest = latest
        if self._followers and self._loop:
            self._loop.call_soon_threadsafe(self._wake)

    @contextmanager
    def followed(self, changed: asyncio.Event) -> Iterator[None]:
        """Sets `changed` after each publication."""
        self._loop = asyncio.get_running_loop()
        self._followers.add(changed)
        try:
            yield
        finally:
            self._followers.discard(changed)

    def _wake(self) -> None:
        for changed in self._followers:
            changed.set()
