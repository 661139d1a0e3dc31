"""A deal that others have yet to play, looked for in the answer of every route and socket.

The routes are those of `test_access.py`, so a new one is searched here as soon as it is listed.
"""

import re
from collections import defaultdict

import pytest

from tablee.storage.database import GAP
from tablee.tables.live import shared_deals
from tablee.tables.live.export import finished_games
from tests.support.servers.community import accounts, game_between, operator, read
from tests.support.servers.deals import begin, close_the_day, play_daily, quick_expert
from tests.support.servers.duplicate import play_out
from tests.support.servers.people import events_so_far, follow, following
from tests.support.servers.site import refusal, succeeded
from tests.support.servers.tournaments import evening
from tests.support.waiting import eventually
from tests.web.test_access import NAMES, ROUTES, SOCKETS

WORDS = "The last card was a ten"
CARD = re.compile(r"\b[YBWGR](?:10|[1-9x])\b")
OWN_CARDS = re.compile(r"/(static|games|puzzles|lessons|messages)/|/openapi\.json|^/analyse")
"""The pages that name cards of their own, and read no table."""


class SealedRound:
    """Three tables on one deal. Ada and Ben have finished, and so have Cléo and Dan."""

    @classmethod
    async def at(cls, node):
        self = cls()
        self.node, self.club = node, await evening(node, duplicate=True, rated=True, rounds=1)
        await self.club.enter(*await accounts(node, *(f"Player {n}" for n in range(6))))
        await self.club.do("start")
        self.game, other, self.last = await self.club.games()
        self.table = {"id": self.game["table"]}
        self.ada, self.ben = self.club.seated(self.game)
        self.cleo, self.eve = self.club.seated(other)[0], self.club.seated(self.last)[0]
        await self.ada.do(self.table, "chat", text=WORDS)
        await self.eve.move({"id": self.last["table"]})
        self.state, self.other = await play_out(node, self.game), await play_out(node, other)
        assert {*self.state.scores()}.isdisjoint(self.other.scores())
        assert max(self.state.scores()) < -20, "such scores are found in no other text"
        return self

    def leaks(self, path, text):
        """What a text tells of Ada and Ben's game."""
        scores = "|".join(str(-score) for score in self.state.scores())
        found = {
            "cards": CARD.search(text),
            "deck": '"shuffles"' in text or '"hands"' in text or text.startswith("PK"),
            "chat": WORDS in text,
            "scores": re.search(rf"(?<![\w.-])[-−](?:{scores})(?![\w.])", text),
        }
        if path.endswith(".zip"):
            found["deck"] = "round-01" in text
        is_fixed = OWN_CARDS.search(path) or path.endswith(".svg")
        return set() if is_fixed else {name for name, leak in found.items() if leak}

    async def leaks_to(self, caller):
        """By route: all that only read, and all that act on the table."""
        names = {"table_id": self.table["id"], "player_id": self.ada.id}
        names |= {"tournament_id": self.club.id}
        found = {}
        for route, (_statuses, how) in ROUTES.items():
            method, pattern = route.replace(":path", "").split()
            if method == "GET" or "{table_id}" in pattern:
                path = pattern.format_map(defaultdict(lambda: "none", NAMES | how | names))
                body = how.get("body") if isinstance(how.get("body"), dict) else None
                answer = await caller.request(method, path, body, params=how.get("query"))
                found[f"{method} {pattern}"] = self.leaks(path, answer.text)
        async with caller.watch(self.table) as socket:
            found["WS /api/tables/{table_id}/ws"] = self.leaks("", str(await socket.receive()))
        async with following(caller, f"lines:{self.table['id']}") as stream:
            async with following(self.ben, f"lines:{self.table['id']}") as witness:
                await self.ada.do(self.table, "chat", text=WORDS)
                await witness.until(lambda event: event["type"] == "line")
            found["WS /api/events"] = self.leaks("", str(await events_so_far(stream)))
        assert found.keys() >= SOCKETS
        return {route: leaks for route, leaks in found.items() if leaks}


