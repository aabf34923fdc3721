import json
import socket
from contextlib import ExitStack, closing

import pytest

from companion.core.record import MAX_RECORD_BYTES
from companion.web.limits import MAX_BODY_BYTES
from tests.support import servers
from tests.support.records import NAMES

OLMEN = json.dumps({"game": "olmen", "players": NAMES}).encode()


def post(server, path, body, headers):
    with closing(server.connect()) as connection:
        connection.request("POST", path, body, headers)
        response = connection.getresponse()
        return response, json.load(response)


@pytest.mark.parametrize("label", ["application/json", "application/x-www-form-urlencoded"])
@pytest.mark.parametrize(
    ("path", "limit"), [("/tables", MAX_BODY_BYTES), ("/tables/import", MAX_RECORD_BYTES)]
)
def test_a_body_past_the_limit_is_refused_before_it_is_sent(server, path, limit, label):
    headers = {"Content-Length": limit + 1, "Content-Type": label}
    response, body = post(server, path, None, headers)
    assert response.status == 413
    assert f"{limit >> 10} KB" in body["error"]


@pytest.mark.parametrize("chunked", [False, True])
@pytest.mark.parametrize(("size", "status"), [(MAX_BODY_BYTES, 201), (MAX_BODY_BYTES + 1, 413)])
def test_the_limit_is_the_same_for_a_body_in_chunks(server, chunked, size, status):
    body = OLMEN.ljust(size)
    sent = iter([body[:9], body[9:]]) if chunked else body
    assert post(server, "/tables", sent, {})[0].status == status


def test_phones_that_stall_in_mid_request_hold_up_nobody(server):
    with ExitStack() as phones:
        for _phone in range(40):
            phone = phones.enter_context(socket.create_connection(("127.0.0.1", server.port)))
            phone.sendall(b"POST /tables HTTP/1.1\r\nHost: x\r\nContent-Length: 99\r\n\r\n{")
        assert post(server, "/tables", OLMEN, {})[0].status == 201


def test_a_request_that_is_cut_off_does_nothing(server):
    with socket.create_connection(("127.0.0.1", server.port)) as phone:
        phone.sendall(b"POST /tables HTTP/1.1\r\nHost: x\r\nContent-Length: 999\r\n\r\n" + OLMEN)
        phone.shutdown(socket.SHUT_WR)
        assert phone.recv(1) == b""
    post(server, "/tables", OLMEN, {})
    assert len(server.tables.listings()) == 1


def test_behind_an_https_proxy_cookies_are_secure_and_guests_are_sent_there(server):
    proxied = {"Host": "cards.test", "X-Forwarded-Proto": "https", "Origin": "https://cards.test"}
    response, opened = post(server, "/tables", OLMEN, proxied)
    assert "; Secure" in response.headers["Set-Cookie"]
    with server.events(f"/t/{opened['code']}", **proxied) as events:
        assert "https://cards.test" in next(events)["data"]


@pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="needs IPv6 sockets")
def test_the_proxy_is_trusted_on_an_ipv6_socket_too(tmp_path, clock, monkeypatch):
    """`--host ::` makes such a socket. This one is bound to 127.0.0.1 alone."""
    listener = socket.create_server(
        ("::ffff:127.0.0.1", 0), family=socket.AF_INET6, dualstack_ipv6=True
    )
    monkeypatch.setattr(servers, "listen", lambda _host, _port: listener)
    with servers.serving(tmp_path, clock) as server:
        response, _opened = post(server, "/tables", OLMEN, {"X-Forwarded-Proto": "https"})
    assert "; Secure" in response.headers["Set-Cookie"]


def test_headers_that_never_end_are_refused(server):
    with socket.create_connection(("127.0.0.1", server.port), timeout=10) as phone:
        phone.sendall(b"GET / HTTP/1.1\r\nHost: table.test\r\nCookie: " + b"x" * (17 << 10))
        assert phone.recv(12) == b"HTTP/1.1 400"
