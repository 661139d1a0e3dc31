"""Whoever resigns, times out, vanishes, returns, is banned or deletes their account: one result."""

import random
from dataclasses import dataclass, field
from types import SimpleNamespace

import pytest

import tablee
from tablee.core import shuffles
from tablee.tables.live import scheduler
from tablee.tables.model.referee.leaving import ABSENCE
from tests.support.pages.browser import sensible_move
from tests.support.servers import community
from tests.support.servers.site import refusal
from tests.support.servers.tables import seen_when

BANK = 600
TABLES = [("lost-cities", 2), *(("time-splicers", size) for size in range(2, 7))]
REASONS = {
    "resign": "resign",
    "ban": "resign",
    "deletion": "resign",
    "time": "time",
    "claim": "time",
}


@dataclass
class Evening:
    """People at one table, and what the test itself knows to have happened to them."""

    node: object
    chance: random.Random
    players: list
    table: dict
    left: dict = field(default_factory=dict)
    moved: set = field(default_factory=set)
    called_off: tuple | None = None

    @property
    def stayers(self):
        return [seat for seat in range(len(self.players)) if seat not in self.left]

    async def look(self):
        """The table once it awaits a person, or is at an end."""

        def settled(seen):
            return seen["status"] != "playing" or seen["turn"] not in self.left

        return await seen_when(self.node.nobody, self.table, settled)

    def note(self, seat, kind):
        if len(self.moved) == len(self.players):
            self.left[seat] = kind
        else:
            self.called_off = (seat, kind)

    async def move(self, seat):
        await self.players[seat].move(
            self.table, sensible_move(await self.players[seat].see(self.table))
        )
        self.moved.add(seat)

    async def resign(self, _mover):
        seat = self.chance.choice(self.stayers)
        await self.players[seat].do(self.table, "resign")
        self.note(seat, "resign")

    async def ban(self, _mover):
        seat = self.chance.choice(self.stayers)
        await community.operator(self.node).ban(self.players[seat].id)
        self.note(seat, "ban")

    async def delete(self, _mover):
        seat = self.chance.choice(self.stayers)
        await self.node.site.community.delete_player(self.players[seat].id)
        self.note(seat, "deletion")

    async def time_out(self, mover):
        seen = await self.node.nobody.see(self.table)
        self.node.clock.advance(seen["clock"]["remaining"][mover] / 1000)
        await seen_when(self.node.nobody, self.table, lambda now: now["version"] > seen["version"])
        self.note(mover, "time")

    async def vanish(self, mover):
        other = self.players[self.chance.choice([s for s in self.stayers if s != mover])]
        if (await other.see(self.table))["clock"]["remaining"][mover] <= 1000 * ABSENCE:
            return
        await self.players[mover].see(self.table)
        self.node.clock.advance(ABSENCE - 1)
        assert refusal(await other.attempt(self.table, "claim")) == (409, "not-absent")
        self.node.clock.advance(1)
        if self.chance.random() < 0.5:
            await self.players[mover].see(self.table)
            assert refusal(await other.attempt(self.table, "claim")) == (409, "not-absent")
        else:
            await other.do(self.table, "claim")
            self.note(mover, "claim")

    async def play(self, trouble):
        mishaps = [self.resign, self.ban, self.delete, self.time_out, self.vanish, self.vanish]
        while (seen := await self.look())["status"] == "playing":
            assert not self.called_off
            act = self.chance.choice(mishaps) if self.chance.random() < trouble else self.move
            await act(seen["turn"])
        return seen


@pytest.fixture
def seeded_deals(monkeypatch):
    """The site's shuffles and its bots' seeds follow the seed that this is called with."""
    chance = random.Random()
    monkeypatch.setattr(shuffles, "random", SimpleNamespace(SystemRandom=lambda: chance))
    monkeypatch.setattr(scheduler, "secrets", SimpleNamespace(randbits=chance.getrandbits))
    return chance.seed


