"""Tournaments that are played through the faults, and all that was ever shown of them."""

import asyncio
import random
from dataclasses import dataclass, field

from tests.faults.players import RETRY_SECONDS, Game, Player

PLAN = {"name": "Stormy night", "game": "schotten-totten", "format": "swiss", "rounds": 3}
PLAN |= {"pace": {"bank": 3600, "increment": 5}, "pause": 0}
CUP = PLAN | {"format": "knockout", "games": 3}
PLANS = PLAN, PLAN | {"game": "lost-cities", "duplicate": True}, CUP
ENTRANTS = {"swiss": 5, "knockout": 3}


@dataclass
class Followed:
    """A pairing that has been shown must never change, and neither must its result."""

    id: str
    rounds: dict = field(default_factory=dict)
    results: dict = field(default_factory=dict)
    last: dict | None = None

    def hear(self, tournament):
        for number in range(1, tournament["round"] + 1):
            shown = [one for one in tournament["pairings"] if one["round"] == number]
            tables = [(one["table"], one["players"]) for one in shown]
            # A round grows by the later games of its matches, which the audit checks.
            before = self.rounds.get(number, [])
            assert tables[: len(before)] == before, f"round {number} paired twice"
            self.rounds[number] = tables
            for one in shown:
                if one["points"] is not None:
                    key = number, one["table"], one["players"][0]
                    assert self.results.setdefault(key, one["points"]) == one["points"]
        self.last = tournament


async def play_tournament(network, rng, organiser, games, plan):
    """Add each of its games to `games`, and return it once it is over."""
    followed = Followed(
        (await network.insist(rng, "POST", "/api/tournaments", plan, organiser))["id"]
    )
    path, tokens, opened = f"/api/tournaments/{followed.id}", {}, set()
    for number in range(ENTRANTS[plan["format"]]):
        guest = await network.insist(rng, "POST", "/api/guests", {"name": f"Entrant {number}"})
        tokens[guest["id"]] = guest["token"]
        await network.insist(rng, "POST", f"{path}/join", None, guest["token"])
    followed.hear(await network.insist(rng, "POST", f"{path}/start", None, organiser))
    async with asyncio.TaskGroup() as group:
        while followed.last["status"] != "over":
            for pairing in followed.last["pairings"]:
                if pairing["table"] and pairing["table"] not in opened:
                    opened.add(pairing["table"])
                    games.append(game := Game(pairing["table"]))
                    for id in pairing["players"]:
                        player = Player(network, game, tokens[id], random.Random(rng.random()))
                        group.create_task(player.play_to_the_end())
            await asyncio.sleep(RETRY_SECONDS)
            followed.hear(await network.insist(rng, "GET", path))
    return followed
