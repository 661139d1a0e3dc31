"""A members-only site, tried at every route and socket by those who are not members."""

import re
from urllib.parse import parse_qs, urlsplit

import pytest
from websockets.exceptions import InvalidStatus

from tablee.community.people.invitations import InvitationTerms
from tablee.core.registry import game_names
from tests.support.servers.community import (
    PASSWORD,
    accounts,
    beat,
    bot_of,
    operator,
    read,
    register,
    sign_in,
)
from tests.support.servers.site import Client, refusal, succeeded
from tests.support.servers.tournaments import evening

PAGE = {"Accept": "text/html"}
FRONT_PAGE = {"name": "Meeple Guild", "notice": "Keys under the mat", "welcome": "We meet upstairs"}
SECRETS = [*FRONT_PAGE.values(), "Philippa", "Bartholomew", "Autumn Cup", "Sherpa"]
OPEN = {
    *("GET /sign-in", "POST /api/sessions", "POST /api/recoveries"),
    *("GET /account", "POST /api/accounts", "GET /games/{name}/{page}"),
    *("GET /livez", "GET /healthz", "GET /robots.txt", "GET /manifest.webmanifest"),
    *("GET /static/{name:path}", "GET /community/static/{name:path}"),
    *("GET /messages/{language}.js", "GET /v/{version}/{address:path}"),
    *(f"GET /games/{game}/static/{{name:path}}" for game in game_names()),
}
OWN_DATA = {"GET /api/me/export", "POST /api/me/deletion", "DELETE /api/sessions/current"}


class Club:
    """A site that was open to all, and has been started again for members only."""

    @classmethod
    async def shut(cls, start_node, **settings):
        club, before = cls(), await start_node()
        ada, ben, outcast = await accounts(before, "Philippa", "Bartholomew", "Outcast")
        guest, bot = await before.guest("Drifter"), await bot_of(ada, "Sherpa")
        await operator(before).set_moderator(ada.id, True)
        await operator(before).ban(outcast.id)
        succeeded(await ada.post("/parts/moderation/club", FRONT_PAGE))
        succeeded(await guest.request("PUT", f"/api/players/{ben.id}/relation", {"kind": "mute"}))
        cup = await evening(before, organiser=ada, name="Autumn Cup")
        table = await beat(ada, guest, public=True)
        await before.stop()
        club.node = node = await start_node(members_only=True, rate_limits=True, **settings)
        club.ada, club.guest, club.outcast, club.bot = (
            each.at(node) for each in (ada, guest, outcast, bot)
        )
        club.names = {"table_id": table["id"], "tournament_id": cup.id, "player_id": ada.id}
        club.names |= {"name": "lost-cities", "game": "lost-cities", "page": "rules"}
        return club

    def requests(self):
        """Each route that the site has, with its method and a path. No list has to be kept."""
        for route in sorted(self.node.routes()):
            method, pattern = route.split()
            path = re.sub(r"{(\w+)(:path)?}", lambda it: self.names.get(it[1], "1"), pattern)
            yield route, method, path


@pytest.fixture
async def club(start_node, migrated):
    return await Club.shut(start_node)


def shown_secrets(answer):
    return [each for each in SECRETS if each in f"{answer.headers.multi_items()} {answer.text}"]


async def socket_status(caller, path):
    with pytest.raises(InvalidStatus) as refused:
        async with caller.socket(path):
            pass
    return refused.value.response.status_code


async def test_every_route_is_shut_to_strangers_but_those_listed(club, clock):
    made_up = Client(club.node.http, "no such token")
    for caller in club.node.nobody, club.guest, made_up:
        opened = set()
        for route, method, path in club.requests():
            clock.advance(1)
            if method == "WS":
                assert await socket_status(caller, path) == 401
                continue
            answer = await caller.request(method, path)
            assert not shown_secrets(answer), route
            if answer.status_code != 401 or "for its members" not in answer.text:
                opened.add(route)
        assert opened == OPEN


