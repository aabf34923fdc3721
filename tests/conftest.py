import gc
from pathlib import Path

import pytest
from hypothesis import settings

from tests.support.clients import Browser, Direct
from tests.support.records import Script
from tests.support.servers import HOST_KEY, FakeTime, serving, site

# The same examples on every run and every machine, however slow.
settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


def pytest_configure(config):
    """Whoever names files or tests wants them run, the exhaustive ones too."""
    if config.option.markexpr == "not exhaustive" and all(".py" in each for each in config.args):
        config.option.markexpr = ""


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    in_a_browser = Path(__file__).with_name("browser")
    for item in items:
        if item.path.is_relative_to(in_a_browser) and not item.get_closest_marker("everyday"):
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
    return Browser(app).go(f"/host/{HOST_KEY}")


@pytest.fixture
def seat(api):
    """An Olmen table whose first deal started at table time 0."""
    return api.open(Script().do("start_deal", after=0))


@pytest.fixture
def server(tmp_path, clock):
    with serving(tmp_path, clock) as server:
        yield server
