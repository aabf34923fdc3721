import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from companion.server import stream
from tests.support.phones import CHROMIUM, Phones, chromium
from tests.support.relay import relay
from tests.support.servers import serving

expect.set_options(timeout=15_000)


# Playwright keeps an event loop running in this thread, which other tests must not meet.
@pytest.fixture(scope="package")
def browser():
    if not CHROMIUM:
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("Chromium is not on the PATH, and CHROMIUM does not name it")
    with chromium() as launched:
        yield launched


@pytest.fixture(autouse=True)
def _quick_beat(monkeypatch):
    """A phone hears of `clock.advance` with the stream's next beat."""
    monkeypatch.setattr(stream, "BEAT_SECONDS", 0.2)


@pytest.fixture(scope="package")
def meanwhile():
    """Does something while the next test runs."""
    begun = []
    with ThreadPoolExecutor(1) as thread:
        yield lambda job: begun.append(thread.submit(job))
    for job in begun:
        job.result()


@pytest.fixture
def api(tmp_path, clock, meanwhile):
    """A server of the test's own starts quickly, but uvicorn waits a fifth of a second to stop."""
    running = ExitStack()
    yield running.enter_context(serving(tmp_path, clock))
    meanwhile(running.close)


@pytest.fixture
def phones(browser, api):
    """Every test also checks that no script failed and no other host was asked."""
    handed_out = Phones(browser, api.port)
    yield handed_out
    handed_out.close()
    assert handed_out.faults == []


@pytest.fixture
def wifi(api):
    """A phone with `base_url=wifi.origin` can be cut off, stream and all."""
    with relay(api.port) as running:
        yield running
