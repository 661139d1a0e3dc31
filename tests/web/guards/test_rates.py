"""Rates, and sockets a player."""

import asyncio
import re
from contextlib import AsyncExitStack

import pytest
from websockets.exceptions import InvalidStatus

from tablee.community.tournaments.formats.registry import FORMATS
from tablee.runtime.refusals import Refusal
from tablee.tables.thinking import review_queue
from tablee.web.guards import allowances, limits, throttles
from tablee.web.rates import Rate, SharedRate
from tablee.web.shell.assets.files import site_files
from tests.support.servers.site import Client, refusal, succeeded
from tests.support.waiting import eventually

THREE = Rate("three", burst=3, per_minute=6)
ENTRANTS = max(each.most_entrants for each in FORMATS.values())


def is_refused(limiter, rate, key):
    try:
        limiter.spend(rate, key)
    except Refusal:
        return True
    return False


async def test_a_player_past_the_rate_is_told_when_to_come_back(start_node, clock, monkeypatch):
    monkeypatch.setattr(limits, "PLAYER_REQUESTS", SharedRate(THREE, callers=2))
    node = await start_node(rate_limits=True)
    ada, housemate = await node.guest("Ada"), await node.guest("Bo")
    for _request in range(3):
        succeeded(await ada.get("/api/me"))
    refused = await ada.get("/api/me")
    assert refusal(refused) == (429, "rate-limited")
    assert refused.headers["retry-after"] == "10"
    succeeded(await housemate.get("/api/me"))

    clock.advance(9)
    assert (await ada.get("/api/me")).headers["retry-after"] == "1"
    clock.advance(1)
    succeeded(await ada.get("/api/me"))
    assert refusal(await ada.get("/api/me")) == (429, "rate-limited")


@pytest.mark.slow
async def test_a_club_can_arrive_at_once_but_not_a_flood(start_node):
    node = await start_node(rate_limits=True)
    for number in range(throttles.NEW_GUESTS.burst):
        await node.guest(f"Member {number}")
    assert refusal(await node.nobody.post("/api/guests", {"name": "More"})) == (429, "rate-limited")


@pytest.mark.slow
async def test_new_tables_have_their_own_rate(start_node):
    ada = await (await start_node(rate_limits=True)).guest("Ada")
    for _table in range(throttles.NEW_TABLES.burst):
        table = await ada.create()
    assert refusal(await ada.post("/api/tables", {})) == (429, "rate-limited")
    await ada.do(table, "seats/1/bot")


async def test_limits_can_be_lifted(start_node, monkeypatch):
    monkeypatch.setattr(limits, "VISITOR_REQUESTS", THREE)
    node = await start_node(rate_limits=False)
    for _request in range(5):
        succeeded(await node.nobody.get("/api/lobby"))


async def test_visitors_and_players_at_one_address_use_up_nothing_of_each_others(
    start_node, monkeypatch
):
    node = await start_node(rate_limits=True)
    ada, bo = await node.guest("Ada"), await node.guest("Bo")
    table = await bo.create()
    monkeypatch.setattr(limits, "VISITOR_REQUESTS", Rate("few", burst=3, per_minute=6))
    monkeypatch.setattr(limits, "PLAYER_REQUESTS", SharedRate(THREE, callers=2))
    for caller in ada, node.nobody, bo:
        answers = [await caller.get(f"/t/{table['id']}") for _request in range(10)]
        assert [answer.status_code for answer in answers] == [200] * 3 + [429] * 7
    for path in "/static/js/dom.js", site_files().versioned("/static/js/dom.js"):
        assert (await node.nobody.get(path)).status_code == 200
    assert (await node.nobody.get("/static/js/nothing.js")).status_code == 429


async def test_many_guests_do_not_give_an_address_an_endless_allowance(start_node, monkeypatch):
    monkeypatch.setattr(limits, "PLAYER_REQUESTS", SharedRate(THREE, callers=2))
    node = await start_node(rate_limits=True)
    guests = [await node.guest(f"Guest {number}") for number in range(7)]
    assert [(await each.get("/api/me")).status_code for each in guests] == [200] * 6 + [429]


async def test_made_up_tokens_count_as_visitors_and_keep_no_player_out(start_node, monkeypatch):
    node = await start_node(rate_limits=True)
    ada = await node.guest("Ada")
    monkeypatch.setattr(limits, "VISITOR_REQUESTS", THREE)
    forgers = [Client(node.http, f"made-up-{number}") for number in range(5)]
    assert [(await each.get("/api/me")).status_code for each in forgers] == [401] * 3 + [429] * 2
    assert not node.site.community.sessions.remembers(ada.token)
    succeeded(await ada.get("/api/me"))


def test_the_limits_of_one_address_stand_above_the_largest_event():
    crowd = ENTRANTS + 200 + 500
    assert throttles.NEW_GUESTS.burst > crowd
    assert 2 * crowd < limits.SOCKETS_AN_ADDRESS
    assert 4 * crowd < limits.UNANSWERED_REQUESTS
    assert throttles.PASSWORDS.burst > crowd
    assert throttles.CODE_GUESSES.burst > ENTRANTS
    assert throttles.REVIEWS.together.burst > ENTRANTS
    assert review_queue.MAX_PENDING_FOR_A_FIRST > ENTRANTS // 2


async def test_a_refused_page_is_a_page_that_tries_again(start_node, monkeypatch):
    monkeypatch.setattr(limits, "VISITOR_REQUESTS", THREE)
    nobody = (await start_node(rate_limits=True)).nobody
    for _request in range(4):
        page = await nobody.get("/lobby", headers={"Accept": "text/html"})
    assert page.status_code == 429
    assert "This page will try again by itself." in page.text
    assert int(page.headers["retry-after"]) < int(page.headers["refresh"]) <= 13
    sheets = re.findall(r'rel="stylesheet" href="([^"]+)"', page.text)
    assert {(await nobody.get(sheet)).status_code for sheet in sheets} == {200}


