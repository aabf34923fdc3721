"""Tap to followers, memory and long evenings, on the real server and on the floor."""

import asyncio
import re
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from statistics import median, quantiles

from tests.bench.phones import Table
from tests.support.records import Script, replay, shuffled_deck
from tests.support.servers import Process

TAPS_A_DEAL = 49


@contextmanager
def companion():
    with tempfile.TemporaryDirectory() as folder, Process(folder) as server:
        yield server.port, server.process.pid


@contextmanager
def floor():
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "tests.bench.floor", folder]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
            try:
                yield int(process.stdout.readline()), process.pid
            finally:
                process.kill()


def megabytes(pid):
    kibibytes = re.search(r"VmRSS:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1]
    return int(kibibytes) * 1024 / 10**6


@cache
def evening(deals):
    """A whole evening in which every eighth card is late."""
    script = Script(deals=deals)
    for deal in range(deals):
        script.do("start_deal")
        for number, value in enumerate(shuffled_deck(deal)):
            script.do("card", value=value, after=17_000 if number % 8 == 0 else 4000)
    return script.record


async def table_at(port, played, deals=5):
    """A followed table that is so many taps into an evening, and the taps still to come."""
    record = evening(deals)
    table = await Table(port).open({**record, "actions": record["actions"][:played]})
    return await table.follow(), record["actions"][played:]


async def in_turn(*tables):
    """Taps at each table in turn, so that whatever disturbs the machine disturbs all alike."""
    times = [[] for _table in tables]
    for actions in zip(*(actions for _table, actions in tables), strict=True):
        for (table, _actions), action, noted in zip(tables, actions, times, strict=True):
            noted.append(await table.tap(action))
            await asyncio.sleep(0.01)
    for table, _actions in tables:
        table.close()
    return times


async def one_table():
    with companion() as (port, pid), floor() as (floor_port, _pid):
        ours, bare = await in_turn(await table_at(port, 0), await table_at(floor_port, 0))
        yield f"1 table of 6, median: {beside(median(ours), median(bare))}"
        yield f"Memory with 1 table: {megabytes(pid):.0f} MB"


async def club():
    with floor() as (port, _pid):
        bare = await _club_night(port)
    with companion() as (port, pid):
        all_taps = await _club_night(port)
        memory = megabytes(pid)
    ours = [ms for ms in all_taps if ms is not None]
    yield f"200 tables of 6, median: {beside(median(ours), median(bare))}"
    yield f"200 tables of 6, p99: {beside(_p99(ours), _p99(bare))}"
    yield f"200 tables of 6, updates missed: {len(all_taps) - len(ours)} of {len(all_taps)} taps"
    yield f"Memory with 200 tables: {memory:.0f} MB"


async def _club_night(port, count=200, taps_a_second=100, seconds=30):
    """The tables are spread evenly over a five-deal evening, and tap on a fixed timetable."""
    rounds = taps_a_second * seconds // count
    latest_start = 5 * TAPS_A_DEAL - rounds
    tables = [await table_at(port, number * latest_start // count) for number in range(count)]
    start = time.perf_counter() + 0.5

    async def play(number, table, actions):
        times = []
        for turn, action in enumerate(actions[:rounds]):
            due = start + (turn * count + number) / taps_a_second
            await asyncio.sleep(due - time.perf_counter())
            times.append(await table.tap(action))
        return times

    played = await asyncio.gather(*(play(number, *each) for number, each in enumerate(tables)))
    for table, _actions in tables:
        table.close()
    return [ms for times in played for ms in times]


async def comings_and_goings():
    with companion() as (port, pid):
        readings = []
        for _batch in range(4):
            for _table in range(250):
                table, actions = await table_at(port, 5 * TAPS_A_DEAL - 1)
                await table.tap(actions[0])
                await table.tap({"id": "last", "type": "vote_result", "winner": 0})
                table.close()
            readings.append(f"{megabytes(pid):.0f}")
        yield f"Memory after each 250 finished tables and 1,500 followers: {', '.join(readings)} MB"


async def long_evening():
    with companion() as (port, _pid):
        long, short = await in_turn(
            *[await table_at(port, (deals - 2) * TAPS_A_DEAL, deals) for deals in (50, 5)]
        )
    yield f"A tap in 50 deals, median: {beside(median(long), median(short), 'in 5')}"
    yield f"Replay of 50 deals, best of 9: {beside(_replay_ms(50), _replay_ms(5), 'of 5')}"


def _replay_ms(deals):
    record, times = evening(deals), []
    for _run in range(9):
        start = time.perf_counter()
        replay(record)
        times.append((time.perf_counter() - start) * 1000)
    return min(times)


def _p99(times):
    return quantiles(times, n=100)[98]


def beside(ours, other, name="floor"):
    return f"{ours:.2f} ms, {name} {other:.2f} ms, {ours / other:.1f}x"
