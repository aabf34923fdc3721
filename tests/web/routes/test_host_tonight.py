"""What the host's page offers for tonight, and that nobody else gets any of it."""

import pytest

from companion.server import network
from companion.server.network import Whereabouts
from tests.support.clients import Browser, Direct
from tests.support.groups import Club, evening
from tests.support.records import NAMES
from tests.support.servers import HOST_KEY, Seat, site

SETUP = {"game": "olmen", "players": NAMES}


def vacant_table(api, path="/tables"):
    status, opened = api.call("POST", f"{path}?screen=true", SETUP, HOST_KEY)
    assert (status, opened["key"]) == (201, None)
    return Seat(api, **opened)


def take_whistle(api, table, **body):
    status, answer = api.call("POST", f"{table.path}/whistle", body or None)
    return status, Seat(api, table.code, answer.get("key"))


@pytest.mark.parametrize("peer", ["127.0.0.1", "192.168.1.44"], ids=["proxy", "wi-fi"])
def test_a_guest_gets_none_of_it(api, peer):
    club = Club.found(api)
    asked = [("GET", f"/host{path}") for path in ("", "/tables", "/reach", "/qr.svg")]
    asked += [("POST", path) for path in ("/host/starter", f"{club.path}/card")]
    asked += [("GET", f"{club.path}/settings"), ("POST", f"{club.path}/tonight?screen=true")]
    for method, path in asked:
        answer = api.client.open(path, method=method, environ_base={"REMOTE_ADDR": peer})
        assert answer.status_code == 403, path
    opened = Seat(api, **api.call("POST", "/tables?screen=true", SETUP)[1])
    assert take_whistle(api, opened, player=1)[1].post({"id": "a", "type": "start_deal"})[0] == 403
    assert opened.do("start_deal")["seq"] == 1


def test_the_host_may_do_what_a_groups_key_allows_and_the_key_stays(api, host):
    club = Club.found(api)
    table = club.open(evening())
    hosts = Club(api, club.code, HOST_KEY)
    assert (
        hosts.post("rename", name="Fridays")[0] == hosts.post("remove", table=table.code)[0] == 200
    )
    assert host.go(f"{club.path}/settings").status == 200
    assert not host.page.select("#key-link, img.key")
    assert host.client.get(f"{club.path}/key.svg").status_code == 404
    assert club.post("rename", name="Mondays")[0] == 200


def test_only_the_first_who_asks_gets_a_vacant_table_also_after_a_restart(tmp_path, clock):
    with site(tmp_path, clock) as (app, _tables):
        code = vacant_table(Direct(app)).code
    with site(tmp_path, clock) as (app, _tables):
        api = Direct(app)
        table, start = Seat(api, code, "vacant"), {"id": "a", "type": "start_deal"}
        assert table.post(start)[0] == 403
        (_, first), (_, second) = (take_whistle(api, table, player=seat) for seat in (1, 2))
        assert take_whistle(api, table)[0] == 400
        assert (second.post(start)[0], first.post(start)[0]) == (403, 200)


def test_a_phone_whose_first_answer_is_lost_keeps_the_score_with_its_second_tap(app, api):
    table = vacant_table(api)
    phone = Browser(app).go(table.path)
    for _tap in range(2):
        phone.client.delete_cookie("key", path=table.path)
        phone.client.post(f"{table.path}/whistle", data={"player": "1"})
    assert phone.go(table.path).page.select_one("#board")["data-role"] == "holder"
    assert not phone.page.select(".question[id^=asked]")


def test_the_laptops_own_visits_are_no_phone_and_no_network_is_said_at_once(
    tmp_path, clock, monkeypatch
):
    adapters = []
    monkeypatch.setattr(network, "_adapters", lambda: adapters)
    with site(tmp_path, clock, Whereabouts("0.0.0.0", 8000)) as (app, _tables):
        host = Browser(app).go(f"/host/{HOST_KEY}")

        def help_after_a_visit_from(peer):
            Direct(app).client.get("/", environ_base={"REMOTE_ADDR": peer})
            return "".join(
                each.text for each in host.go("/host").page.select("#reach:not([hidden])")
            )

        assert "on no network" in help_after_a_visit_from("::1")
        adapters.append(("wlan0", "192.168.1.20"))
        assert help_after_a_visit_from("127.0.0.1") == ""
        clock.advance(61_000)
        assert "firewall" in help_after_a_visit_from("::ffff:192.168.1.20")
        assert help_after_a_visit_from("192.168.1.44") == ""


def test_no_starter_without_a_desktop(host):
    assert "starter" not in host.go("/host").page.text
    assert host.client.post("/host/starter").status_code == 404
