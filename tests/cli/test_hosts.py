"""The commands on an unkind machine: signals, a full disk, and a narrow encoding."""

import gzip
import json
import os
import resource
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
import typer

from tablee.cli.commands.analyse import _sparkline
from tablee.cli.main import main
from tablee.cli.signals import stopping_at_checkpoints
from tablee.storage.errors import StorageUnavailable
from tablee.storage.location import SQLITE_FILE
from tests.storage.freeze import VERSIONS
from tests.support.commands import assert_refused, tablee_command


@pytest.fixture
def site(tmp_path):
    """A data folder, with a report about 李雷."""
    folder = tmp_path / "site"
    folder.mkdir()
    (folder / SQLITE_FILE).write_bytes(gzip.decompress((VERSIONS / "0003.sqlite3.gz").read_bytes()))
    return folder


@pytest.fixture
def run_main(monkeypatch, tmp_path):
    """Run a command in this process, with its output in a file. Give its status and its output."""
    monkeypatch.setattr(StorageUnavailable, "logged", True)

    def run(*arguments, encoding="utf-8"):
        with (tmp_path / "out").open("w", encoding=encoding) as out, monkeypatch.context() as patch:
            patch.setattr(sys, "stdout", out)
            patch.setattr(sys, "argv", ["tablee", *map(str, arguments)])
            with pytest.raises(SystemExit) as ended:
                main()
        return ended.value.code or 0, (tmp_path / "out").read_text(encoding)

    return run


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
@pytest.mark.parametrize("command", ["backup", "restore"])
def test_a_signal_leaves_no_copy(run_main, site, tmp_path, monkeypatch, capsys, command, name):
    from tablee.storage import backup

    scratch, clone, number = tmp_path / "scratch", backup._clone, getattr(signal, name)
    scratch.mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(scratch))

    def signalled(*arguments):
        clone(*arguments)
        assert list(scratch.iterdir())
        os.kill(os.getpid(), number)

    monkeypatch.setattr(backup, "_clone", signalled)
    file, data = (scratch, site) if command == "backup" else (site / SQLITE_FILE, tmp_path / "new")
    before = signal.signal(number, signal.default_int_handler)
    try:
        assert run_main(command, file, "--data", data) == (128 + number, "")
    finally:
        signal.signal(number, before)
    (line,) = capsys.readouterr().err.splitlines()
    assert f"Stopped by {name}" in line
    assert list(scratch.iterdir()) == []


def test_nohup_is_respected():
    before = signal.signal(signal.SIGHUP, signal.SIG_IGN)
    reached = []
    try:
        with pytest.raises(typer.Exit), stopping_at_checkpoints("") as checkpoint:
            for number in signal.SIGHUP, signal.SIGTERM:
                signal.raise_signal(number)
                checkpoint()
                reached.append(number)
    finally:
        signal.signal(signal.SIGHUP, before)
    assert reached == [signal.SIGHUP]


def no_file_over(size):
    return {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))}


@pytest.mark.slow
def test_a_full_disk_is_one_line_that_says_what_to_do(site, tmp_path, monkeypatch):
    # Python would leave its own cache cut short.
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")
    for size, *arguments in [
        (0, "serve", "--port", 0, "--data", tmp_path / "new"),
        (100_000, "backup", tmp_path / "copy", "--data", site),
        (100_000, "restore", site / SQLITE_FILE, "--data", tmp_path / "new"),
    ]:
        assert_refused(tablee_command(*arguments, **no_file_over(size)), "has room")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["new", "site"]


@pytest.mark.slow
def test_so_is_a_first_heartbeat_that_fails(site):
    with closing(sqlite3.connect(site / SQLITE_FILE)) as stored:
        for change in "INSERT", "UPDATE":
            stored.execute(
                f"CREATE TRIGGER on_{change} BEFORE {change} ON uptime "
                "BEGIN SELECT length(randomblob(2e9)); END"
            )
    done = tablee_command("serve", "--port", 0, "--bot-workers", 0, "--data", site)
    assert_refused(done, "The database failed: string or blob too big.")


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux has /dev/full.")
def test_so_is_output_to_a_full_disk():
    with open("/dev/full", "w") as full:  # noqa: PTH123
        done = subprocess.run(
            [sys.executable, "-m", "tablee", "--version"], stdout=full, stderr=subprocess.PIPE
        )
    assert done.returncode == 1
    assert done.stderr.endswith(b". Make room on the disk, then try again.\n")
    assert done.stderr.count(b"\n") == 1


@pytest.mark.parametrize("encoding", ["cp1252", "cp1251"])
def test_a_narrow_encoding_loses_nothing(run_main, site, tmp_path, encoding):
    assert run_main("restore", site / SQLITE_FILE, "--data", tmp_path / "upgraded")[0] == 0
    reports = "admin", "reports", "--data", tmp_path / "upgraded"
    status, printed = run_main(*reports, "--json", encoding=encoding)
    assert (status, json.loads(printed)[0]["player"]["name"]) == (0, "李雷")
    assert r"\u674e\u96f7" in run_main(*reports, encoding=encoding)[1]
    for command in (), ("serve",), ("admin",):
        status, printed = run_main(*command, "--help", encoding=encoding)
        assert status == 0 and "Usage" in printed and r"\u25" not in printed


def test_the_chart_is_drawn_with_what_the_encoding_has(monkeypatch, tmp_path):
    for encoding, chart in ("utf-8", "▁▅█"), ("cp1252", "_=#"):
        with (tmp_path / "out").open("w", encoding=encoding) as out, monkeypatch.context() as patch:
            patch.setattr(sys, "stdout", out)
            assert _sparkline([0, 0.5, 1]) == chart


def test_a_server_starts_under_cp1251(start_server, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1251")
    server = start_server()
    assert f"is ready at {server.url}" in server.output()


@pytest.mark.slow
def test_a_missing_folder_is_no_files_name(site, tmp_path):
    assert_refused(tablee_command("backup", f"{tmp_path}/new/", "--data", site), "no folder")
