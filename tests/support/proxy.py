"""Bad Wi-Fi: a proxy on 127.0.0.1 that can lose traffic without closing a connection."""

import socket
import socketserver
import threading
from contextlib import contextmanager, suppress


class _Proxy(socketserver.ThreadingTCPServer):
    daemon_threads = True
    loses_requests = loses_answers = False

    @property
    def port(self):
        return self.server_address[1]


class _Link(socketserver.BaseRequestHandler):
    def handle(self):
        with socket.create_connection(("127.0.0.1", self.server.target)) as server:
            answers = threading.Thread(
                target=self._pump, args=(server, self.request, "loses_answers"), daemon=True
            )
            answers.start()
            self._pump(self.request, server, "loses_requests")
            answers.join()

    def _pump(self, source, sink, switch):
        dead = False  # Once bytes are lost, nothing more arrives on this connection.
        with suppress(OSError):
            while data := source.recv(65536):
                dead = dead or getattr(self.server, switch)
                if not dead:
                    sink.sendall(data)
        with suppress(OSError):
            sink.shutdown(socket.SHUT_RDWR)


@contextmanager
def bad_wifi(port):
    with _Proxy(("127.0.0.1", 0), _Link) as proxy:
        proxy.target = port
        threading.Thread(target=proxy.serve_forever, args=(0.05,), daemon=True).start()
        yield proxy
        proxy.shutdown()
