"""What nobody wants is removed after its period, and nothing else ever is."""

from sqlalchemy import func, select

from tablee.community.personal_data.sweeping import ABORTED_DAYS, GUEST_DAYS, UPLOAD_DAYS
from tablee.storage.schema.tables import events
from tests.support.games.records import reference_record
from tests.support.servers.community import beat, bot_of, register, relate
from tests.support.servers.site import succeeded
from tests.support.servers.sweeping import days_pass
from tests.support.waiting import eventually


async def is_known(player):
    return (await player.get("/api/me")).status_code == 200


async def is_kept(node, table):
    """Asked of the database, since a request would count as a visit."""
    count = select(func.count()).where(events.c.table_id == table["id"])
    return await node.site.db.read(lambda connection: connection.scalar(count)) > 0


async def aborted(host):
    return await host.do(await host.create(), "leave")


async def test_a_guest_who_never_played_goes_after_a_month_away(node):
    gone, back, winner, loser, waiting = [await node.guest(name) for name in "ABCDE"]
    account = await register(node.nobody, "Account")
    bot, upgraded = await bot_of(account, "Sherpa"), await register(await node.guest("F"), "Fay")
    await relate(account, "block", gone)
    await beat(winner, loser)
    await waiting.create()
    await days_pass(node, GUEST_DAYS)
    assert await is_known(back)

    await days_pass(node, 2)
    await eventually(lambda: not node.site.community.sessions._players.get(gone.token))
    assert not await is_known(gone)
    assert await is_known(back)

    await days_pass(node, 3650)
    for player in winner, loser, waiting, account, bot, upgraded:
        assert await is_known(player)


async def test_aborted_and_uploaded_tables_go_once_nobody_opens_them(node):
    ada, ben = await register(node.nobody, "Ada"), await node.guest("Ben")
    played, forgotten, opened, reported = await beat(ada, ben), *[await aborted(ada) for _ in "123"]
    complaint = {"player": ada.id, "reason": "other", "table": reported["id"]}
    succeeded(await ben.post("/api/reports", complaint))
    upload = succeeded(await ada.post("/api/records", reference_record("lost-cities-default")))
    rematch = await ada.do(await ada.do(played, "rematch"), "leave")
    tables = played, reported, upload, opened, forgotten

    async def kept():
        return [await is_kept(node, table) for table in tables]

    await days_pass(node, ABORTED_DAYS)
    assert await kept() == [True] * 5
    await ben.see(opened)
    await days_pass(node, 2)
    assert await kept() == [True] * 4 + [False]
    assert (await ada.get(f"/api/tables/{forgotten['id']}")).status_code == 404
    await days_pass(node, UPLOAD_DAYS - ABORTED_DAYS - 2)
    assert await kept() == [True] * 3 + [False] * 2
    await days_pass(node, 2)
    assert await kept() == [True] * 2 + [False] * 3

    assert (await ada.get(f"/t/{played['id']}")).status_code == 200
    assert (await ben.do(played, "rematch"))["id"] != rematch["id"]


async def test_a_guest_goes_with_the_aborted_table_that_was_all_they_had(node):
    ada = await node.guest("Ada")
    table = await aborted(ada)
    await days_pass(node, max(GUEST_DAYS, ABORTED_DAYS) + 2)
    assert not await is_kept(node, table)
    await eventually(lambda: not node.site.community.sessions._players.get(ada.token))
    assert not await is_known(ada)
