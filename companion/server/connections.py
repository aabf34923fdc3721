"""Closes the connections on which the server waits in vain, and keeps their number in bounds."""

import asyncio
import sys
from collections.abc import Iterable
from typing import Any

from uvicorn.protocols.http.h11_impl import H11Protocol

# On Windows, select() ends the process if it is given more than 512 sockets.
MAX_STREAMS, MAX_CONNECTIONS = (300, 480) if sys.platform == "win32" else (5000, 6000)
BACKLOG = 16 if sys.platform == "win32" else 2048  # So many are accepted before any is closed.
SILENT_SECONDS: float = 20


class Connection(H11Protocol):
    """uvicorn itself times only the pause between two requests.

    This is its h11 protocol, as httptools takes headers of any size. The class is not public, so
    pyproject.toml pins uvicorn.
    """

    heard = 0.0  # when the peer last did its part; a request's head counts once it is whole

    @property
    def awaited(self) -> bool:
        """Whether it is for the peer to send something, or to take what it was sent."""
        cycle = self.cycle
        return not cycle or cycle.response_complete or cycle.more_body or self.flow.write_paused

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self.heard = self.loop.time()
        if len(self.connections) > MAX_CONNECTIONS:
            for connection in _longest_silent_first(self.connections)[: MAX_CONNECTIONS // 20]:
                connection.drop()

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        if self.cycle and not self.cycle.response_complete:
            self.heard = self.loop.time()

    def pause_writing(self) -> None:
        self.heard = self.loop.time()
        super().pause_writing()

    def on_response_complete(self) -> None:
        self.heard = self.loop.time()
        super().on_response_complete()

    def drop(self) -> None:
        self.connections.discard(self)
        self.transport.abort()  # Closing would wait for the peer to read what is left.


def drop_the_silent(connections: Iterable[Any]) -> None:
    long_ago = asyncio.get_running_loop().time() - SILENT_SECONDS
    for connection in _longest_silent_first(connections):
        if connection.heard < long_ago:
            connection.drop()


def _longest_silent_first(connections: Iterable[Any]) -> list[Connection]:
    return sorted((each for each in connections if each.awaited), key=lambda each: each.heard)
