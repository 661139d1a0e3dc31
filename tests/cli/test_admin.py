"""`tablee admin`, with a database connection of its own, beside a running site."""

import asyncio
import json
import time

import pytest
from typer.testing import CliRunner

from tablee.cli.commands.admin import command
from tablee.core.errors import TableeError
from tests.support.commands import assert_refused, tablee_command
from tests.support.servers.community import accounts, bot_of, game_between, read, sign_in
from tests.support.servers.site import refusal, succeeded
from tests.support.servers.tables import seen_when
from tests.support.servers.tournaments import evening


@pytest.fixture
def admin(node, database):
    place = ["--database", database] if database else ["--data", str(node.settings["data"])]

    async def run(*arguments):
        invoke = CliRunner().invoke
        done = await asyncio.to_thread(
            invoke, command, [*arguments, *place], catch_exceptions=False
        )
        assert done.exit_code == 0, done.output
        return done.stdout

    return run


async def test_a_report_leads_to_a_ban_that_ends_the_game_and_the_sockets(node, admin):
    ada, ben = await accounts(node, "Ada", "Ben")
    bot = await bot_of(ben, "Henchman")
    table = await game_between(ada, ben, rated=True)
    await ben.do(table, "chat", text="[bold]Boo")
    assert await admin("reports") == "No reports.\n"
    for reason in "abuse", "name":
        await ada.post("/api/reports", {"player": ben.id, "table": table["id"], "reason": reason})
    assert "said     [bold]Boo" in await admin("reports")
    await admin("dismiss", json.loads(await admin("reports", "--json"))[0]["id"])
    assert len(json.loads(await admin("reports", "--json"))) == 1

    async with ben.watch(table) as socket:
        await socket.receive()
        assert await admin("ban", "BEN") == f"Banned Ben ({ben.id}).\nBanned Henchman ({bot.id}).\n"
        await socket.until(lambda message: message.get("error") == "banned")
    assert (
        refusal(await sign_in(node, "Ben")) == refusal(await bot.get("/api/me")) == (403, "banned")
    )
    assert (await seen_when(ada, table, lambda seen: seen["winners"]))["winners"] == [0]
    assert (await read(ada, f"/api/players/{ada.id}"))["standings"][0]["rating"] > 1500
    assert (await admin("reports", "--all")).count("(handled)") == 2

    await admin("unban", ben.id)
    succeeded(await ben.get("/api/me"))


async def test_renaming_resetting_a_password_and_closing_a_table(node, admin):
    ada, ben = await accounts(node, "Ada", "Rude")
    table = await game_between(ada, ben, rated=True)
    await admin("rename", "rude", "Ben")
    await seen_when(ada, table, lambda seen: seen["seats"][1]["name"] == "Ben")

    code = (await admin("reset-password", "Ben")).split()[2]
    assert (await sign_in(node, "Ben")).status_code == 401
    recovery = {"name": "Ben", "code": code, "password": "a new one!"}
    assert succeeded(await node.nobody.post("/api/recoveries", recovery))["id"] == ben.id

    async with ada.watch(table) as socket:
        await admin("close-table", table["url"])
        await socket.until(lambda seen: seen["aborted"] == "closed")
    assert (await read(ada, f"/api/players/{ada.id}"))["standings"] == []
    assert f"{table['id']}  (lost-cities: Ada, Ben)" in await admin("log")

    twins = [await node.guest("Twin") for _ in range(2)]
    for arguments, cause in [
        (("ban", "Twin"), twins[1].id),
        (("ban", "Nobody"), "No player has the name"),
        (("rename", "Ben", "ADA"), "belongs to someone"),
        (("reset-password", twins[0].id), "Only an account has a password"),
        (("close-table", table["id"]), "has ended already"),
        (("dismiss", "nothing"), "No open report"),
        (("transfer", "Ben"), "Ben is not a guest"),
    ]:
        with pytest.raises(TableeError, match=cause):
            await admin(*arguments)


async def test_a_guest_is_given_back_their_games(node, admin, clock):
    # The command reads the real date.
    clock.step(time.time() - clock.now())
    guest = await node.guest("Ada")
    code = (await admin("transfer", "Ada")).split()[2]
    assert succeeded(await node.nobody.post("/api/transfers", {"code": code}))["id"] == guest.id


async def test_dismiss_takes_one_report_and_no_player(node, admin):
    ada, ben = await node.guest("Ada"), await node.guest("Ben")
    for reason in "abuse", "name":
        succeeded(await ada.post("/api/reports", {"player": ben.id, "reason": reason}))
    with pytest.raises(TableeError, match="No open report"):
        await admin("dismiss", ben.id)
    first, second = json.loads(await admin("reports", "--json"))
    await admin("dismiss", first["id"])
    assert json.loads(await admin("reports", "--json")) == [second]


async def test_the_operator_names_a_moderator_and_can_overrule_them(node, admin):
    club = await evening(node, 2)
    assert "/moderation" in await admin("promote", "olga")
    assert (await club.organiser.get("/moderation")).status_code == 200
    await admin("cancel-tournament", (await club.see())["url"] + "/screen")
    assert [each["state"] for each in (await club.see())["pairings"]] == ["void"]
    code = (await admin("invite", "--uses", "3")).split()[-1]
    await admin("demote", "Olga")
    assert (await club.organiser.get("/moderation")).status_code == 403
    log = await admin("log")
    assert len(log.splitlines()) == 4 and "Club night" in log and code not in log


def test_a_wrong_folder_is_refused_and_left_empty(tmp_path):
    assert_refused(tablee_command("admin", "reports", "--data", tmp_path), "There is no database")
    assert list(tmp_path.iterdir()) == []
