import os
from contextlib import ExitStack, closing

import pytest
from playwright.sync_api import expect

from companion.server import stream
from companion.server.serving import listen
from tests.support.phones import CHROMIUM, Phones, chromium
from tests.support.relay import relay
from tests.support.servers import serving, wait_until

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
def one_port():
    """Each test's server listens here, as a browser's cache is only good for one address."""
    with listen("127.0.0.1", 0) as listener:
        yield listener


@pytest.fixture
def password():
    return None


@pytest.fixture
def api(tmp_path, clock, password, meanwhile, one_port):
    running, listener = ExitStack(), one_port.dup()
    yield running.enter_context(serving(tmp_path, clock, words=password, listener=listener))
    meanwhile(running.close)
    wait_until(lambda: listener.fileno() == -1)  # It takes no calls that are for the next test.


@pytest.fixture(scope="package")
def all_phones(browser, one_port):
    with closing(Phones(browser, one_port.getsockname()[1])) as kept:
        yield kept


@pytest.fixture
def phones(all_phones, api):
    """Every test also checks that no script failed and no other host was asked."""
    faults = all_phones.faults = []
    yield all_phones
    all_phones.take_back()
    assert faults == []


@pytest.fixture
def wifi(api):
    """A phone with `base_url=wifi.origin` can be cut off, stream and all."""
    with relay(api.port) as running:
        yield running
