"""What a moderator can do in the browser, and what they cannot."""

import threading

import pytest

from tablee.community.moderation import evidence
from tablee.community.people.invitations import InvitationTerms
from tablee.storage.schema.coaching import accuracies
from tests.support.servers.community import (
    PASSWORD,
    accounts,
    beat,
    bot_of,
    game_between,
    operator,
    read,
    register,
)
from tests.support.servers.people import choose
from tests.support.servers.site import refusal, succeeded
from tests.support.servers.tournaments import evening

DESK = "/parts/moderation"


async def moderators(node, *names):
    made = await accounts(node, *names)
    for each in made:
        await operator(node).set_moderator(each.id, True)
    return made


async def report(reporter, player, **more):
    succeeded(await reporter.post("/api/reports", {"player": player.id, "reason": "abuse"} | more))


async def test_each_action_works_and_is_logged_with_who_did_it(node, clock):
    (mo,), (ada, ben) = await moderators(node, "Mo"), await accounts(node, "Ada", "Ben")
    table, club = await game_between(ada, ben), await evening(node, organiser=ada)
    succeeded(await ben.post(f"/api/tables/{table['id']}/chat", {"text": "<rude>"}))
    await report(ada, ben, table=table["id"])
    assert "&lt;rude&gt;" in (await mo.get("/moderation")).text
    (waiting,) = await operator(node).reports(False)

    async def act(path, body=None):
        clock.advance(1)
        return succeeded(await mo.post(f"{DESK}/{path}", body))

    await act(f"reports/{waiting.id}/dismiss")
    await act("close-table", {"text": f" {table['url']}/replay?x=1 "})
    await act(f"tournaments/{club.id}/cancel")
    await act(f"tournaments/{club.id}/rename", {"text": "A better name"})
    assert (await club.see())["name"] == "A better name"
    await act(f"players/{ben.id}/rename", {"text": "Benoît"})
    await act(f"players/{ben.id}/ban")
    assert refusal(await ben.get("/api/me")) == (403, "banned")
    await act(f"players/{ben.id}/unban")
    await act(f"invitations/{(await act('invitations', {'note': 'For Cy'}))['id']}/revoke")

    assert ((await ada.see(table))["status"], (await club.see())["status"]) == (
        "aborted",
        "cancelled",
    )
    promotion, *acts = reversed(await operator(node).log())
    assert (promotion.action, promotion.moderator, promotion.player.id) == ("promote", None, mo.id)
    assert [each.action for each in acts] == [
        *(
            "dismiss",
            "close-table",
            "cancel-tournament",
            "rename-tournament",
            "rename",
            "ban",
            "unban",
        ),
        *("invite", "revoke-invitation"),
    ]
    assert {each.moderator.id for each in acts} == {mo.id}
    history = (await mo.get("/moderation/log")).text
    assert "Ben → Benoît" in history
    closed = history.partition("Table closed")[2].partition("</li>")[0]
    assert all(word in closed for word in ("Lost Cities", "Ada", "Benoît"))
    assert f">{table['id']}<" not in closed


async def test_a_moderator_cannot_act_on_a_moderator(node):
    mo, other = await moderators(node, "Mo", "Other")
    ada, bot = await register(node.nobody, "Ada"), await bot_of(other, "Junior")
    table, club = await game_between(other, ada), await evening(node, organiser=other)
    await report(ada, other, details="Between us")
    (waiting,) = await operator(node).reports(False)
    paths = [
        f"players/{who.id}/{action}"
        for who in (mo, other, bot)
        for action in ("ban", "unban", "rename")
    ]
    paths += [
        f"reports/{waiting.id}/dismiss",
        "close-table",
        f"tournaments/{club.id}/cancel",
    ]
    for path in paths:
        assert refusal(await mo.post(f"{DESK}/{path}", {"text": table["id"]})) == (
            403,
            "moderator",
        ), path
    for page in "/moderation", f"/moderation/players/{other.id}":
        text = (await other.get(page)).text + (await mo.get(page)).text
        assert "Between us" not in text and table["id"] not in text
    assert {each.action for each in await operator(node).log()} == {"promote"}
    assert len(await operator(node).reports(False)) == 1
    assert (await ada.see(table))["status"] == "playing"

    await operator(node).set_moderator("Other", False)
    assert refusal(await other.get("/moderation")) == (403, "not-moderator")
    succeeded(await mo.post(f"{DESK}/players/{other.id}/ban"))


