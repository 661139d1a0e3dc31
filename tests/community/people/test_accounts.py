"""Accounts, guests and bot accounts: registering, passwords, recovery and deletion."""

import asyncio
import json

import pytest
from sqlalchemy import select

from tablee.storage.schema import metadata
from tablee.tables.model.pace import DAY
from tests.support.servers.community import (
    PASSWORD,
    accounts,
    beat,
    bot_of,
    client_for,
    game_between,
    operator,
    read,
    register,
    relate,
    sign_in,
)
from tests.support.servers.site import refusal, succeeded

SIGNED_OUT = (401, "unauthenticated")


async def everything_stored(node):
    def dump(connection):
        return [connection.execute(select(table)).all() for table in metadata.tables.values()]

    return str([tuple(row) for rows in await node.site.db.read(dump) for row in rows])


async def test_a_guest_adds_a_password_and_keeps_their_games(node):
    guest = await node.guest("Swift Otter")
    table = await guest.create()
    ada = await register(guest, "Ada")
    assert ada.id == guest.id
    assert refusal(await guest.get("/api/me")) == SIGNED_OUT

    phone = client_for(ada, succeeded(await sign_in(node, " ADA")))
    assert (await phone.see(table))["seat"] == 0
    assert refusal(await sign_in(node, "Ada", "wrong horse")) == (401, "bad-credentials")
    assert refusal(await sign_in(node, "Nobody\0")) == (401, "bad-credentials")

    stored = await everything_stored(node)
    assert "$argon2id$" in stored
    for secret in PASSWORD, ada.token, phone.token, ada.recovery_code:
        assert secret not in stored


async def test_a_refused_registration_leaves_the_guest_as_they_were(sqlite_node):
    await register(sqlite_node.nobody, "Ada")
    guest = await sqlite_node.guest("Ben")
    for name, password, code in ("Ada", PASSWORD, "name-taken"), ("Ben", "short", "bad-password"):
        answer = await guest.post("/api/accounts", {"name": name, "password": password})
        assert refusal(answer)[1] == code
    assert await read(guest, "/api/me") == {"id": guest.id, "name": "Ben", "kind": "guest"}


async def test_a_new_password_ends_the_other_sessions(node):
    (ada,) = await accounts(node, "Ada")
    wrong = await ada.request(
        "PUT", "/api/me/password", {"current": "x", "password": "café au lait"}
    )
    assert refusal(wrong) == (403, "wrong-password")
    change = {"current": PASSWORD, "password": "café au lait"}
    again = client_for(ada, succeeded(await ada.request("PUT", "/api/me/password", change)))
    assert refusal(await ada.get("/api/me")) == SIGNED_OUT
    assert (await read(again, "/api/me"))["id"] == ada.id
    assert (await sign_in(node, "Ada")).status_code == 401
    succeeded(await sign_in(node, "Ada", "cafe\u0301 au lait"))


async def test_a_recovery_code_works_once_however_it_is_typed(node):
    (ada,) = await accounts(node, "Ada")
    typed = ada.recovery_code.lower().replace("-", " ")
    body = {"name": "ada", "code": typed, "password": "a new one!"}
    assert refusal(await node.nobody.post("/api/recoveries", body | {"code": ""}))[1] == "bad-code"
    both = await asyncio.gather(*(node.nobody.post("/api/recoveries", body) for _ in range(2)))
    (won,) = [answer.json() for answer in both if answer.status_code == 200]
    assert won["recovery_code"] != ada.recovery_code
    assert refusal(await ada.get("/api/me")) == SIGNED_OUT
    succeeded(await sign_in(node, "Ada", "a new one!"))


async def test_guesses_are_throttled_for_one_name_only(start_node, clock):
    node = await start_node(rate_limits=True)
    await accounts(node, "Ada", "Ben")
    for spelling in ["Ada", "ADA"] * 5:
        guess = {"name": spelling, "code": "guess", "password": PASSWORD}
        assert (await node.nobody.post("/api/recoveries", guess)).status_code == 403
    slowed = await sign_in(node, "ada")
    assert refusal(slowed) == (429, "rate-limited")
    succeeded(await sign_in(node, "Ben"))
    clock.advance(int(slowed.headers["Retry-After"]))
    succeeded(await sign_in(node, "Ada"))


async def test_a_transfer_code_moves_a_guest_once_and_expires(node, clock):
    ada = await node.guest("Ada")
    replaced, offer = [succeeded(await ada.post("/api/me/transfer")) for _ in range(2)]
    assert offer["url"] == f"{node.url}/sign-in#code={offer['code']}"

    def take(code):
        return node.nobody.post("/api/transfers", {"code": code})

    assert refusal(await take(replaced["code"])) == (403, "bad-code")
    both = await asyncio.gather(take(offer["code"].lower()), take(offer["code"]))
    assert [answer.json()["id"] for answer in both if answer.status_code == 200] == [ada.id]

    late = succeeded(await ada.post("/api/me/transfer"))
    clock.advance(late["seconds"])
    assert refusal(await take(late["code"])) == (403, "bad-code")

    outgrown = succeeded(await ada.post("/api/me/transfer"))
    await register(ada, "Ada")
    assert refusal(await take(outgrown["code"])) == (403, "bad-code")


@pytest.mark.parametrize(
    ("mode", "code", "refused"),
    [("closed", "sesame", "registration-closed"), ("invitation", "wrong", "invitation-needed")],
)
async def test_registration_can_be_restricted_while_guests_play(start_node, mode, code, refused):
    node = await start_node(registration=mode, invitation_code="sesame")
    guest = await node.guest("Ada")
    body = {"name": "Ada", "password": PASSWORD, "invitation": code}
    assert refusal(await guest.post("/api/accounts", body)) == (403, refused)
    page = (await guest.get("/account")).text
    assert ('name="invitation"' in page) == ('name="password"' in page) == (mode == "invitation")
    if mode == "invitation":
        await register(guest, "Ada", invitation=" sesame ")


