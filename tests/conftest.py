import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

# The tests already use every core, and NumPy's idle threads would spin on them.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# Selenium is given its driver, and must not go looking for one or report home.
os.environ.update(SE_OFFLINE="true", SE_AVOID_STATS="true")

pytest_plugins = [
    f"tests.support.{path.stem}"
    for path in sorted(Path(__file__).parent.glob("support/fixtures_*.py"))
]

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")

SLOW_FIXTURES = {"browser", "live_site", "start_server", "cluster"}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Whatever starts a browser, a server process or PostgreSQL is slow."""
    for item in items:
        parameters = item.callspec.params if hasattr(item, "callspec") else {}
        if SLOW_FIXTURES & set(item.fixturenames) or parameters.get("database") == "postgres":
            item.add_marker(pytest.mark.slow)
