"""What a report carries, and what outlasts a deletion."""

import re

from sqlalchemy import func, select, update

from tablee.cli.admin_output import describe
from tablee.community.moderation.report_kinds import REPORT_KINDS
from tablee.community.people.retention import RETENTION_DAYS
from tablee.storage.schema import community as schema
from tablee.storage.schema.tables import events
from tablee.tables.model.pace import DAY
from tests.support.servers.community import (
    PASSWORD,
    accounts,
    beat,
    bot_of,
    game_between,
    operator,
    register,
    relate,
)
from tests.support.servers.site import refusal, succeeded
from tests.support.servers.tables import play_turn
from tests.support.waiting import eventually

TAKEN = (409, "name-taken")


async def report(reporter, player, reason="abuse", **more):
    succeeded(await reporter.post("/api/reports", {"player": player.id, "reason": reason} | more))


async def delete(player):
    succeeded(await player.post("/api/me/deletion", {"password": PASSWORD}))


def take(node, name):
    return node.nobody.post("/api/accounts", {"name": name, "password": PASSWORD})


async def test_a_report_from_a_profile_quotes_the_tables_shared_lately(node, clock):
    ada, ben, cy = await accounts(node, "Ada", "Ben", "Cy")
    await ben.do(await beat(ada, ben), "chat", text="Long ago")
    clock.advance(31 * DAY)
    await ben.do(await beat(ada, ben), "chat", text="First")
    await ben.do(await beat(cy, ben), "chat", text="Not to Ada")
    clock.advance(1)
    watched = await beat(cy, ben)
    await ada.do(watched, "chat", text="Well played")
    await ben.do(watched, "chat", phrase="oops")
    await relate(ada, "mute", ben)
    await report(ada, ben)
    (filed,) = await operator(node).reports(handled_too=False)
    assert (filed.table, filed.chat, filed.turns) == (None, ["First", "Oops!"], None)


async def test_other_peoples_lines_do_not_push_the_evidence_out(sqlite_node):
    ada, ben = await accounts(sqlite_node, "Ada", "Ben")
    table = await beat(ada, ben)
    await ben.do(table, "chat", text="Boo")
    for _line in range(101):
        await ada.do(table, "chat", phrase="wait")
    await report(ada, ben, table=table["id"])
    assert (await operator(sqlite_node).reports(handled_too=False))[0].chat == ["Boo"]


async def test_a_silent_stallers_turns_are_timed(node, clock):
    ada, ben, cy = await accounts(node, "Ada", "Ben", "Cy")
    table = await ada.create("time-splicers", pace={"bank": 1800, "increment": 5})
    await ben.do(table, "join")
    for player, seconds in (ada, 2), (ben, 10), (ada, 4), (ben, 290), (ada, 3):
        clock.advance(seconds)
        await node.site.node.beat()
        await play_turn(player, table)
    clock.advance(400)
    await node.site.node.beat()
    await report(ada, ben, "stalling", table=table["id"])
    await report(ada, ben, "stalling")
    clock.advance(0.01)
    await report(ada, cy, "stalling", table=table["id"])

    first, second, of_a_spectator = await operator(node).reports(handled_too=False)
    assert first.turns == second.turns
    assert (first.turns.seconds, first.turns.others_seconds) == ([10, 290], [2, 4, 3])
    assert describe(first).splitlines()[3:] == [
        f"  table    {table['id']} (time-splicers, 30:00 + 5 s, unrated, playing)",
        "  turns    2, median 2:30, longest 4:50",
        "  latest   0:10 4:50",
        "  others   3, median 0:03, longest 0:04",
        "  to move  for 6:40 so far",
    ]
    assert describe(of_a_spectator).splitlines()[3:] == [f"  table    {table['id']}"]


async def test_a_damaged_table_does_not_hide_a_report(sqlite_node):
    ada, ben = await accounts(sqlite_node, "Ada", "Ben")
    table = await game_between(ada, ben)
    await report(ada, ben, table=table["id"])
    await sqlite_node.site.db.write(lambda c: c.execute(update(events).values(data="{")))
    (filed,) = await operator(sqlite_node).reports(handled_too=False)
    assert (filed.table, filed.turns) == (table["id"], None)


