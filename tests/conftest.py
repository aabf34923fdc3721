import gc
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import pytest
from hypothesis import settings

from tests.support.clients import Browser, Direct
from tests.support.records import Script
from tests.support.servers import HOST_KEY, FakeTime, serving, site

# The same examples on every run and every machine, however slow.
settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")

# These start browsers or processes, or wait on sockets.
SLOW = (
    "browser",
    "server/test_connections.py",
    "server/test_gateway.py",
    "server/test_slow_work.py",
    "test_desktop.py",
    "test_flask_run.py",
    "test_serve.py",
    "test_webkit.py",
)


def pytest_configure(config):
    """Whoever names files or tests wants them run, the exhaustive ones too."""
    if config.option.markexpr == "not exhaustive" and all(".py" in each for each in config.args):
        config.option.markexpr = ""


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    slow = [Path(__file__).parent / each for each in SLOW]
    for item in items:
        if any(map(item.path.is_relative_to, slow)) and not item.get_closest_marker("everyday"):
            item.add_marker("exhaustive")


def pytest_collection_finish():
    """Spares the garbage collector from searching all modules and tests again and again."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture
def clock():
    return FakeTime()


@pytest.fixture
def app(tmp_path, clock):
    with site(tmp_path, clock) as (app, _tables):
        yield app


@pytest.fixture
def api(app):
    return Direct(app)


@pytest.fixture
def browser(app):
    return Browser(app)


@pytest.fixture
def host(app):
    return Browser(app).go(f"/host/{HOST_KEY}").go("/host/tables")


@pytest.fixture
def seat(api):
    """An Olmen table whose first deal started at table time 0."""
    return api.open(Script().do("start_deal", after=0))


@pytest.fixture(scope="session")
def meanwhile():
    """Does something while the next test runs."""
    begun = []
    with ThreadPoolExecutor(1) as thread:
        yield lambda job: begun.append(thread.submit(job))
    for job in begun:
        job.result()


@pytest.fixture
def server(tmp_path, clock, meanwhile):
    """A server of the test's own starts quickly, but uvicorn waits a fifth of a second to stop."""
    running = ExitStack()
    yield running.enter_context(serving(tmp_path, clock))
    meanwhile(running.close)
