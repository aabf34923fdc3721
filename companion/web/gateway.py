"""The ASGI app: hands whole requests to Flask, and keeps the streams that Flask admits."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

from a2wsgi import WSGIMiddleware
from flask import Flask

from companion.web.limits import body_limit
from companion.web.stream import SCOPE_KEY, Follower

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

UPLOAD_SECONDS = 120


class Gateway:
    def __init__(self, app: Flask) -> None:
        self._flask: Any = WSGIMiddleware(app)  # type: ignore[arg-type]
        self._followers: set[Follower] = set()

    def end_streams(self) -> None:
        for follower in self._followers:
            follower.stop()

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        body = await _whole_body(scope, receive)
        if body is None:
            return

        async def replay_body() -> Message:
            return {"type": "http.request", "body": body}

        async def pass_on(message: Message) -> None:
            if SCOPE_KEY not in scope or message["type"] == "http.response.start":
                await send(message)

        await self._flask(scope, replay_body, pass_on)
        if SCOPE_KEY in scope:
            await self._stream(scope.pop(SCOPE_KEY), receive, send)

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