async def test_reports_and_the_name_outlast_a_deletion_for_the_stated_time(node, clock):
    ada, mallow = await accounts(node, "Ada", "Mallow")
    table = await game_between(ada, mallow)
    await mallow.do(table, "chat", text="Boo")
    await report(ada, mallow, table=table["id"])
    clock.advance(DAY)
    await delete(mallow)
    await delete(ada)

    clock.advance(RETENTION_DAYS * DAY - 1)
    (kept,) = await operator(node).reports(handled_too=False)
    assert (kept.player.name, kept.player.kind, kept.chat) == ("Mallow", "deleted", ["Boo"])
    assert (kept.reporter.name, kept.turns.left) == ("?", "deletion")
    assert "  kept     until 2027-07-15 08:00 UTC" in describe(kept)
    for name in "Mallow", "MALLOW", "MaIIow":
        assert refusal(await take(node, name)) == TAKEN
        assert refusal(await node.nobody.post("/api/guests", {"name": name})) == TAKEN
    resting = await node.site.db.read(lambda c: c.execute(select(schema.resting_names)).all())
    assert resting and "allow" not in str(resting)

    clock.advance(1)
    await register(node.nobody, "Mallow")

    async def erased_unasked():
        clock.advance(3600)
        counts = [
            select(func.count()).select_from(t) for t in (schema.reports, schema.resting_names)
        ]
        return await node.site.db.read(lambda c: not any(map(c.scalar, counts)))

    await eventually(erased_unasked)


async def test_a_reported_or_banned_bots_name_rests_but_not_a_guests(sqlite_node):
    node = sqlite_node
    ada, ben = await accounts(node, "Ada", "Ben")
    reported, _other = await bot_of(ben, "Rude"), await bot_of(ben, "Henchman")
    guest = await node.guest("Swift Otter")
    for player in reported, guest:
        await report(ada, player)
    succeeded(await ben.request("DELETE", f"/api/bots/{reported.id}"))
    await delete(guest)
    await operator(node).ban("Ben")
    await delete(ben)
    for name in "Rude", "Ben", "Henchman":
        assert refusal(await take(node, name)) == TAKEN
    await node.guest("Swift Otter")
    assert {each.name for each in await operator(node).reports(True)} == {"Rude", "Swift Otter"}


async def test_a_name_that_the_operator_took_away_rests_until_they_give_it_back(node, monkeypatch):
    ada, rude = await node.guest("Ada"), await node.guest("Rude")
    await report(ada, rude, "name")
    await operator(node).rename("Rude", "Polite")
    assert refusal(await rude.request("PATCH", "/api/me", {"name": "RUDE"})) == TAKEN
    (filed,) = await operator(node).reports(handled_too=False)
    assert "  then     called Rude" in describe(filed)

    monkeypatch.setattr("tablee.community.people.guests.suggest_name", lambda _language: "Rude")
    assert succeeded(await ada.get("/api/names/suggestion"))["name"].startswith("Rude ")
    assert (await operator(node).rename("Polite", "Rude")).name == "Rude"


async def test_each_kind_of_report_is_offered_accepted_and_shown_by_its_label(sqlite_node):
    ada, ben, moderator = await accounts(sqlite_node, "Ada", "Ben", "Maud")
    await operator(sqlite_node).set_moderator("Maud", True)
    page = (await ada.get("/lobby")).text
    for reason, kind in REPORT_KINDS.items():
        assert f'<option value="{reason}">{kind.label}</option>' in page
        await report(ada, ben, reason)
    desk = (await moderator.get("/moderation")).text
    titles = re.findall(r'<h3 id="report-\w+">\s*(.*?)\s*</h3>', desk)
    assert sorted(titles) == sorted(str(kind.label) for kind in REPORT_KINDS.values())
    unknown = await ada.post("/api/reports", {"player": ben.id, "reason": "whim"})
    assert refusal(unknown) == (422, "malformed")