async def test_a_moderator_sees_accuracy_but_no_hidden_card(sqlite_node):
    (mo,), (ada, ben) = (
        await moderators(sqlite_node, "Mo"),
        await accounts(sqlite_node, "Ada", "Ben"),
    )
    over, playing = await beat(ada, ben), await game_between(ada, ben)
    row = {
        "player_id": ada.id,
        "table_id": over["id"],
        "game": "lost-cities",
        "accuracy": 97.4,
        "ended_at": 1,
    }
    await sqlite_node.site.db.write(lambda connection: connection.execute(accuracies.insert(), row))
    unreported = (await mo.get(f"/moderation/players/{ada.id}")).text
    assert over["id"] not in unreported and playing["id"] not in unreported
    await report(ben, ada)
    page = (await mo.get(f"/moderation/players/{ada.id}")).text
    assert "97%" in page and playing["id"] in page
    assert (await mo.see(playing))["view"] == (await sqlite_node.nobody.see(playing))["view"]


async def test_a_report_opens_only_its_reporters_tables_and_only_while_it_is_open(node):
    (mo,), (ada, ben, cy) = await moderators(node, "Mo"), await accounts(node, "Ada", "Ben", "Cy")
    with_ben = [await beat(ada, ben), await game_between(ada, ben)]
    with_cy = [await beat(ada, cy, rated=True), await game_between(ada, cy, public=True)]
    await choose(ada, hides_presence=True)

    async def shown():
        page = (await mo.get(f"/moderation/players/{ada.id}")).text
        return [table for table in with_ben + with_cy if table["id"] in page]

    for stranger in await bot_of(mo, "Mobot"), await node.guest("Throwaway"):
        await report(stranger, ada)
    assert await shown() == []
    await report(ben, ada, reason="stalling")
    await report(ben, ada, table=with_ben[0]["id"])
    assert await shown() == with_ben
    for each in await operator(node).reports(False):
        await operator(node).dismiss(each.id)
    assert await shown() == []


async def test_the_log_shows_a_closed_unlisted_table_only_to_whoever_closed_it(node):
    mo, other = await moderators(node, "Mo", "Other")
    ada, ben, cy = await accounts(node, "Ada", "Ben", "Cyprien")
    listed, unlisted = await game_between(ada, ben, public=True), await game_between(ada, cy)
    for table in listed, unlisted:
        succeeded(await mo.post(f"{DESK}/close-table", {"text": table["id"]}))
    his, hers = [(await each.get("/moderation/log")).text for each in (mo, other)]
    assert unlisted["id"] in his and "Cyprien" in his
    assert listed["id"] in hers and hers.count("Table closed") == 2
    assert not any(word in hers for word in (unlisted["id"], "Cyprien", "been removed"))
    assert sum(act.table is not None for act in await operator(node).log()) == 2


async def test_a_moderator_cannot_win_by_a_ban(sqlite_node):
    (mo,), (ada,) = await moderators(sqlite_node, "Mo"), await accounts(sqlite_node, "Ada")
    bots = await bot_of(mo, "Mobot"), await bot_of(ada, "Adabot")
    for one, other in (mo, ada), bots:
        table = await game_between(one, other)
        assert refusal(await mo.post(f"{DESK}/players/{ada.id}/ban")) == (403, "own-opponent")
        await one.do(table, "resign")
    succeeded(await mo.post(f"{DESK}/players/{ada.id}/ban"))


