"""The operator gets a player back in. A moderator cannot."""

from tablee.tables.model.pace import DAY
from tests.support.servers.community import PASSWORD, accounts, bot_of, client_for, operator, read
from tests.support.servers.site import refusal, succeeded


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
