"""The cache of compiled kernels: where it lies, and when it is stale or damaged."""

import importlib
import math
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numba
import pytest

import tablee
from tests.support.paths import ROOT

PART = "from tablee.ai.compiler import inline\n@inline\ndef part():\n    return {}\n"
WHOLE = """
from tablee.ai.compiler import kernel
from sample.ai.part import part
@kernel
def whole():
    return part()
print(whole(), "cached" if whole.stats.cache_hits else "compiled")
"""


@pytest.fixture
def package(tmp_path):
    folder = tmp_path / "sample" / "ai"
    folder.mkdir(parents=True)
    (folder / "part.py").write_text(PART.format(1))
    (folder / "whole.py").write_text(WHOLE)
    return folder


def run(package, home):
    variables = {name: value for name, value in os.environ.items() if name != "NUMBA_CACHE_DIR"}
    variables |= {"HOME": str(home), "XDG_CACHE_HOME": str(home)}
    command = [sys.executable, "-B", "-c", "import sample.ai.whole"]
    return subprocess.check_output(
        command, cwd=package.parents[1], env=variables, text=True
    ).strip()


@pytest.mark.slow
def test_the_cache_needs_no_room_in_the_package_and_notices_edits_to_helpers(package, tmp_path):
    # A file in the folder's place stops even root from writing there.
    (package / "__pycache__").touch()
    assert [run(package, tmp_path) for _run in range(2)] == ["1 compiled", "1 cached"]
    (package / "part.py").write_text(PART.format(2))
    assert run(package, tmp_path) == "2 compiled"


@pytest.mark.slow
@pytest.mark.parametrize("line", ["from ..rules import TOKENS", "import sample.rules as TOKENS"])
def test_the_cache_notices_an_edit_to_the_readable_rules(package, tmp_path, line):
    value = "TOKENS" if "from" in line else "TOKENS.TOKENS"
    (package / "part.py").write_text(f"{line}\n{PART.format(value)}")
    for tokens in 2, 3:
        (package.parent / "rules.py").write_text(f"TOKENS = {tokens}")
        assert run(package, tmp_path) == f"{tokens} compiled"


@pytest.mark.slow
def test_of_processes_that_start_together_one_compiles(package, tmp_path):
    with ThreadPoolExecutor(3) as threads:
        runs = sorted(threads.map(run, [package] * 3, [tmp_path] * 3))
    assert runs == ["1 cached", "1 cached", "1 compiled"]


def test_kernels_work_with_nowhere_to_cache(package):
    (package / "__pycache__").touch()
    assert run(package, home=package / "__pycache__") == "1 compiled"


def test_a_damaged_cache_is_compiled_again_and_mended(package, monkeypatch, capsys):
    monkeypatch.setattr(numba.config, "CACHE_DIR", "")
    monkeypatch.syspath_prepend(package)
    (package / "lone.py").write_text(
        WHOLE.replace("from sample.ai.part import part", "").replace("part()", "1")
    )

    def load():
        importlib.import_module("lone")
        del sys.modules["lone"]
        return capsys.readouterr().out.strip()

    def one_bit_off(content):
        place = content.index(b"whole") if b"whole" in content else len(content) // 2
        return content[:place] + bytes([content[place] ^ 1]) + content[place + 1 :]

    assert load() == "1 compiled"
    for pattern in "*.nbi", "*.nbc":
        for damage in lambda _content: b"", lambda content: content[:-1], one_bit_off:
            (file,) = package.rglob(pattern)
            file.write_bytes(damage(file.read_bytes()))
            assert [load(), load()] == ["1 compiled", "1 cached"]


@pytest.mark.slow
def test_the_cache_notices_an_edit_to_another_package(package, tmp_path):
    (package / "part.py").write_text(f"from elder import TOKENS\n{PART.format('TOKENS')}")
    for tokens in 2, 3:
        (tmp_path / "elder.py").write_text(f"TOKENS = {tokens}")
        assert run(package, tmp_path) == f"{tokens} compiled"


@pytest.mark.slow
def test_an_edit_under_a_running_process_leaves_no_stale_kernel(package, tmp_path):
    rules = package.parent / "rules.py"
    rules.write_text("TOKENS = 2")
    edit = "time.sleep(0.05); pathlib.Path(rules.__file__).write_text('TOKENS = 3')"
    start = f"import pathlib, time, tablee\nfrom .. import rules\nif rules.TOKENS == 2: {edit}\n"
    (package / "part.py").write_text(start + PART.format("rules.TOKENS"))
    assert [run(package, tmp_path) for _run in range(3)] == ["2 compiled", "3 compiled", "3 cached"]


SETTINGS = {
    "before an import by value": "rules.TOKENS = 1\nfrom . import part",
    "in the module that imported it": "from . import part\npart.TOKENS = 1",
    "as a module's attribute": "from . import part\nrules.SPARE = -29",
    "inside an array": "from . import part\nrules.TABLE[0] = -29",
    "as another helper": "from . import part\npart.spare = part.debt",
}
PARTS = """
from tablee.ai.compiler import helper
from .. import rules
from ..rules import TOKENS
@helper
def spare():
    return rules.SPARE + rules.TABLE[0]
@helper
def debt():
    return -29
@helper
def part():
    return TOKENS + spare()
"""


@pytest.fixture
def import_afresh(package, monkeypatch, capsys):
    """Import the sample as a new process would, after some code. Give what it prints."""
    monkeypatch.setattr(numba.config, "CACHE_DIR", "")
    monkeypatch.setattr("tablee.ai.compiler.IMPORTED_AT", math.inf)
    monkeypatch.syspath_prepend(package.parents[1])
    (package.parent / "rules.py").write_text(
        "import numpy\nTOKENS, SPARE, TABLE = 30, 0, numpy.zeros(1, int)"
    )
    (package / "part.py").write_text(PARTS)

    def run_after(code=""):
        try:
            exec(f"from .. import rules\n{code}\nfrom . import whole", {"__package__": "sample.ai"})
        finally:
            for name in [name for name in sys.modules if name.partition(".")[0] == "sample"]:
                del sys.modules[name]
        return capsys.readouterr().out.strip()

    return run_after


@pytest.mark.parametrize("how", SETTINGS)
def test_the_cache_does_not_outlive_a_constant_that_was_set_at_run_time(import_afresh, how):
    runs = [import_afresh(code) for code in (SETTINGS[how], "", "", SETTINGS[how])]
    assert runs == ["1 compiled", "30 compiled", "30 cached", "1 compiled"]


def test_nor_one_that_a_helper_froze_for_an_earlier_kernel(import_afresh, package):
    (package / "earlier.py").write_text(WHOLE)
    set_and_put_back = (
        "from . import part\npart.TOKENS = 1\nfrom . import earlier\npart.TOKENS = 30"
    )
    assert import_afresh(set_and_put_back) == "1 compiled\n1 compiled"
    assert import_afresh() == "30 compiled"


def test_what_the_tests_compile_is_kept_from_the_product():
    kit = tablee.load("lost-cities").brain().kit
    compiled = kit.from_python(kit.rules.legal_moves)
    assert Path(compiled.stats.cache_path).is_relative_to(ROOT / ".kernel_cache")
