"""The ASGI app: hands whole requests to Flask, and keeps the streams that Flask admits."""

import asyncio
import io
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from a2wsgi.wsgi import build_environ
from flask import Flask

from companion.web.limits import body_limit
from companion.web.stream import SCOPE_KEY, Follower

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

THREADS = 10
UPLOAD_SECONDS = 120


class Gateway:
    def __init__(self, app: Flask) -> None:
        self._flask = app
        self._threads = ThreadPoolExecutor(THREADS)
        self._followers: set[Follower] = set()

    def end_streams(self) -> None:
        for follower in self._followers:
            follower.stop()

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        body = await _whole_body(scope, receive)
        if body is None:
            return
        loop = asyncio.get_running_loop()
        start, content = await loop.run_in_executor(self._threads, self._ask_flask, scope, body)
        await send(start)
        if SCOPE_KEY in scope:
            await self._stream(scope.pop(SCOPE_KEY), receive, send)
        else:
            await send({"type": "http.response.body", "body": content})

    def _ask_flask(self, scope: Message, body: bytes) -> tuple[Message, bytes]:
        """One trip to a thread and back. a2wsgi's middleware makes five, to stream both ways."""
        start: Message = {"type": "http.response.start"}

        def start_response(status: str, headers: list[tuple[str, str]], _error: Any = None) -> Any:
            start["status"] = int(status[:3])
            start["headers"] = [(name.lower().encode(), text.encode()) for name, text in headers]

        environ: Any = build_environ(scope, io.BytesIO(body))  # type: ignore[arg-type]
        return start, b"".join(self._flask(environ, start_response))

    async def _stream(self, follower: Follower, receive: Receive, send: Send) -> None:
        hang_up = asyncio.ensure_future(receive())
        hang_up.add_done_callback(lambda _future: follower.stop())
        self._followers.add(follower)
        try:
            await follower.run(
                lambda data: send({"type": "http.response.body", "body": data, "more_body": True})
            )
            await asyncio.wait_for(send({"type": "http.response.body"}), 1)
        except TimeoutError:
            pass  # A stalled reader; the server closes its connection.
        finally:
            self._followers.discard(follower)
            hang_up.cancel()


async def _whole_body(scope: Message, receive: Receive) -> bytes | None:
    """Waits here, so that a phone on bad Wi-Fi holds none of Flask's threads.

    Past the limit it stops reading, and leaves the length for Flask to refuse.
    """
    headers, limit = dict(scope["headers"]), body_limit(scope["path"])
    if int(headers.get(b"content-length", 0)) > limit:
        return b""
    body, more = bytearray(), True
    try:
        async with asyncio.timeout(UPLOAD_SECONDS):
            while more and len(body) <= limit:
                message = await receive()
                if message["type"] == "http.disconnect":
                    return None
                body += message.get("body", b"")
                more = message.get("more_body", False)
    except TimeoutError:
        return None
    if b"transfer-encoding" in headers:
        framing = (b"transfer-encoding", b"content-length")
        scope["headers"] = [header for header in scope["headers"] if header[0] not in framing]
        scope["headers"].append((b"content-length", b"%d" % len(body)))
    return bytes(body)
