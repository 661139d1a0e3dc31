"""The games in a player's download of their data."""

from sqlalchemy import update

import tablee
from tablee.community.personal_data import export
from tablee.storage.schema.tables import events
from tests.support.games.records import reference_record
from tests.support.servers.community import accounts, beat, game_between, read
from tests.support.servers.site import succeeded


def ids(games):
    return [game["id"] for game in games]


async def test_every_game_comes_with_its_moves_and_no_hidden_card(node, clock, monkeypatch):
    monkeypatch.setattr(export, "GAMES_AT_ONCE", 2)
    ada, ben, cy = await accounts(node, "Ada", "Ben", "Cy")
    finished = []
    for _game in range(3):
        finished.insert(0, await beat(ada, ben))
        clock.advance(1)
    left_early = await game_between(ada, ben, cy)
    await ada.do(left_early, "resign")
    called_off = await ada.create(seats=["me", "open"])
    await ben.do(called_off, "join")
    await ada.do(called_off, "resign")
    hotseat = await ada.create(seats=["me", "me"])
    dealt = [await game_between(ben, ada), left_early, called_off, hotseat]
    waiting = await ada.create()
    uploaded = succeeded(await ada.post("/api/records", reference_record("lost-cities-default")))
    await beat(ben, cy)

    data = await read(ada, "/api/me/export")
    assert ids(data["games"]) == ids(finished)
    assert sorted(ids(data["unfinished_games"])) == sorted(ids([*dealt, waiting]))
    assert data["records"] == {
        id: await read(ada, f"/api/tables/{id}/record") for id in ids([*finished, uploaded])
    }
    assert tablee.replay(data["records"][finished[0]["id"]]).winners == [0]
    assert set(data["views"]) == set(ids(dealt))
    for table in dealt:
        exported, seen = data["views"][table["id"]], (await ada.see(table))["view"]
        assert exported | {"legal": []} == seen | {"legal": []}
    assert len(data["views"][dealt[0]["id"]]["moves"]) == 2
    assert data["damaged"] == []


async def test_a_game_that_ends_during_a_download_is_in_it_once(sqlite_node, monkeypatch):
    ada, ben = await accounts(sqlite_node, "Ada", "Ben")
    tables = [await beat(ada, ben), await game_between(ada, ben), await game_between(ada, ben)]
    db, reads = sqlite_node.site.db, []

    class Interrupted:
        async def read(self, work):
            reads.append(work)
            if len(reads) == 4:
                await sqlite_node.site.tables.withdraw(ben.id, "ban")
            return await db.read(work)

    monkeypatch.setattr(export, "GAMES_AT_ONCE", 1)
    data = await export.export(Interrupted(), sqlite_node.site.tables.threads, ada.id)
    assert (len(data.games), len(data.unfinished_games)) == (2, 1)
    assert {*data.records, *data.views} == set(ids(tables))


async def test_a_damaged_game_is_named_and_spoils_nothing_else(sqlite_node):
    ada, ben = await accounts(sqlite_node, "Ada", "Ben")
    whole, damaged = await beat(ada, ben), await beat(ada, ben)
    spoil = update(events).filter_by(table_id=damaged["id"], version=2).values(data="{")
    await sqlite_node.site.db.write(lambda connection: connection.execute(spoil))
    data = await read(ada, "/api/me/export")
    assert (list(data["records"]), data["damaged"]) == ([whole["id"]], [damaged["id"]])
    assert len(data["games"]) == 2
