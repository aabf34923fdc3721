"""Whole bodies, in and out. A slow phone holds no thread, and a large body waits on disk."""

import asyncio
import io
import tempfile
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import IO, Any

from companion.core.refusals import NotSaved
from companion.core.text import _

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

PIECE = 64 << 10  # the most of one body that is kept in memory
UPLOAD_SECONDS = 120


def spool() -> IO[bytes]:
    return tempfile.SpooledTemporaryFile(PIECE)


def spooled(content: bytes) -> IO[bytes]:
    if len(content) > PIECE:
        with suppress(OSError):  # A record can still be rescued from a full disk.
            file = spool()
            file.write(content)
            file.seek(0)
            return file
    return io.BytesIO(content)


async def receive_into(body: IO[bytes], receive: Receive, limit: int) -> None:
    """Stops just past the limit, and leaves the length for Flask to refuse."""
    async with asyncio.timeout(UPLOAD_SECONDS):
        while body.tell() <= limit:
            message = await receive()
            if message["type"] == "http.disconnect":
                raise ConnectionAbortedError
            try:
                body.write(message.pop("body", b""))
            except OSError:
                raise NotSaved(_("The server has no room for this file.")) from None
            if not message.get("more_body"):
                return


async def send_from(body: IO[bytes], send: Send) -> None:
    with body:
        more = True
        while more:
            piece = body.read(PIECE)
            more = len(piece) == PIECE
            await send({"type": "http.response.body", "body": piece, "more_body": more})
