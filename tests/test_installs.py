"""The wheel and a git URL, each installed in a clean environment away from the checkout."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

import tablee
from tests.support.commands import assert_refused
from tests.support.paths import ROOT
from tests.support.servers.programs import need_program
from tests.support.servers.server import ServerProcess
from tests.support.servers.visitors import guest_client, play_against_a_bot

pytestmark = pytest.mark.slow


def run(*command, **how):
    result = subprocess.run(command, capture_output=True, encoding="utf-8", **how)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def uv(*arguments):
    return run(ROOT / "scripts/uv", *arguments, cwd=ROOT)


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """A repository of the checkout as it now is, committed or not."""
    git = need_program("git")
    copy = tmp_path_factory.mktemp("source")
    ignored = shutil.ignore_patterns("__pycache__")
    shutil.copytree(ROOT / "src", copy / "src", ignore=ignored)
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore", ".gitattributes"):
        shutil.copy(ROOT / name, copy)
    identity = "-c", "user.name=Test", "-c", "user.email=test@example.org"
    for step in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Copy"]):
        run(git, *identity, *step, cwd=copy)
    return copy


def newest_python():
    listed = json.loads(uv("python", "list", "--only-installed", "--output-format=json"))
    found = {tuple(one["version"].split(".")[:2]): one["path"] for one in listed}
    pyenv = Path(os.environ.get("PYENV_ROOT", Path.home() / ".pyenv"))
    for path in pyenv.glob("versions/3.*/bin/python"):
        found[tuple(path.parents[1].name.split(".")[:2])] = path
    return found[max(found, key=lambda version: tuple(map(int, version)))]


def install(folder, python, *packages):
    uv("venv", "--python", python, folder / "env")
    installed = folder / "env/bin/python"
    uv("pip", "install", "--python", installed, "--constraint", "locks/dev.txt", *packages)
    return installed


def check_site(client):
    for name in tablee.game_names():
        options = {"max_rounds": 5} if name == "time-splicers" else {}
        assert tablee.replay(play_against_a_bot(client, name, **options)).winners
        assert "export default" in client.get(f"/games/{name}/static/board.js").text
        assert "<h1" in client.get(f"/games/{name}/rules").text
    assert "Inviter des amis" in client.get("/", headers={"Accept-Language": "fr"}).text


def test_the_wheel_has_every_file_and_serves_without_the_extras(source, tmp_path):
    uv("build", "--wheel", "--out-dir", tmp_path, source)
    (wheel,) = tmp_path.glob("*.whl")
    files = {path.relative_to(source / "src").as_posix() for path in source.glob("src/**/*.*")}
    assert files - set(zipfile.ZipFile(wheel).namelist()) == set()
    python = install(tmp_path, sys.executable, wheel)

    with ServerProcess(tmp_path, python=python) as server, guest_client(server.url) as client:
        check_site(client)
    for module, extra in [("pettingzoo", "rl"), ("openspiel", "openspiel"), ("testing", "testing")]:
        failure = subprocess.run([python, "-c", f"import tablee.{module}"], capture_output=True)
        assert f"needs the '{extra}' extra" in failure.stderr.decode()
    serve = [python.with_name("tablee"), "serve", "--port=0", "--database=postgresql://127.0.0.1/x"]
    assert_refused(subprocess.run(serve, capture_output=True, text=True), "'postgres' extra")


def test_a_git_url_on_the_newest_python_takes_a_third_game(source, tmp_path):
    example = ROOT / "examples/high-tide"
    url = f"tablee[testing] @ git+{source.as_uri()}"
    python = install(tmp_path, newest_python(), url, example)

    with ServerProcess(tmp_path, python=python) as server, guest_client(server.url) as client:
        check_site(client)
        assert "High Tide" in client.get("/").text
        assert "Marée haute" in client.get("/", headers={"Accept-Language": "fr"}).text
        assert len(play_against_a_bot(client, "high-tide")["moves"]) == 18
    shutil.copytree(example / "tests", tmp_path / "tests")
    assert "13 passed" in run(python, "-m", "pytest", "tests", cwd=tmp_path)
