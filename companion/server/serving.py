"""Runs the app on uvicorn."""

import asyncio
import errno
import gc
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import suppress

import uvicorn
from flask import Flask

from companion.server.connections import BACKLOG, MAX_CONNECTIONS, Connection, drop_the_silent
from companion.server.gateway import Gateway
from companion.server.sleep import awake_during_play
from companion.tables.registry import Tables


class CannotListen(Exception):
    """The message is one line for the terminal."""


class Server(uvicorn.Server):
    def __init__(self, app: Flask, tables: Tables, on_ready: Callable[[], None]) -> None:
        self.gateway, self._tables, self._on_ready = Gateway(app), tables, on_ready
        super().__init__(
            uvicorn.Config(
                self.gateway,
                interface="asgi3",
                # The default loop on Windows can close the listener when a phone drops.
                loop="asyncio:SelectorEventLoop",
                http=Connection,
                backlog=BACKLOG,
                ws="none",
                lifespan="off",
                log_config=None,
                access_log=False,  # It would hold the host's private link.
                server_header=False,
                # A proxy on this machine. With `--host ::`, 127.0.0.1 comes in the last spelling.
                forwarded_allow_ips=["127.0.0.1", "::1", "::ffff:127.0.0.1"],
                timeout_keep_alive=75,  # `drop_the_silent` comes first.
                timeout_graceful_shutdown=1,
            )
        )

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._on_ready()

    async def on_tick(self, counter: int) -> bool:
        if counter % 10 == 0:  # once a second
            drop_the_silent(self.server_state.connections)
            await asyncio.to_thread(self._tables.notice_sleep)  # It may wait for a table's commit.
        return await super().on_tick(counter)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self.gateway.end_streams()
        await super().shutdown(sockets)


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        # "::" means every interface, and the addresses printed for phones are IPv4.
        both = host == "::" and socket.has_dualstack_ipv6()
        bound = socket.create_server((host, port), family=family, dualstack_ipv6=both)
    except (OSError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            remedy = "If Companion is not running already, choose another with --port."
            raise CannotListen(f"Port {port} is in use. {remedy}") from None
        raise CannotListen(f"Cannot listen on {host}, port {port}: {error}") from None
    # asyncio sets TCP_NODELAY only if the socket names its protocol. Without it a tap takes 40 ms.
    return socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP, bound.detach())


def run(app: Flask, tables: Tables, listener: socket.socket, on_ready: Callable[[], None]) -> None:
    _allow_enough_open_files()
    # A full collection stops 200 tables for 200 ms, and finds little. Make it ten times as rare.
    gc.set_threshold(*gc.get_threshold()[:2], 100)
    # A tap gives up Python's lock dozens of times, and waits this long for slow work to return it.
    sys.setswitchinterval(0.001)
    # uvicorn stops on SIGTERM, and then raises it again. Let that end the program as Ctrl-C does.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) is not signal.SIG_IGN:
        # Closing the terminal stops it as cleanly, unless it runs under nohup.
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))
    with awake_during_play(tables):
        Server(app, tables, on_ready).run([listener])


def _allow_enough_open_files() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        needed = 2 * MAX_CONNECTIONS
        wanted = needed if hard == resource.RLIM_INFINITY else min(needed, hard)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