async def test_an_export_has_my_data_and_no_secret(node, monkeypatch):
    monkeypatch.setattr("tablee.community.personal_data.export.GAMES_AT_ONCE", 1)
    ada, ben = await accounts(node, "Ada", "Ben")
    tables = [await beat(ada, ben, rated=True), await beat(ben, ada)]
    await ada.do(tables[0], "chat", text="mine")
    await ben.do(tables[0], "chat", text="not mine")
    await relate(ben, "block", ada)
    data = await read(ada, "/api/me/export")
    assert {game["id"] for game in data["games"]} == {table["id"] for table in tables}
    assert [line["text"] for line in data["chat"]] == ["mine"]
    assert data["rating_changes"] == [{"table_id": tables[0]["id"], "before": 1500, "after": 1579}]
    assert data["relations"] == []
    assert "argon2" not in json.dumps(data)


async def test_deleting_an_account_leaves_opponents_their_games_without_the_name(node):
    ada, ben = await accounts(node, "Adalberta", "Ben")
    bot = await bot_of(ada, "Adalberta II")
    finished = await beat(ada, ben, rated=True)
    unfinished = await game_between(ada, ben, rated=True)
    await ada.do(unfinished, "chat", text="Adalberta was here")
    assert refusal(await ada.post("/api/me/deletion")) == (403, "wrong-password")
    succeeded(await ada.post("/api/me/deletion", {"password": PASSWORD}))

    assert refusal(await ada.get("/api/me")) == refusal(await bot.get("/api/me")) == SIGNED_OUT
    assert "adalberta" not in (await everything_stored(node)).lower()
    assert (await ben.see(unfinished))["winners"] == [1]
    await read(ben, f"/api/tables/{finished['id']}/record")
    assert len((await read(ben, f"/api/players/{ben.id}/games"))["games"]) == 2
    assert "Deleted player" in (await ben.get(f"/players/{ben.id}")).text
    assert refusal(await ben.get(f"/api/players/{ada.id}")) == (404, "no-such-player")
    assert (await register(node.nobody, "Adalberta")).id != ada.id


async def test_a_bot_account_is_marked_and_its_token_can_be_replaced_or_revoked(node):
    (ada,) = await accounts(node, "Ada")
    bot = await bot_of(ada, "Sherpa")
    assert (await bot.create())["seats"][0]["program"]
    assert (await read(ada, f"/api/players/{bot.id}"))["owner"]["id"] == ada.id
    assert refusal(await bot.post("/api/bots", {"name": "Junior"})) == (403, "account-needed")
    assert refusal(await sign_in(node, "Sherpa", "")) == (401, "bad-credentials")

    renewed = client_for(ada, succeeded(await ada.post(f"/api/bots/{bot.id}/token")))
    assert refusal(await bot.get("/api/me")) == SIGNED_OUT
    assert (await read(renewed, "/api/me"))["kind"] == "program"
    succeeded(await ada.request("DELETE", f"/api/bots/{bot.id}/token"))
    assert refusal(await renewed.get("/api/me")) == SIGNED_OUT
    succeeded(await ada.request("DELETE", f"/api/bots/{bot.id}"))
    assert await read(ada, "/api/bots") == {"bots": []}


async def test_one_time_codes_come_only_so_fast(start_node):
    ada = await (await start_node(rate_limits=True)).guest("Ada")
    statuses = [(await ada.post("/api/me/transfer")).status_code for _time in range(11)]
    assert statuses == [200] * 10 + [429]


async def recover(node, name, code):
    body = {"name": name, "code": code, "password": PASSWORD}
    return succeeded(await node.nobody.post("/api/recoveries", body))


async def test_a_moderator_cannot_make_a_recovery_code(sqlite_node):
    mo, ada = await accounts(sqlite_node, "Mo", "Ada")
    await operator(sqlite_node).set_moderator(mo.id, True)
    assert (await mo.post(f"/parts/moderation/players/{ada.id}/recovery")).status_code == 404
    succeeded(await ada.get("/api/me"))


async def test_using_the_operators_code_is_logged_and_ends_the_bots_tokens(node, clock):
    (ada,) = await accounts(node, "Ada")
    bot = await bot_of(ada, "Adabot")
    await recover(node, "Ada", ada.recovery_code)
    succeeded(await bot.get("/api/me"))
    assert await operator(node).log() == []

    code = await operator(node).reset_password("Ada")
    clock.advance(1)
    await recover(node, "Ada", code)
    assert refusal(await bot.get("/api/me")) == (401, "unauthenticated")
    acts = [(each.action, each.player.id) for each in await operator(node).log()]
    assert acts == [("recover", ada.id), ("reset-password", ada.id)]


async def test_the_operators_code_gives_a_guest_their_games_back_once(node, clock):
    guest = await node.guest("Ada")
    table = await guest.create(seats=["me", "open"])

    async def redeem(code):
        return await node.nobody.post("/api/transfers", {"code": code})

    late = await operator(node).offer_transfer("ada")
    clock.step(DAY + 1)
    assert refusal(await redeem(late)) == (403, "bad-code")
    code = await operator(node).offer_transfer("ada")
    clock.step(DAY - 60)
    again = client_for(node.nobody, succeeded(await redeem(code)))
    assert [each["id"] for each in (await read(again, "/api/tables"))["tables"]] == [table["id"]]
    assert refusal(await redeem(code)) == (403, "bad-code")
    assert [each.action for each in await operator(node).log()] == ["transfer"] * 2