async def test_an_invitation_code_makes_so_many_accounts_for_so_long(start_node, clock):
    node = await start_node(registration="invitation")

    async def attempt(name, code):
        body = {"name": name, "password": PASSWORD, "invitation": code}
        return (await node.nobody.post("/api/accounts", body)).status_code

    _made, code = await operator(node).invite(InvitationTerms(uses=2))
    assert await attempt("Nobody", "") == 403
    assert await attempt("Ada", f" {code.lower().replace('-', ' ')} ") == 200
    assert await attempt("Ada", code) == 409
    assert [await attempt(name, code) for name in ("Ben", "Cy")] == [200, 403]

    revoked, code = await operator(node).invite(InvitationTerms())
    await operator(node).revoke_invitation(revoked.id)
    assert await attempt("Cy", code) == 403
    _made, code = await operator(node).invite(InvitationTerms(days=1))
    clock.step(86_401)
    assert await attempt("Cy", code) == 403


async def test_the_log_forgets_the_names_of_a_deleted_player(sqlite_node):
    guest = await sqlite_node.guest("Rude")
    await operator(sqlite_node).rename("Rude", "Polite")
    succeeded(await guest.post("/api/me/deletion", {}))
    (act,) = await operator(sqlite_node).log()
    assert (act.action, act.player.kind, act.detail) == ("rename", "deleted", "")


async def test_a_moderator_cannot_cancel_their_own_games(sqlite_node):
    mo, other = await moderators(sqlite_node, "Mo", "Other")
    club = await evening(sqlite_node, 1, start=False)
    await club.enter(mo)
    cancel = f"{DESK}/tournaments/{club.id}/cancel"
    assert refusal(await mo.post(cancel)) == (403, "moderator")
    await club.do("start")
    assert refusal(await other.post(cancel)) == (403, "moderator")
    assert (await club.see())["status"] == "playing"


@pytest.mark.parametrize("entrant", ["themselves", "their bot"])
async def test_a_moderator_who_has_entered_cannot_change_the_results(node, entrant):
    mo, other = await moderators(node, "Mo", "Other")
    own = mo if entrant == "themselves" else await bot_of(mo, "Mobot")
    club = await evening(node, 3, start=False, pause=600)
    await club.enter(own)
    await club.do("start")
    theirs, rivals = sorted(await club.games(), key=lambda each: own.id not in each["players"])
    await club.settle(theirs)
    closing = f"{DESK}/close-table", {"text": rivals["table"]}
    cancel, ban = (
        f"{DESK}/tournaments/{club.id}/cancel",
        f"{DESK}/players/{rivals['players'][0]}/ban",
    )

    assert refusal(await mo.post(*closing)) == (403, "moderator")
    assert refusal(await mo.post(ban)) == (403, "own-opponent")
    succeeded(await other.post(*closing))
    await club.until(lambda seen: all(each["state"] != "playing" for each in seen["pairings"]))
    assert refusal(await mo.post(cancel)) == (403, "moderator")
    await club.do("leave", own)
    assert refusal(await mo.post(cancel)) == (403, "moderator")
    succeeded(await other.post(cancel))
    succeeded(await mo.post(ban))


async def test_the_bell_counts_the_open_reports_that_a_moderator_may_read(node):
    (mo,), (ada, ben) = await moderators(node, "Mo"), await accounts(node, "Ada", "Ben")

    async def counted(player):
        return (await read(player, "/parts/inbox"))["open_reports"]

    await report(ada, mo)
    async with mo.socket("/api/events") as stream:
        await stream.send(follow="inbox")
        await stream.until(lambda event: event["type"] == "inbox")
        await report(ada, ben)
        await stream.until(lambda event: event["type"] == "inbox")
        assert (await counted(mo), await counted(ada)) == (1, 0)
        await operator(node).ban(ben.id)
        await stream.until(lambda event: event["type"] == "inbox")
    assert await counted(mo) == 0


async def test_a_reports_game_is_replayed_in_a_thread_of_its_own(node, monkeypatch):
    (mo,), (ada, ben) = await moderators(node, "Mo"), await accounts(node, "Ada", "Ben")
    await report(ada, ben, table=(await game_between(ada, ben))["id"])
    replay, threads = evidence.StoredLog.tables, []

    def noted(log, step):
        threads.append(threading.current_thread().name)
        return replay(log, step)

    monkeypatch.setattr(evidence.StoredLog, "tables", noted)
    assert "Their turns" in (await mo.get("/moderation")).text
    assert [name.startswith("replays") for name in threads] == [True]
