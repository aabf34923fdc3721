"""A phone's own way to the server, on 127.0.0.1. Unlike `set_offline`, a cut ends its stream."""

import socket
import socketserver
import threading
from contextlib import contextmanager, suppress

from tests.support.phones import HOST


class _Relay(socketserver.ThreadingTCPServer):
    daemon_threads = True
    is_cut = False

    @property
    def origin(self):
        return f"http://{HOST}:{self.server_address[1]}"

    def cut(self):
        self.is_cut = True
        for link in list(self.links):
            _end(link)

    def mend(self):
        self.is_cut = False


class _Link(socketserver.BaseRequestHandler):
    def handle(self):
        self.server.links.append(self.request)
        if not self.server.is_cut:
            with socket.create_connection(("127.0.0.1", self.server.target)) as server:
                threading.Thread(target=_pump, args=(server, self.request), daemon=True).start()
                _pump(self.request, server)


def _pump(source, sink):
    with suppress(OSError):
        while data := source.recv(65536):
            sink.sendall(data)
    _end(sink)


def _end(link):
    with suppress(OSError):
        link.shutdown(socket.SHUT_RDWR)


@contextmanager
def relay(port):
    with _Relay(("127.0.0.1", 0), _Link) as running:
        running.target, running.links = port, []
        threading.Thread(target=running.serve_forever, args=(0.05,), daemon=True).start()
        yield running
        running.shutdown()
