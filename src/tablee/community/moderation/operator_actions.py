"""What only the site's operator can do, from `tablee admin`."""

from typing import Any

from sqlalchemy import Connection, Row

from tablee.community.moderation.actions import Moderation
from tablee.community.people import guests, players
from tablee.community.people.accounts import replace_secrets
from tablee.community.people.players import Player
from tablee.core.text import Text, _
from tablee.runtime.refusals import Kind, Refusal
from tablee.tables.model.pace import DAY

TRANSFER_SECONDS = DAY
"""Longer than a guest's own code lasts, since the operator has to pass this one on."""


class OperatorActions(Moderation):
    """These give access to an account or to moderation, so no moderator has them."""

    async def reset_password(self, who: str) -> str:
        """Return a recovery code, so that nobody else sees the player's new password."""

        def work(connection: Connection) -> str:
            row = self._account(connection, who, _("Only an account has a password."))
            self._log(connection, "reset-password", row.id)
            return replace_secrets(self._db, connection, row.id, password_hash=None)

        return await self._db.write(work)

    async def offer_transfer(self, who: str) -> str:
        """Return a one-time code for a guest who has lost their token."""

        def work(connection: Connection) -> str:
            if (row := self._target(connection, who)).kind != "guest":
                text = Text(
                    "{name} is not a guest. For an account, use reset-password.", {"name": row.name}
                )
                raise Refusal(Kind.CONFLICT, "guests-only", text)
            self._log(connection, "transfer", row.id)
            until = self._clock.now() + TRANSFER_SECONDS
            return guests.issue_transfer(self._db, connection, row.id, until)

        return await self._db.write(work)

    async def set_moderator(self, who: str, moderator: bool) -> Player:
        def work(connection: Connection) -> Player:
            row = self._account(connection, who, _("Only an account can be a moderator."))
            if row.moderator != moderator:
                players.change(self._db, connection, row.id, moderator=moderator)
                self._log(connection, "promote" if moderator else "demote", row.id)
            return players.player_in(row)

        return await self._db.write(work)

    def _account(self, connection: Connection, who: str, otherwise: Text) -> Row[Any]:
        if (row := self._target(connection, who)).kind != "account":
            raise Refusal(Kind.CONFLICT, "not-an-account", otherwise)
        return row
