"""After "Delete my account", no name that the player gave is stored, or in a later backup."""

from tablee.community.personal_data import nicknames
from tablee.storage.backup import back_up
from tablee.storage.errors import StorageUnavailable
from tablee.storage.location import find_database
from tests.support.games.records import reference_record
from tests.support.servers.community import PASSWORD, accounts, operator
from tests.support.servers.site import succeeded
from tests.support.servers.tables import logged, play_turn


async def backed_up(node, database, path):
    await back_up(find_database(node.settings["data"], database), path)
    return path.read_bytes()


async def test_names_are_gone_from_the_bytes_of_a_later_backup(node, database, tmp_path):
    zelda, ben = await accounts(node, "Zeldathe1st", "Ben")
    await operator(node).rename(zelda.id, "Zeldathe2nd")
    home = await zelda.create(seats=["me", "me"])
    for seat, name in (0, "Grandmama"), (1, "Replacedname"), (1, "Cousin Jöel"):
        await zelda.do(home, f"seats/{seat}/name", name=name)
    for _turn in range(2):
        await play_turn(zelda, home)
    await zelda.do(home, "resign")
    await zelda.do(home, "rematch")
    record = reference_record("lost-cities-default")
    upload = succeeded(await zelda.post("/api/records", record | {"names": ["Neighbour", "Tutor"]}))
    succeeded(await ben.post("/api/records", record | {"names": ["Bensfriend", None]}))
    private = ["Zeldathe", "Grandmama", "Replacedname", "Cousin Jöel", "Neighbour", "Tutor"]
    before = await backed_up(node, database, tmp_path / "before")
    assert all(name.encode() in before for name in private)
    views = [(await ben.see(table))["view"] for table in (home, upload)]

    succeeded(await zelda.post("/api/me/deletion", {"password": PASSWORD}))

    after = await backed_up(node, database, tmp_path / "after")
    assert [name for name in private if name.encode() in after] == []
    assert b"Bensfriend" in after
    node.clock.advance(1000)
    node.site.tables.cache.evict_idle()
    assert [(await ben.see(table))["view"] for table in (home, upload)] == views


async def test_a_declined_rematch_forgets_the_names_too(sqlite_node):
    ada, ben = await sqlite_node.guest("Ada"), await sqlite_node.guest("Ben")
    table = await ada.create("time-splicers", ["open", "me", "me", "open"])
    await ben.do(table, "join")
    await ada.do(table, "start")
    await ada.do(table, "seats/2/name", name="Grandmama")
    for player in ben, ada, ada:
        await play_turn(player, table)
    await ben.do(table, "resign")
    while (await ada.see(table))["status"] == "playing":
        await ada.do(table, "resign")
    rematch = await ben.do(table, "rematch")
    for _seat in range(2):
        await ada.do(rematch, "leave")
    assert "Grandmama" in str(await logged(sqlite_node, rematch))

    succeeded(await ada.post("/api/me/deletion", {}))
    assert "Grandmama" not in str([await logged(sqlite_node, each) for each in (table, rematch)])


async def test_an_opponents_nicknames_stay(sqlite_node):
    ada, ben = await sqlite_node.guest("Ada"), await sqlite_node.guest("Ben")
    table = await ada.create("time-splicers", ["open", "open", "me", "me"])
    await ben.do(table, "join")
    await ada.do(table, "start")
    await ada.do(table, "seats/1/name", name="Grandmama")
    succeeded(await ben.post("/api/me/deletion", {}))
    assert "Grandmama" in str(await logged(sqlite_node, table))


async def test_an_erasure_that_was_cut_short_is_finished(sqlite_node, monkeypatch):
    ada = await sqlite_node.guest("Ada")
    table = await ada.create(seats=["me", "me"])
    await ada.do(table, "seats/1/name", name="Grandmama")

    def fail(*_arguments, **_keywords):
        raise StorageUnavailable("the disk is full")

    with monkeypatch.context() as patch:
        patch.setattr(nicknames, "store", fail)
        assert (await ada.post("/api/me/deletion", {})).status_code == 503
    assert "Grandmama" in str(await logged(sqlite_node, table))
    await sqlite_node.site.community.tidy()
    assert "Grandmama" not in str(await logged(sqlite_node, table))