async def evening(node, game, size, seed):
    chance = random.Random(f"{game} {size} {seed}")
    players = [await community.register(node.nobody, f"P{seed}x{seat}") for seat in range(size)]
    rated = seed % 2 == 0
    options = {} if rated or game == "lost-cities" else {"goal": 3, "max_rounds": 12}
    details = {"options": options, "pace": {"bank": BANK}, "rated": rated, "public": True}
    table = await players[0].create(game, ["me", *["open"] * (size - 1)], **details)
    for player in players[1:]:
        await player.do(table, "join")
    return Evening(node, chance, players, table)


def expected_places(scores, left):
    stayed = [score for seat, score in enumerate(scores) if seat not in left]
    return [
        len(stayed) if seat in left else sum(other > score for other in stayed)
        for seat, score in enumerate(scores)
    ]


async def check_result(played, seen):
    reader, left = played.node.nobody, played.left
    places = expected_places(seen["scores"], left)
    assert seen["places"] == places
    assert seen["winners"] == [seat for seat, place in enumerate(places) if place == 0]
    assert seen["tally"] == [int(place == 0) for place in places]
    assert [(each["seat"], each["kind"]) for each in seen["incidents"]] == list(left.items())
    assert [seat["left"] for seat in seen["seats"]] == [
        REASONS.get(left.get(n)) for n in range(len(places))
    ]

    reason = seen["ending"]["reason"]
    assert (reason == "left") == (len(played.stayers) == 1)
    if seen["game"] == "time-splicers":
        at_goal = [seat for seat, n in enumerate(seen["scores"]) if n >= seen["options"]["goal"]]
        assert at_goal == (seen["winners"] if reason == "goal" else [])

    replayed = tablee.replay(await community.read(reader, f"/api/tables/{seen['id']}/record"))
    assert (replayed.places(), replayed.ending.reason) == (places, reason)

    changes = (await community.read(reader, f"/api/tables/{seen['id']}/ratings"))["changes"]
    gains = {change["player"]["id"]: change["after"] - change["before"] for change in changes}
    living = [seat for seat in range(len(places)) if left.get(seat) != "deletion"]
    assert set(gains) == {played.players[seat].id for seat in living if seen["rated"]}
    by_place = [
        gains.get(played.players[seat].id, 0) for seat in sorted(living, key=places.__getitem__)
    ]
    assert by_place == sorted(by_place, reverse=True)
    for seat in living:
        assert await totals(played, seat) == [
            {
                "wins": int(seen["winners"] == [seat]),
                "draws": int(places[seat] == 0 and len(seen["winners"]) > 1),
                "losses": int(places[seat] > 0),
            }
        ]


async def totals(played, seat):
    profile = await community.read(played.node.nobody, f"/api/players/{played.players[seat].id}")
    return [{key: one[key] for key in ("wins", "draws", "losses")} for one in profile["standings"]]


async def check_called_off(played, seen):
    seat, kind = played.called_off
    assert (seen["aborted"], seen["places"], seen["winners"]) == ("abandoned", None, None)
    assert [(each["seat"], each["kind"]) for each in seen["incidents"]] == [(seat, kind)]
    assert await totals(played, (seat + 1) % len(played.players)) == []


@pytest.mark.slow
@pytest.mark.parametrize(("game", "size"), TABLES)
async def test_every_game_ends_in_one_right_result(sqlite_node, seeded_deals, game, size):
    results = []
    for seed in range(4):
        seeded_deals(seed)
        played = await evening(sqlite_node, game, size, seed)
        seen = await played.play(trouble=0.02 if seed % 4 < 2 else 0.1)
        await (check_called_off if played.called_off else check_result)(played, seen)
        results.append(seen)
    await sqlite_node.stop()
    await sqlite_node.start()
    for seen in results:
        assert await sqlite_node.nobody.see(seen) == seen
