"""A flag beats a variable."""

import pytest
from typer.main import get_command

from tablee.cli.main import build_app
from tablee.storage.location import SQLITE_FILE
from tests.storage.test_backup import command

URL = "postgresql://127.0.0.1/elsewhere"


def commands_with_a_place(group):
    for each in group.commands.values():
        if hasattr(each, "commands"):
            yield from commands_with_a_place(each)
        elif "database" in (parameter.name for parameter in each.params):
            yield each


@pytest.mark.parametrize(
    ("flags", "database"),
    [
        ([], "postgresql://127.0.0.1/variable"),
        (["--data", "here"], None),
        (["--database", URL], URL),
        (["--data", "here", "--database", URL], URL),
        (["--database", URL, "--data", "here"], URL),
    ],
)
def test_every_command_takes_the_place_that_a_flag_names(monkeypatch, flags, database):
    monkeypatch.setenv("TABLEE_DATA", "variable")
    monkeypatch.setenv("TABLEE_DATABASE", "postgresql://127.0.0.1/variable")
    found = list(commands_with_a_place(get_command(build_app())))
    assert {"serve", "backup", "restore", "export", "ban"} <= {each.name for each in found}
    for each in found:
        needed = ["x" for parameter in each.params if parameter.required]
        assert each.make_context(each.name, needed + flags).params["database"] == database


@pytest.mark.parametrize(
    ("flags", "registration"),
    [
        ([], "invitation"),
        (["--registration", "open"], "open"),
        (["--registration", "closed"], "closed"),
        (["--registration", "open", "--invitation-code", "typed"], "invitation"),
    ],
)
def test_a_code_in_a_variable_does_not_overrule_a_flag(monkeypatch, flags, registration):
    served = []
    monkeypatch.setenv("TABLEE_INVITATION_CODE", "variable")
    monkeypatch.setattr(
        "tablee.web.serving.server.serve", lambda settings, _ready: served.append(settings)
    )
    monkeypatch.setattr("tablee.web.guards.logs.configure", lambda _format: None)
    monkeypatch.setattr("gc.disable", lambda: None)
    build_app()(["serve", *flags], standalone_mode=False)
    assert served[0].registration == registration


@pytest.mark.slow
async def test_a_backup_says_what_it_copied(sqlite_node, clock, tmp_path, monkeypatch):
    ada = await sqlite_node.guest("Ada")
    clock.step(3600)
    for _table in range(2):
        await ada.create()
    monkeypatch.setenv("TABLEE_DATABASE", f"sqlite:///{tmp_path}/other")
    done = await command("backup", tmp_path / "copy", "--data", tmp_path / "data")
    assert done.stdout.splitlines() == [
        f"Copied {tmp_path / 'data' / SQLITE_FILE}",
        "Players: 1. Tables: 2. Last activity: 2027-01-15 09:00 UTC.",
        f"Backed up to {tmp_path / 'copy'}",
    ]
