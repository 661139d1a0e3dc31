"""Series, run through the public routes."""

from tests.support.servers.community import read
from tests.support.servers.site import succeeded


class Season:
    def __init__(self, organiser, id):
        self.organiser, self.id, self.path = organiser, id, f"/api/series/{id}"

    async def attempt(self, method, part="", **body):
        return await self.organiser.request(method, self.path + part, body or None)

    async def do(self, method, part="", **body):
        return succeeded(await self.attempt(method, part, **body))

    async def see(self, reader=None):
        return await read(reader or self.organiser, self.path)

    async def table(self):
        return [(it["place"], it["name"], it["points"]) for it in (await self.see())["standings"]]


async def season(organiser, **plan):
    made = await organiser.post("/api/series", {"name": "Autumn season"} | plan)
    return Season(organiser, succeeded(made)["id"])
