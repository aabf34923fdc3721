import threading
from contextlib import ExitStack, closing, contextmanager

import pytest

from companion.drawing import board
from companion.server import gateway, stream
from companion.tables.store import Store
from tests.support.records import NAMES, Script
from tests.support.servers import next_board, wait_until


@pytest.fixture
def seat(server):
    return server.open(Script().do("start_deal", after=0))


def open_streams(server):
    return len(server.gateway.streams)


@contextmanager
def following(seat, **headers):
    """A stream whose first board has been read."""
    with seat.api.events(seat.path, **headers) as events:
        next_board(events)
        yield events


@contextmanager
def slow_disk(monkeypatch):
    """Holds up each commit until the block ends. Yields an event that is set when one waits."""
    waiting, done, append = threading.Event(), threading.Event(), Store.append

    def held_up(*arguments):
        waiting.set()
        done.wait()
        append(*arguments)

    monkeypatch.setattr(Store, "append", held_up)
    try:
        yield waiting
    finally:
        done.set()


def test_a_board_comes_on_connecting_and_after_each_change_with_the_seq_as_its_id(server, seat):
    with server.events(seat.path.lower()) as events:
        first = next(events)
        assert (first["event"], first["id"]) == ("board", "1")
        for value in (12, 3, 4, 5):
            seq = seat.do("card", value=value)["seq"]
            pushed = next_board(events)
            assert pushed["id"] == str(seq)
    assert '"last":{"seat":1,"points":24,' in pushed["data"]


def test_a_phone_that_reconnects_gets_the_newest_board(server, seat):
    seat.do("pause")
    with server.events(seat.path, **{"Last-Event-ID": "2"}) as events:
        assert next_board(events)["id"] == "2"


def test_a_repeat_a_refusal_or_another_table_pushes_nothing(server, seat):
    with following(seat) as events:
        seat.post({"id": "a1", "type": "start_deal"})
        seat.post({"id": "x", "type": "resume"})
        server.open(Script()).do("start_deal")
        seat.do("pause")
        assert next_board(events)["id"] == "2"


def test_a_quiet_stream_keeps_telling_the_tables_time(seat, clock, monkeypatch):
    monkeypatch.setattr(stream, "BEAT_SECONDS", 0.01)
    with following(seat) as events:
        clock.advance(700)
        assert next(each for each in events if each["data"] != "0") == {
            "event": "time",
            "data": "700",
        }


@pytest.mark.parametrize("asleep_ms", [0, 60_000])
def test_nothing_is_pushed_before_its_commit_and_nobody_waits_for_it(
    server, seat, clock, monkeypatch, asleep_ms
):
    tap = threading.Thread(target=seat.do, args=["pause"])
    with slow_disk(monkeypatch) as waiting:
        tap.start()
        waiting.wait()
        clock.sleep(asleep_ms)
        wait_until(lambda: server.tables.time.awake_since == server.tables.time.now())
        with server.events(seat.path) as events:
            assert next_board(events)["id"] == "1"
        assert seat.state()["seq"] == 1
    tap.join()
    assert seat.state()["seq"] == 2


def test_a_board_is_drawn_once_for_each_language_and_role(seat, monkeypatch):
    phones = [{}, {"Accept-Language": "de"}, {"Cookie": f"key={seat.key}"}] * 3
    drawn, contract_of = [], board.contract_of

    def counted(snapshot, language, role):
        drawn.append((language.code, role))
        return contract_of(snapshot, language, role)

    with ExitStack() as stack:
        streams = [stack.enter_context(following(seat, **headers)) for headers in phones]
        monkeypatch.setattr(board, "contract_of", counted)
        seat.do("pause")
        assert len({next_board(events)["data"] for events in streams}) == 3
    assert sorted(drawn) == [("de", "follower"), ("en", "follower"), ("en", "holder")]


def test_past_the_limit_a_stream_is_refused_until_another_has_left(server, seat, monkeypatch):
    monkeypatch.setattr(gateway, "MAX_STREAMS", 1)
    with following(seat):
        assert server.call("GET", f"{seat.path}/events")[0] == 429
        assert seat.do("pause")["paused"]
    wait_until(lambda: open_streams(server) == 0)
    with server.events(seat.path) as events:
        assert next_board(events)["id"] == "2"


def test_a_head_request_opens_no_stream(server, seat):
    with closing(server.connect()) as connection:
        for _twice in range(2):
            connection.request("HEAD", f"{seat.path}/events")
            with connection.getresponse() as response:
                assert response.headers.get_content_type() == "text/event-stream"
        assert open_streams(server) == 0


def test_a_stream_ends_after_a_while(seat, monkeypatch):
    monkeypatch.setattr(stream, "STREAM_SECONDS", 0.1)
    monkeypatch.setattr(stream, "BEAT_SECONDS", 0.05)
    with following(seat) as events:
        assert {event["event"] for event in events} == {"time"}


def test_a_stream_ends_when_its_table_is_deleted(server, seat):
    with following(seat) as events:
        server.tables.delete(seat.code)
        assert {event["event"] for event in events} == {"time"}


@pytest.mark.parametrize("game", ["olmen", "velg-regler"])
def test_followers_are_told_where_the_players_play_again(server, seat, game):
    with following(seat) as events:
        setup = {"game": game, "players": NAMES}
        opened = server.call("POST", f"{seat.path}/again", setup, seat.key)[1]
        pushed = next_board(events)["data"]
    assert f'"next_table":"/t/{opened["code"]}"' in pushed
    assert opened["key"] not in pushed


def test_a_phone_that_loses_the_whistle_becomes_a_follower_at_once(server, seat):
    with following(seat, Cookie=f"key={seat.key}") as events:
        server.tables.find(seat.code).take_over("another key's hash")
        assert 'data-role="follower"' in next_board(events)["data"]


def test_the_server_notices_by_itself_that_the_laptop_slept(seat, clock):
    with following(seat, Cookie=f"key={seat.key}") as events:
        clock.sleep(60_000)
        next_board(events)
        assert seat.state()["clock"]["interrupted"]
