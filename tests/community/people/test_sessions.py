"""Sessions: a token finds its player, and stops working on every node at once."""

from sqlalchemy import text

from tests.support.servers.community import (
    accounts,
    client_for,
    game_between,
    operator,
    read,
    sign_in,
)
from tests.support.servers.site import refusal, succeeded

SIGNED_OUT = (401, "unauthenticated")


async def test_the_cookie_is_the_token_and_a_stale_one_is_nobody(sqlite_node):
    nobody = sqlite_node.nobody
    made = await nobody.post("/api/guests", {"name": "Ada"})
    cookie, *attributes = made.headers["set-cookie"].split("; ")
    assert {"HttpOnly", "SameSite=lax"} <= set(attributes)
    assert succeeded(await nobody.get("/api/me", headers={"Cookie": cookie}))["name"] == "Ada"
    succeeded(await nobody.get("/api/lobby", headers={"Cookie": "tablee=stale"}))
    wrong = await nobody.get("/api/lobby", headers={"Authorization": "Bearer stale"})
    assert refusal(wrong) == SIGNED_OUT


async def test_a_known_token_costs_no_query(sqlite_node, monkeypatch):
    ada = await sqlite_node.guest("Ada")
    await read(ada, "/api/me")
    monkeypatch.setattr("tablee.community.people.tokens.holders", None)
    assert (await read(ada, "/api/me"))["id"] == ada.id


async def test_signing_out_ends_one_session_or_all_with_their_sockets(node):
    (ada,) = await accounts(node, "Ada")
    phone, tablet = [client_for(ada, succeeded(await sign_in(node, "Ada"))) for _ in range(2)]
    async with phone.socket("/api/events") as stream:
        await stream.receive()
        succeeded(await tablet.request("DELETE", "/api/sessions/current"))
        assert refusal(await tablet.get("/api/me")) == SIGNED_OUT
        await stream.send(follow="lobby")
        assert await stream.receive() == {"type": "lobby"}

        succeeded(await ada.request("DELETE", "/api/sessions"))
        await stream.until(lambda message: message.get("error") == "unauthenticated")
        await stream.connection.wait_closed()
        assert stream.connection.close_code == 4401
    assert refusal(await phone.get("/api/me")) == refusal(await ada.get("/api/me")) == SIGNED_OUT


async def is_closed_with(socket, code):
    await socket.until(lambda message: "error" in message)
    await socket.connection.wait_closed()
    return socket.connection.close_code == code


async def test_a_ban_or_a_sign_out_closes_sockets_on_the_other_node(two_nodes):
    here, there = two_nodes
    ada, ben = await there.guest("Ada"), await there.guest("Ben")
    table = await game_between(ada, ben)
    async with ada.watch(table) as hers, ben.watch(table) as his:
        await hers.receive()
        await operator(here).ban("Ada")
        assert await is_closed_with(hers, 4403)
        assert refusal(await ada.get("/api/me")) == (403, "banned")
        assert (await his.until(lambda seen: seen["status"] == "over"))["winners"] == [1]

        succeeded(await ben.at(here).request("DELETE", "/api/sessions"))
        assert await is_closed_with(his, 4401)
        assert refusal(await ben.get("/api/me")) == (401, "unauthenticated")
    await operator(here).unban("Ada")
    succeeded(await ada.get("/api/me"))


async def test_a_node_that_missed_the_notice_of_a_ban_catches_up(start_node, postgres_url):
    node = await start_node(database=postgres_url)
    ada, ben = await node.guest("Ada"), await node.guest("Ben")

    def ban_silently(connection):
        connection.execute(text("UPDATE players SET banned = true WHERE name = 'Ada'"))

    def cut_the_listener(connection):
        listener = "query LIKE 'SELECT pg_notify%' OR query LIKE 'LISTEN%'"
        ours = f"FROM pg_stat_activity WHERE datname = current_database() AND ({listener})"
        assert connection.execute(text(f"SELECT pg_terminate_backend(pid) {ours}")).all()

    async with ada.socket("/api/events") as hers, ben.socket("/api/events") as his:
        await hers.receive(), await his.receive()
        await node.site.db.write(ban_silently)
        await node.site.db.write(cut_the_listener)
        assert await is_closed_with(hers, 4403)
        assert await his.receive() == {"type": "sync"}
    assert refusal(await ada.get("/api/me")) == (403, "banned")
