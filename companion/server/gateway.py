"""The ASGI app: hands whole requests to Flask, and keeps the streams that Flask admits."""

import asyncio
import logging
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from typing import IO, Any
from weakref import WeakValueDictionary

from a2wsgi.wsgi import build_environ
from flask import Flask

from companion.core.refusals import Refusal, TooMany
from companion.core.text import _
from companion.drawing.viewer import Viewer
from companion.server import bodies
from companion.server.bodies import Message, Receive, Send
from companion.server.connections import MAX_STREAMS
from companion.server.stream import Stream
from companion.web.context import REFUSED, STREAM_TO
from companion.web.limits import MAX_BODY_BYTES, MAX_FILES, body_limit, is_file

log = logging.getLogger(__name__)


class Gateway:
    def __init__(self, app: Flask) -> None:
        self._flask = app
        self._reading = ThreadPoolExecutor(8)
        self._posting = ThreadPoolExecutor(4)  # Its own, so that no tap waits for a reader.
        self._filing = ThreadPoolExecutor(1)  # Two files at once would take too much memory.
        self._turns: WeakValueDictionary[object, asyncio.Lock] = WeakValueDictionary()
        self._files = 0
        self.streams: set[Stream] = set()

    def end_streams(self) -> None:
        for stream in self.streams:
            stream.stop()

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if viewer := await self._answer(scope, receive, send):
            await self._stream(Stream(viewer), receive, send)

    async def _answer(self, scope: Message, receive: Receive, send: Send) -> Viewer | None:
        path, given = scope["path"], dict[str, object]()
        declared = dict(scope["headers"]).get(b"content-length")
        with bodies.spool() as body, ExitStack() as held:
            try:
                if int(declared or 0) <= body_limit(path):
                    if is_file(path) and not (declared and int(declared) <= MAX_BODY_BYTES):
                        held.enter_context(self._room_for_a_file())
                    await bodies.receive_into(body, receive, body_limit(path))
                    given = {"CONTENT_LENGTH": str(body.tell()), "HTTP_TRANSFER_ENCODING": ""}
                    body.seek(0)
            except Refusal as refusal:
                given = {REFUSED: refusal, "CONTENT_LENGTH": "0", "HTTP_TRANSFER_ENCODING": ""}
            except (ConnectionAbortedError, TimeoutError):
                return None
            start, answer = await self._in_a_thread(scope, body, given)
            await send(start)
            if isinstance(answer, Viewer):
                return answer
            await bodies.send_from(answer, send)
            return None

    @contextmanager
    def _room_for_a_file(self) -> Iterator[None]:
        if self._files >= MAX_FILES:
            raise TooMany(_("The server is busy with other files. Try again in a moment."))
        self._files += 1
        try:
            yield
        finally:
            self._files -= 1

    async def _in_a_thread(
        self, scope: Message, body: IO[bytes], given: dict[str, object]
    ) -> tuple[Message, IO[bytes] | Viewer]:
        """The readers of one table take turns, as do its taps, so no table takes all threads."""
        method, path, loop = scope["method"], scope["path"], asyncio.get_running_loop()
        if is_file(path):
            return await loop.run_in_executor(self._filing, self._ask_flask, scope, body, given)
        threads = self._posting if method == "POST" else self._reading
        async with self._turns.setdefault((method, *path.split("/")[:3]), asyncio.Lock()):
            return await loop.run_in_executor(threads, self._ask_flask, scope, body, given)

    def _ask_flask(
        self, scope: Message, body: IO[bytes], given: dict[str, object]
    ) -> tuple[Message, IO[bytes] | Viewer]:
        """One trip to a thread and back. a2wsgi's middleware makes five, to stream both ways."""
        start: Message = {"type": "http.response.start"}

        def start_response(status: str, headers: list[tuple[str, str]], _error: Any = None) -> Any:
            start["status"] = int(status[:3])
            start["headers"] = [(name.lower().encode(), text.encode()) for name, text in headers]

        def stream_to(viewer: Viewer) -> None:
            if len(self.streams) >= MAX_STREAMS:
                log.warning("Followers are turned away: %s streams are open.", MAX_STREAMS)
                raise TooMany(_("This server has as many followers as it can take."))
            admitted.append(viewer)

        admitted: list[Viewer] = []
        environ: Any = build_environ(scope, body)  # type: ignore[arg-type]
        content = b"".join(self._flask(environ | given | {STREAM_TO: stream_to}, start_response))
        return start, admitted[0] if admitted else bodies.spooled(content)

    async def _stream(self, stream: Stream, receive: Receive, send: Send) -> None:
        hang_up = asyncio.ensure_future(receive())
        hang_up.add_done_callback(lambda _future: stream.stop())
        self.streams.add(stream)
        try:
            await stream.run(
                lambda data: send({"type": "http.response.body", "body": data, "more_body": True})
            )
            await send({"type": "http.response.body"})
        finally:
            self.streams.discard(stream)
            hang_up.cancel()
