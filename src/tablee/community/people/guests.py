"""Playing without signing up: a name, a token, and a code to sign in on another device."""

from sqlalchemy import Connection, delete, insert

from tablee.community.people import codes, naming, players, tokens
from tablee.community.people.names import suggest_name
from tablee.community.people.players import Player
from tablee.community.people.sessions import banned
from tablee.community.people.tokens import Credentials
from tablee.core.text import _
from tablee.runtime.clock import Clock
from tablee.runtime.refusals import Kind, Refusal
from tablee.storage.database import Database
from tablee.storage.schema.community import transfer_codes

TRANSFER_SECONDS = 600


def issue_transfer(db: Database, connection: Connection, guest_id: str, expires_at: float) -> str:
    """A new one-time code, which replaces any earlier one."""
    code = codes.new_code(groups=3)
    players.lock(db, connection, guest_id)
    connection.execute(delete(transfer_codes).filter_by(player_id=guest_id))
    row = {"player_id": guest_id, "hash": codes.code_digest(code), "expires_at": expires_at}
    connection.execute(insert(transfer_codes).values(row))
    return code


class Guests:
    def __init__(self, db: Database, clock: Clock) -> None:
        self._db = db
        self._clock = clock

    async def free_name(self, language: str) -> str:
        """A name to suggest, which no account has taken."""
        name, now = suggest_name(language), self._clock.now()
        return await self._db.read(lambda connection: naming.free_variant(connection, name, now))

    async def create(self, name: str) -> Credentials:
        now = self._clock.now()

        def work(connection: Connection) -> Credentials:
            return tokens.new_credentials(
                connection, naming.add_player(self._db, connection, name, "guest", now), now
            )

        return await self._db.write(work)

    async def rename(self, player_id: str, name: str) -> Player:
        def work(connection: Connection) -> Player:
            if players.locked(self._db, connection, player_id).kind != "guest":
                text = _("Only a moderator can rename an account.")
                raise Refusal(Kind.FORBIDDEN, "guests-only", text)
            wanted = Player(player_id, name, "guest")
            return naming.rename(self._db, connection, wanted, self._clock.now())

        return await self._db.write(work)

    async def offer_transfer(self, player: Player) -> str:
        if player.kind != "guest":
            text = _("You have an account: sign in with your password on the other device.")
            raise Refusal(Kind.FORBIDDEN, "guests-only", text)
        until = self._clock.now() + TRANSFER_SECONDS
        return await self._db.write(lambda c: issue_transfer(self._db, c, player.id, until))

    async def take_transfer(self, code: str) -> Credentials:
        now = self._clock.now()
        spend = (
            delete(transfer_codes)
            .where(transfer_codes.c.hash == codes.code_digest(code))
            .where(transfer_codes.c.expires_at > now)
            .returning(transfer_codes.c.player_id)
        )

        def work(connection: Connection) -> Credentials:
            player_id = connection.scalar(spend)
            row = players.find(connection, player_id) if player_id else None
            if row is None or row.kind != "guest":
                text = _("That code is wrong, has expired or has been used.")
                raise Refusal(Kind.FORBIDDEN, "bad-code", text)
            if row.banned:
                raise banned()
            return tokens.new_credentials(connection, players.player_in(row), now)

        return await self._db.write(work)