async def test_a_browser_is_led_to_sign_in_and_the_open_pages_name_nobody(club, clock):
    for cookie in {}, {"Cookie": f"tablee={club.guest.token}"}:
        for route, method, path in club.requests():
            clock.advance(1)
            if method == "GET" and not path.startswith("/api/"):
                answer = await club.node.nobody.get(path, headers=PAGE | cookie)
                assert not shown_secrets(answer), route
                if route not in OPEN:
                    to = urlsplit(answer.headers["location"])
                    assert (to.path, parse_qs(to.query)) == ("/sign-in", {"next": [path]})
    for path in "/games/lost-cities/score-pad", "/nothing", "/tournaments/none", "/static":
        assert (await club.node.nobody.get(path)).status_code == 401
    for path in "/sign-in", "/account", "/games/lost-cities/rules":
        assert (await club.node.nobody.get(path, headers=PAGE)).status_code == 200
        assert "Meeple Guild" in (await club.ada.get(path, headers=PAGE)).text


async def test_a_banned_account_reaches_only_its_own_data(club, clock):
    for route, method, path in club.requests():
        clock.advance(1)
        if method == "WS":
            assert await socket_status(club.outcast, path) == 403
        elif route not in OWN_DATA:
            answer = await club.outcast.request(method, path, headers=PAGE)
            assert not shown_secrets(answer), route
            assert route in OPEN or answer.status_code == 403, route
    assert "You are banned" in (await club.outcast.get("/account", headers=PAGE)).text
    succeeded(await club.outcast.get("/api/me/export"))
    succeeded(await club.outcast.post("/api/me/deletion", {"password": PASSWORD}))


async def test_accounts_and_bots_from_before_are_members_and_nobody_makes_a_guest(club):
    home = (await club.ada.get("/", headers=PAGE)).text
    assert all(each in home for each in (*FRONT_PAGE.values(), "Autumn Cup"))
    assert (await read(club.bot, "/api/me"))["name"] == "Sherpa"
    async with club.ada.socket("/api/events") as stream:
        assert await stream.receive() == {"type": "sync"}
    assert succeeded(await sign_in(club.node, "Bartholomew"))["kind"] == "account"
    answer = await club.ada.post("/api/guests", {"name": "Plus one"})
    assert refusal(answer) == (403, "no-guests")


async def test_one_link_makes_members_until_it_is_revoked(club):
    node, newcomer = club.node, {"name": "Philippa", "password": PASSWORD}
    # The invitation is checked first, or a taken name would show who is a member.
    assert refusal(await node.nobody.post("/api/accounts", newcomer)) == (403, "invitation-needed")
    link = succeeded(await club.ada.post("/parts/moderation/invitations", {"uses": 100}))
    form = await node.nobody.get(link["url"].removeprefix(node.url), headers=PAGE)
    assert f'value="{link["code"]}"' in form.text
    assert not shown_secrets(form)

    cy = await register(node.nobody, "Cy", invitation=link["code"])
    drifter = await register(club.guest, "Drifter", invitation=link["code"])
    assert drifter.id == club.guest.id
    assert (await drifter.see({"id": club.names["table_id"]}))["seat"] == 1

    succeeded(await club.ada.post(f"/parts/moderation/invitations/{link['id']}/revoke"))
    late = {"name": "Late", "password": PASSWORD, "invitation": link["code"]}
    answer = await node.nobody.post("/api/accounts", late)
    assert refusal(answer) == (403, "invitation-needed") and "used up or expired" in answer.text
    assert (await read(cy, "/api/me"))["name"] == "Cy"


async def test_the_operator_lets_in_the_first_moderator(start_node, migrated):
    node = await start_node(members_only=True, metrics_token="for the operator")
    _invitation, code = await operator(node).invite(InvitationTerms())
    ada = await register(node.nobody, "Ada", invitation=code)
    await operator(node).set_moderator("Ada", True)
    assert (await ada.get("/moderation/invitations")).status_code == 200
    assert (await node.nobody.get("/metrics")).status_code == 401
    assert (await Client(node.http, "for the operator").get("/metrics")).status_code == 200


async def test_an_unknown_name_costs_a_hash_as_a_member_s_does(club, monkeypatch):
    passwords, hashes = club.node.site.community.accounts.passwords, []
    run = passwords._run
    monkeypatch.setattr(passwords, "_run", lambda job: hashes.append(job) or run(job))
    answers = [await sign_in(club.node, name, "a wrong one") for name in ("Philippa", "Nobody")]
    assert answers[0].text == answers[1].text
    assert len(hashes) == 2