class SealedDay(SealedRound):
    """The deal of the day. Ada has finished, her friend Cléo has resigned, and Eve is playing."""

    @classmethod
    async def at(cls, node):
        self = cls()
        self.node, self.club = node, await evening(node)
        self.ada, self.cleo, self.eve = await accounts(node, "Ada", "Cléo", "Eve")
        self.ben = self.ada  # Nobody else sits at her table to hear its chat.
        for friend in self.cleo, self.eve:
            await follow(friend, self.ada)
            await follow(self.ada, friend)
        with quick_expert():
            self.table = await play_daily(self.ada)
            await self.cleo.do(await begin(self.cleo), "resign")
            await begin(self.eve)
        await self.ada.do(self.table, "chat", text=WORDS)
        self.state = (await node.site.tables.get(self.table["id"])).table.position
        assert max(self.state.scores()) < -20, "such scores are found in no other text"
        return self


async def test_nobody_learns_the_deal_of_the_day_until_it_closes(sqlite_node):
    sealed, table = await SealedDay.at(sqlite_node), "/api/tables/{table_id}"
    for caller in sqlite_node.nobody, sealed.club.organiser:
        assert await sealed.leaks_to(caller) == {}
    own_view = {"GET /api/me/export": {"cards"}}
    assert await sealed.leaks_to(sealed.eve) == own_view | {"GET /api/tables": {"cards"}}
    ranking = {"GET /daily": {"scores"}, "GET /api/daily": {"scores"}}
    assert await sealed.leaks_to(sealed.cleo) == own_view | ranking
    assert set().union(*(await sealed.leaks_to(sealed.ada)).values()) == {"cards", "scores", "chat"}
    assert [game async for game in finished_games(sqlite_node.site.db)] == []

    await close_the_day(sqlite_node)
    opened = await sealed.leaks_to(sealed.club.organiser)
    assert opened.keys() >= {f"GET {table}", f"GET {table}/record", f"POST {table}/retry"}
    assert len([game async for game in finished_games(sqlite_node.site.db)]) == 2


async def test_nobody_learns_of_a_sealed_game_but_its_players(sqlite_node):
    sealed = await SealedRound.at(sqlite_node)
    for moderator in sealed.eve, sealed.club.organiser:
        await operator(sqlite_node).set_moderator(moderator.id, True)
    for player in sealed.ben, sealed.cleo:
        await player.post("/api/reports", {"player": sealed.ada.id, "reason": "other"})
    for caller in sqlite_node.nobody, sealed.club.organiser:
        assert await sealed.leaks_to(caller) == {}
    assert WORDS not in str(await operator(sqlite_node).reports(handled_too=True))
    # Those who sit at another table get their own view from it, and nothing else.
    assert await sealed.leaks_to(sealed.cleo) == {"GET /api/me/export": {"cards"}}
    own_views = {"GET /api/tables": {"cards"}, "GET /api/me/export": {"cards"}}
    assert await sealed.leaks_to(sealed.eve) == own_views
    assert [game async for game in finished_games(sqlite_node.site.db)] == []

    await play_out(sqlite_node, sealed.last)
    assert WORDS in (await sealed.eve.get("/moderation")).text
    opened = await sealed.leaks_to(sealed.club.organiser)
    assert opened.keys() >= {
        *(f"GET /api/tables/{{table_id}}{more}" for more in ("", "/record", "/recap")),
        *(f"GET /tournaments/{{tournament_id}}{more}" for more in ("/traveller", "/records.zip")),
        "GET /parts/film/{table_id}",
        "POST /api/tables/{table_id}/retry",
        "GET /api/players/{player_id}/games",
        "GET /players/{player_id}",
        "WS /api/tables/{table_id}/ws",
    }


async def test_a_report_keeps_back_only_the_chat_of_the_sealed_game(node):
    sealed = await SealedRound.at(node)
    other = await game_between(sealed.ada, sealed.ben)
    await sealed.ada.do(other, "chat", text="Rude words")
    for table in sealed.table, other:
        complaint = {"player": sealed.ada.id, "reason": "other", "table": table["id"]}
        succeeded(await sealed.ben.post("/api/reports", complaint))

    async def quoted():
        found = await operator(node).reports(handled_too=False)
        return {each.table: (each.sealed, each.chat) for each in found}

    rude = {other["id"]: (False, ["Rude words"])}
    assert await quoted() == rude | {sealed.table["id"]: (True, [])}
    await play_out(node, sealed.last)
    assert await quoted() == rude | {sealed.table["id"]: (False, [WORDS])}


async def results_of(node, sealed):
    """Ada's rating and totals, and what her game did to the ratings, as a stranger reads them."""
    profile = await read(node.nobody, f"/api/players/{sealed.ada.id}")
    ratings = await read(node.nobody, f"/api/tables/{sealed.table['id']}/ratings")
    totals = [each["wins"] + each["draws"] + each["losses"] for each in profile["standings"]]
    return totals, len(profile["rivals"]), len(ratings["changes"])


