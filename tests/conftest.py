"""What every test shares: the environment, seeds, fixtures, and the `slow` mark of some."""

import gc
import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tests.support.luck import seeded_luck

# The tests already use every core, and NumPy's idle threads would spin on them.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# Tests plant faults, so what they compile stays apart from what the product loads.
os.environ["NUMBA_CACHE_DIR"] = str(Path(__file__).parents[1] / ".kernel_cache")
# Selenium is given its driver, and must not go looking for one or report home.
os.environ.update(SE_OFFLINE="true", SE_AVOID_STATS="true")

pytest_plugins = [
    "tests.support.fixtures_browser",
    "tests.support.fixtures_site",
    "tests.support.fixtures_thinking",
    "tests.support.no_skips",
]

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _seeded_luck(request):
    with seeded_luck(request.node.nodeid):
        yield


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """What collection imports is never garbage, and walking it takes Python a third of a second."""
    gc.disable()
    try:
        return (yield)
    finally:
        gc.freeze()
        gc.enable()


@pytest.hookimpl(wrapper=True, optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than there are cores, since tests often wait for a browser, a socket or a disk."""
    return (yield) + 1


SLOW_FIXTURES = {"browser", "live_site", "start_server", "cluster"}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A test whose fixtures start a browser, a server process or PostgreSQL is marked `slow`."""
    for item in items:
        if SLOW_FIXTURES & set(item.fixturenames):
            item.add_marker(pytest.mark.slow)