@pytest.mark.parametrize(
    ("settings", "answers"),
    [
        ({}, 3),
        ({"trusted_proxies": ("127.0.0.0/8",)}, 5),
        ({"public_url": "https://games.example.org"}, 5),
        ({"public_url": "https://games.example.org", "trusted_proxies": ("10.0.0.1",)}, 3),
    ],
)
async def test_forwarded_addresses_count_only_from_a_proxy(
    start_node, monkeypatch, settings, answers
):
    monkeypatch.setattr(limits, "VISITOR_REQUESTS", THREE)
    nobody = (await start_node(rate_limits=True, **settings)).nobody

    async def answered(forwarded):
        response = await nobody.get("/api/lobby", headers={"X-Forwarded-For": forwarded})
        return response.status_code == 200

    assert sum([await answered(f"203.0.113.{n}") for n in range(5)]) == answers
    # The visitor writes the first address, and the proxy the last.
    assert sum([await answered(f"203.0.113.{n}, 198.51.100.1") for n in range(5)]) <= 3


async def test_probes_are_never_limited(start_node, monkeypatch):
    monkeypatch.setattr(limits, "VISITOR_REQUESTS", THREE)
    nobody = (await start_node(rate_limits=True)).nobody
    for path in ["/api/lobby"] * 3 + ["/livez", "/healthz"] * 5:
        succeeded(await nobody.get(path))
    assert refusal(await nobody.get("/api/lobby")) == (429, "rate-limited")


@pytest.mark.parametrize("step", [-600, 600])
async def test_a_step_of_the_date_neither_takes_nor_gives(start_node, clock, monkeypatch, step):
    monkeypatch.setattr(limits, "PLAYER_REQUESTS", SharedRate(THREE, callers=2))
    ada = await (await start_node(rate_limits=True)).guest("Ada")
    succeeded(await ada.get("/api/me"))
    clock.step(step)
    assert [(await ada.get("/api/me")).status_code for _request in range(3)] == [200, 200, 429]


def test_an_ipv6_network_is_one_address():
    def address(host):
        return allowances.address_of({"client": (host, 1)})

    assert address("2001:db8::1") == address("2001:db8::ffff:2") != address("2001:db8:0:1::1")
    assert address("::ffff:203.0.113.5") == "203.0.113.5"


async def test_nodes_share_what_they_let_through(start_node, postgres_url):
    first, second = [
        (await start_node(database=postgres_url, rate_limits=True)).site.limiter for _ in range(2)
    ]
    keys = [f"visitor {number}" for number in range(400)]
    for key in keys:
        first.spend(THREE, key)
        first.spend(THREE, key)
    await eventually(lambda: len(second._full_at) == len(keys))
    assert [is_refused(second, THREE, keys[-1]) for _ in range(2)] == [False, True]
    assert [is_refused(first, THREE, keys[0]) for _ in range(2)] == [False, True]


async def test_rested_allowances_leave_memory(start_node, clock):
    limiter = (await start_node(rate_limits=True)).site.limiter
    for visitor in range(5000):
        limiter.spend(THREE, str(visitor))
        clock.advance(1)
    assert len(limiter._full_at) < 1100


async def test_sockets_a_player_are_counted_and_given_back(start_node, monkeypatch):
    monkeypatch.setattr(limits, "SOCKETS_A_PLAYER", 2)
    node = await start_node(rate_limits=True)
    ada, bo = await node.guest("Ada"), await node.guest("Bo")
    table = await ada.create()

    async def can_connect(client):
        try:
            async with client.watch(table):
                return True
        except InvalidStatus as error:
            assert (error.response.status_code, error.response.headers["retry-after"]) == (
                429,
                "10",
            )
            return False

    async with AsyncExitStack() as tabs:
        for _tab in range(2):
            await tabs.enter_async_context(ada.watch(table))
        assert not await can_connect(ada)
        assert await can_connect(bo)
    await eventually(lambda: can_connect(ada))


async def test_a_flood_on_a_socket_is_refused_and_play_goes_on(start_node, clock, monkeypatch):
    monkeypatch.setattr(limits, "SOCKET_MESSAGES", THREE)
    ada = await (await start_node(rate_limits=True)).guest("Ada")
    async with ada.watch(await ada.create(seats=["me", "me"])) as socket:
        move = (await socket.receive())["legal"][0]
        for _message in range(3):
            await socket.send(ply=0, move="nonsense")
            assert (await socket.receive())["error"] == "illegal-move"
        await socket.send(ply=0, move=move)
        assert (await socket.receive())["error"] == "rate-limited"
        clock.advance(10)
        await socket.send(ply=0, move=move)
        assert (await socket.receive())["ply"] == 1


async def test_an_upload_over_its_rate_is_refused_before_its_body_comes(start_node):
    node = await start_node(rate_limits=True)
    ada = await node.guest("Ada")
    for _upload in range(throttles.UPLOADS.each.burst):
        assert refusal(await ada.post("/api/records", {}))[1] == "invalid-record"
    reader, writer = await asyncio.open_connection("127.0.0.1", node.settings["port"])
    writer.write(
        b"POST /api/records HTTP/1.1\r\nHost: x\r\nContent-Length: 4000000\r\n"
        b"Authorization: Bearer %b\r\n\r\n" % ada.token.encode()
    )
    assert b" 429 " in await reader.readline()
    writer.close()
