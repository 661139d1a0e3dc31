import importlib
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numba
import pytest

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