async def until_counted_once(node, sealed):
    async def counted():
        return await results_of(node, sealed) == ([1], 1, 2)

    await eventually(counted)
    await node.site.community.held_results.release()
    assert await counted()


async def test_no_rating_or_total_tells_who_won_until_the_round_is_over(two_nodes):
    here, there = two_nodes
    sealed = await SealedRound.at(here)
    await there.site.community.held_results.release()
    assert await results_of(there, sealed) == ([], 0, 0)
    await play_out(here, sealed.last)
    await until_counted_once(there, sealed)


async def test_a_result_that_was_held_is_counted_after_a_restart(start_node, migrated, monkeypatch):
    node = await start_node()
    sealed = await SealedRound.at(node)
    monkeypatch.setattr(shared_deals, "CHANNEL", "nowhere")
    await play_out(node, sealed.last)
    assert await results_of(node, sealed) == ([], 0, 0)
    await node.stop()
    await until_counted_once(await start_node(), sealed)


async def test_a_player_who_has_finished_keeps_their_own_view_and_gets_no_more(sqlite_node):
    sealed = await SealedRound.at(sqlite_node)
    ada, id, own = sealed.ada, sealed.table["id"], sealed.state.view(0).to_dict()
    assert (await ada.see(sealed.table))["view"] == own
    download = await read(ada, "/api/me/export")
    assert (download["records"], download["views"]) == ({}, {id: own})
    views = (await read(ada, f"/api/tables/{id}/recap"))["views"]
    assert {view["seat"] for view in views} == {0}
    assert refusal(await ada.get(f"/api/tables/{id}?seat=1")) == (403, "no-seat")
    for method, path in ("GET", "record"), ("GET", "review"), ("POST", "review"), ("POST", "retry"):
        answer = await ada.request(method, f"/api/tables/{id}/{path}")
        assert refusal(answer) == (409, "deal-sealed")

    found = await sealed.leaks_to(ada)
    assert set().union(*found.values()) == {"cards", "scores", "chat"}
    assert "chat" in found["WS /api/events"]
    rematch = await sqlite_node.site.tables.get((await ada.see(sealed.table))["rematch"])
    assert rematch.table.setup.deals == ()


async def test_a_stranger_gets_the_status_and_the_turn_of_a_game_in_play(sqlite_node):
    club = await evening(sqlite_node, 4, duplicate=True)
    game = (await club.games())[0]
    table = {"id": game["table"]}
    await club.seated(game)[0].do(table, "chat", text=WORDS)
    async with club.organiser.watch(table) as socket:
        await club.seated(game)[0].move(table)
        moved = await socket.until(lambda seen: seen["ply"] == 1)
    for seen in moved, await club.organiser.see(table):
        assert (seen["status"], seen["turn"], seen["sealed"]) == ("playing", 1, True)
        assert (seen["view"], seen["scores"]) == (None, None)
    assert (await read(club.organiser, f"/api/tables/{table['id']}/chat"))["lines"] == []
    assert (await read(club.organiser, f"/api/tables/{table['id']}/recap"))["views"] == []


async def test_a_stranger_is_told_no_result_and_cannot_write(sqlite_node):
    sealed = await SealedRound.at(sqlite_node)
    seen = await sealed.cleo.see(sealed.table)
    assert [seen[key] for key in ("winners", "places", "ending", "tally")] == [*[None] * 3, [0, 0]]
    said = await sealed.cleo.attempt(sealed.table, "chat", text="Well?")
    assert refusal(said) == (403, "spectator")


@pytest.mark.parametrize("notice", ["sent", "lost"])
async def test_a_socket_on_another_node_hears_when_the_deal_opens(two_nodes, monkeypatch, notice):
    here, there = two_nodes
    sealed = await SealedRound.at(here)
    async with there.nobody.watch(sealed.table, "?lean=true") as socket:
        assert (await socket.receive())["view"] is None
        if notice == "lost":
            monkeypatch.setattr(shared_deals, "CHANNEL", "nowhere")
        await play_out(here, sealed.last)
        if notice == "lost":
            there.site.db.announce(GAP, "")
        opened = await socket.until(lambda change: change.get("sealed") is False)
    assert opened["scores"] == sealed.state.scores()
