import os
import re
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


@pytest.fixture(autouse=True)
def _seeded_luck(request):
    with seeded_luck(request.node.nodeid):
        yield


SLOW_FIXTURES = {"browser", "live_site", "start_server", "cluster"}
# These are slow too. Most repeat an earlier check for another game, language or database.
THOROUGH = re.compile(
    r"test_third_kernel|test_a_short_run_teaches|chances_are_(roughly_)?calibrated|hurried_expert"
    r"|test_a_planted_blunder.*\[(lost-cities|schotten-totten)"
    r"|test_every_game_ends_in_one_right_result\[time-splicers-[456]"
    r"|test_other_browsers.py::test_a_whole_game\[\w+-lost-cities"
    r"|test_a_game_from_its_opening_to_its_review.*-en\]"
    r"|community/test_(?!tournaments|several_nodes).*postgres|web/.*\[postgres"
    r"|within_bounds\[(lost-cities|time-splicers)"
    r"|test_other_browsers.py.*\[webkit-time-splicers|test_time_splicers_with_two_browsers"
    r"|test_a_whole_game_by_keyboard|test_the_wheel_has_every_file"
    r"|test_play_goes_on_until_someone_who_stayed|test_tutorials.py.*\[time-splicers"
)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Whatever starts a browser, a server process or PostgreSQL is slow."""
    for item in items:
        parameters = item.callspec.params if hasattr(item, "callspec") else {}
        if SLOW_FIXTURES & set(item.fixturenames) or parameters.get("database") == "postgres":
            item.add_marker(pytest.mark.slow)
        if THOROUGH.search(item.nodeid):
            item.add_marker(pytest.mark.slow)
