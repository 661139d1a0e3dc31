"""Tournaments, run through the public routes."""

from tests.support.servers.community import read, register
from tests.support.servers.site import succeeded
from tests.support.servers.tables import play_turn
from tests.support.waiting import eventually

PLAN = {"name": "Club night", "game": "lost-cities", "format": "swiss", "pause": 0}
PLAN |= {"pace": {"bank": 600, "increment": 5}}
IN_PERSON = PLAN | {"in_person": True, "pace": None}


class Evening:
    """`players` are by id, in the order of entry."""

    def __init__(self, organiser, id):
        self.organiser, self.id, self.players = organiser, id, {}
        self.path = f"/api/tournaments/{id}"

    async def attempt(self, action, by=None, **body):
        return await (by or self.organiser).post(f"{self.path}/{action}", body or None)

    async def do(self, action, by=None, **body):
        return succeeded(await self.attempt(action, by, **body))

    async def enter(self, *players):
        for player in players:
            await self.do("join", player)
            self.players[player.id] = player

    async def see(self):
        return await read(self.organiser, self.path)

    async def until(self, condition):
        async def met():
            seen = await self.see()
            return condition(seen) and seen

        return await eventually(met, 30)

    async def after(self, clock, condition):
        """Likewise, as the clock moves on by a second between two looks."""
        return await self.until(lambda seen: condition(seen) or clock.advance(1))

    async def games(self):
        return [each for each in (await self.see())["pairings"] if each["state"] == "playing"]

    async def points(self):
        return {each["id"]: each["points"] for each in (await self.see())["standings"]}

    def seated(self, pairing):
        return [self.players[id] for id in pairing["players"]]

    async def open_game(self, pairing):
        """Everyone has a turn."""
        for player in self.seated(pairing):
            await play_turn(player, {"id": pairing["table"]})

    async def settle(self, pairing):
        """Whoever entered first wins."""
        await self.open_game(pairing)
        for id in sorted(pairing["players"], key=list(self.players).index)[1:]:
            await self.players[id].do({"id": pairing["table"]}, "resign")

    async def play_round(self):
        before = (await self.see())["round"]
        for pairing in await self.games():
            await self.settle(pairing)
        return before

    async def play_out(self):
        while (seen := await self.see())["status"] != "over":
            done = await self.play_round()
            await self.until(lambda now, done=done: now["round"] > done or now["status"] == "over")
        return seen


def points_and_states(seen):
    return {(each["points"], each["state"]) for each in seen["standings"]}


async def evening(node, guests=0, organiser=None, start=True, **plan):
    organiser = organiser or await register(node.nobody, "Olga")
    made = Evening(
        organiser, succeeded(await organiser.post("/api/tournaments", PLAN | plan))["id"]
    )
    await made.enter(*[await node.guest(f"Guest {number}") for number in range(guests)])
    if guests and start:
        await made.do("start")
    return made
