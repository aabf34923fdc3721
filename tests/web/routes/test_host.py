import pytest

from tests.support.records import NAMES, velg
from tests.support.servers import HOST_KEY


def test_the_link_lists_every_table_newest_first_and_hides_its_key(api, seat, host, clock):
    clock.advance(1000)
    newer = api.open(velg())
    assert host.go(f"/host/{HOST_KEY}").path == "/host"
    host.go("/host/tables")
    assert [link["href"] for link in host.page.select("h2 a")] == [newer.path, seat.path]
    assert HOST_KEY not in host.path + host.response.text


@pytest.mark.parametrize(
    "route",
    ["GET /host", "GET /host/x", "POST /host/tables/{}/take", "POST /host/tables/{}/delete"],
)
def test_a_tables_key_does_not_make_a_host(api, seat, route):
    method, path = route.format(seat.code).split()
    assert api.call(method, path)[0] == api.call(method, path, key=seat.key)[0] == 403
    assert seat.do("pause")["paused"]


def test_the_host_takes_a_table_back_from_a_dead_phone(seat, host):
    assert host.go("/host/tables").submit(f"/host/tables/{seat.code}/take").role == "holder"
    assert seat.post({"id": "x", "type": "pause"})[0] == 403


def test_the_host_deletes_one_table(api, seat, host):
    other = api.open(velg())
    host.go("/host/tables").submit(f"/host/tables/{seat.code}/delete")
    assert [link["href"] for link in host.page.select("h2 a")] == [other.path]
    assert api.call("GET", seat.path)[0] == api.call("GET", f"{seat.path}/record.json")[0] == 404


def test_deleting_the_next_table_lets_the_players_play_again(api, seat, host):
    setup = {"game": "olmen", "players": NAMES}
    opened = api.call("POST", f"{seat.path}/again", setup, seat.key)[1]
    host.post(f"/host/tables/{opened['code']}/delete")
    assert api.call("POST", f"{seat.path}/again", setup, seat.key)[0] == 201


def test_a_script_can_list_take_and_delete(api, seat):
    [listed] = api.call("GET", "/host", key=HOST_KEY)[1]["tables"]
    assert (listed["code"], listed["game"], listed["players"]) == (seat.code, "olmen", NAMES)
    path = f"/host/tables/{seat.code.lower()}"
    seat.key = api.call("POST", f"{path}/take", key=HOST_KEY)[1]["key"]
    assert seat.do("pause")["paused"]
    assert api.call("POST", f"{path}/delete", key=HOST_KEY) == (200, {"deleted": seat.code})
    assert api.call("POST", f"{path}/delete", key=HOST_KEY)[0] == 404
