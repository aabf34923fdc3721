import os
from contextlib import ExitStack, closing

import pytest
from playwright.sync_api import expect

from companion.server import stream
from tests.support.phones import CHROMIUM, PATIENCE_MS, Phones, chromium
from tests.support.relay import relay
from tests.support.servers import serving

expect.set_options(timeout=PATIENCE_MS)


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


@pytest.fixture
def password():
    return None


@pytest.fixture
def api(tmp_path, clock, password, meanwhile):
    running = ExitStack()
    yield running.enter_context(serving(tmp_path, clock, words=password))
    meanwhile(running.close)


@pytest.fixture
def phones(browser, api):
    """Every test also checks that no script failed and no other host was asked."""
    with closing(Phones(browser, api.port)) as own:
        yield own
    assert own.faults == []


@pytest.fixture
def wifi(api):
    """A phone with `base_url=wifi.origin` can be cut off, stream and all."""
    with relay(api.port) as running:
        yield running
