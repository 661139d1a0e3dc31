"""A player whom a moderator renames is told, and is not locked out."""

from tests.support.servers.community import (
    PASSWORD,
    accounts,
    bot_of,
    operator,
    read,
    register,
    sign_in,
)
from tests.support.servers.site import refusal, succeeded


async def renames(player):
    found = (await read(player, "/parts/inbox"))["renames"]
    return [(each["before"], each["now"], each["bot"]) for each in found]


async def test_the_owner_is_told_until_they_have_read_it(node, clock):
    rude, ben = await accounts(node, "Rude", "Ben")
    await bot_of(rude, "Rudebot")
    async with rude.socket("/api/events") as stream:
        await stream.send(follow="inbox")
        await stream.until(lambda event: event["type"] == "inbox")
        await operator(node).rename("Rude", "Polite")
        await stream.until(lambda event: event["type"] == "inbox")
    clock.advance(1)
    await operator(node).rename("Rudebot", "Politebot")

    succeeded(await ben.post("/parts/inbox/renames-seen"))
    assert await renames(ben) == []
    assert await renames(rude) == [("Rudebot", "Politebot", True), ("Rude", "Polite", False)]
    succeeded(await rude.post("/parts/inbox/renames-seen"))
    assert await renames(rude) == []
    assert (await read(rude, "/api/me/export"))["former_names"] == ["Rude"]


async def test_the_old_name_signs_in_and_recovers_even_once_another_has_it(node):
    (first,) = await accounts(node, "Ada")
    second = await register(node.nobody, "Other", password="another secret")
    await operator(node).rename(first.id, "Impostor")
    await operator(node).rename(second.id, "Ada")

    assert succeeded(await sign_in(node, "ada"))["name"] == "Impostor"
    assert succeeded(await sign_in(node, "ada", "another secret"))["id"] == second.id
    assert refusal(await sign_in(node, "ada", "neither of them")) == (401, "bad-credentials")
    recovery = {"name": "Ada", "code": first.recovery_code, "password": PASSWORD}
    assert succeeded(await node.nobody.post("/api/recoveries", recovery))["id"] == first.id
