"""A site with secrets planted in it, for tests that look for them in what strangers are sent."""

from contextlib import AsyncExitStack, asynccontextmanager

from tests.support.servers.community import accounts, beat, game_between, read
from tests.support.servers.people import choose, follow
from tests.support.servers.site import succeeded
from tests.support.servers.tournaments import evening
from tests.support.waiting import eventually

PRIVATE_GUEST = "Quillon"
NICKNAME = "Zibeline"
UPLOADED_NAME = "Xanthippe"
PRIVATE_EVENING = "Wombat Cup"
LINE = "Ring me on Thursday"


class Planted:
    """Ivy plays at home and in public. Hugo hides his presence, and plays Pia, who does not.

    `tables` are those whose address a stranger has. `secrets` must reach no stranger.
    """

    @classmethod
    async def at(cls, node):
        self = cls()
        self.node = node
        self.ivy, self.pia, self.hugo = ivy, pia, hugo = await accounts(node, "Ivy", "Pia", "Hugo")
        self.guest = await node.guest(PRIVATE_GUEST)
        self.at_home = await beat(ivy, self.guest)
        unfinished_at_home = await game_between(ivy, self.guest)

        chatted = await game_between(ivy, pia, public=True)
        await ivy.do(chatted, "chat", text=LINE)
        await pia.do(chatted, "resign")

        shared = await ivy.create(seats=["me", "me"], public=True)
        await ivy.do(shared, "seats/1/name", name=NICKNAME)
        record = await read(ivy, f"/api/tables/{chatted['id']}/record")
        uploaded = succeeded(
            await ivy.post("/api/records", record | {"names": [UPLOADED_NAME] * 2})
        )

        club = await evening(node, 0, ivy, name=PRIVATE_EVENING, public=False, rounds=1)
        await club.enter(ivy, self.guest)
        await club.do("start")
        await club.play_out()

        await choose(hugo, hides_presence=True)
        self.hugos_game = await game_between(hugo, pia, public=True)
        self.hugos_tables = [await hugo.create(public=True), self.hugos_game]
        self.chatted, self.shared, self.uploaded = chatted, shared, uploaded
        self.tables = [chatted, shared, uploaded, *self.hugos_tables]
        self.players = [ivy, pia, hugo]
        self.secrets = {PRIVATE_GUEST, NICKNAME, UPLOADED_NAME, PRIVATE_EVENING, LINE}
        self.secrets |= {self.guest.id, self.at_home["id"], unfinished_at_home["id"], club.id}
        self.secrets.add(self.hugos_game["id"])
        return self

    def leaks(self, path, text):
        """The secrets in an answer. Whoever asks for a table knows its id already."""
        return {secret for secret in self.secrets if secret in text and secret not in path}

    async def followed_by(self, *fans):
        for fan in fans:
            for player in self.players:
                await follow(fan, player)

    @asynccontextmanager
    async def sitting(self, player, tables):
        """The player has these tables open, and the site has taken note of it."""
        community = self.node.site.community
        async with AsyncExitStack() as stack:
            for table in tables:
                await (await stack.enter_async_context(player.watch(table))).receive()

            async def is_noted():
                return await community.db.read(
                    lambda c: community.online.among(c, [player.id], player.id)
                )

            await eventually(is_noted)
            # Any change to a player has the lobby read again at once.
            await choose(self.ivy, unlisted=False)
            yield
