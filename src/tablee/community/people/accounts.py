"""Accounts: registering, signing in and out, and changing or recovering a password."""

import hmac
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Literal

from sqlalchemy import Connection, Row

from tablee.community.people import (
    bot_accounts,
    codes,
    former_names,
    invitations,
    naming,
    players,
    tokens,
)
from tablee.community.people.passwords import Passwords
from tablee.community.people.players import Player
from tablee.community.people.sessions import Sessions, banned, unknown_token
from tablee.community.people.tokens import Credentials
from tablee.core.text import _
from tablee.runtime.clock import Clock
from tablee.runtime.refusals import Kind, Refusal
from tablee.storage.database import Database

RECOVERY_GROUPS = 5


class AccountCredentials(Credentials):
    """With the code that resets a forgotten password, which is shown only this once."""

    recovery_code: str


@dataclass
class RegistrationPolicy:
    mode: Literal["open", "invitation", "closed"] = "open"
    code: str | None = field(default=None, repr=False)
    members_only: bool = False

    def __post_init__(self) -> None:
        if self.members_only and self.mode == "open":
            self.mode = "invitation"

    def refuse_if_closed(self) -> None:
        if self.mode == "closed":
            text = _("This site is not taking new accounts.")
            raise Refusal(Kind.FORBIDDEN, "registration-closed", text)

    def admits(self, invitation: str) -> bool:
        """Whether the settings are enough, without a moderator's code."""
        self.refuse_if_closed()
        given, wanted = (codes.digest(code.strip()) for code in (invitation, self.code or ""))
        return self.mode == "open" or bool(self.code and hmac.compare_digest(given, wanted))


class Accounts:
    def __init__(
        self,
        db: Database,
        clock: Clock,
        sessions: Sessions,
        registration: RegistrationPolicy,
        on_recovery: Callable[[Connection, str], None],
    ) -> None:
        """`on_recovery` runs in the transaction in which the operator's recovery code is used."""
        self._db = db
        self._clock = clock
        self._sessions = sessions
        self._on_recovery = on_recovery
        self.registration = registration
        self.passwords = Passwords()

    async def register(
        self, caller: Player | None, name: str, password: str, invitation: str
    ) -> AccountCredentials:
        """A guest becomes the account, and so keeps their games."""
        admitted, now = self.registration.admits(invitation), self._clock.now()
        # Checked before hashing the password, which is slow.
        if not (
            admitted or await self._db.read(lambda c: invitations.is_valid(c, invitation, now))
        ):
            raise _needs_invitation(invitation)
        hashed = await self.passwords.hash(password)

        def work(connection: Connection) -> AccountCredentials:
            if not (admitted or invitations.spend(connection, invitation, now)):
                raise _needs_invitation(invitation)
            if caller is None:
                player = naming.add_player(self._db, connection, name, "account", self._clock.now())
            elif players.locked(self._db, connection, caller.id).kind == "guest":
                wanted = Player(caller.id, name, "account")
                player = naming.rename(self._db, connection, wanted, self._clock.now())
            else:
                raise Refusal(Kind.CONFLICT, "has-account", _("You already have an account."))
            return self._set_password(connection, player, hashed)

        return self._drop_cached(await self._db.write(work))

    async def sign_in(self, name: str, password: str) -> tuple[Credentials, bool]:
        """Also return whether they are banned: then the token is good only for their data."""
        named = await self._db.read(partial(_accounts_named, name))
        if self.registration.members_only and not any(row.password_hash for row in named):
            # Members' names are secret, so an unknown one must take as long to refuse.
            await self.passwords.hash(codes.new_id())
        for row in named:
            if await self._is_password_of(row, password):
                break
        else:
            raise Refusal(Kind.UNAUTHENTICATED, "bad-credentials", _("Wrong name or password."))

        def work(connection: Connection) -> tuple[Credentials, bool]:
            latest = self._lock_unchanged(connection, row)
            return tokens.new_credentials(
                connection, players.player_in(latest), self._clock.now()
            ), latest.banned

        return await self._db.write(work)

    async def sign_out(self, player: Player, token: str | None) -> None:
        """End the session that has this token, or with None, every session."""
        only = None if token is None else codes.digest(token)

        def work(connection: Connection) -> None:
            tokens.revoke_tokens(self._db, connection, player.id, only)

        await self._db.write(work)
        self._sessions.forget(player.id)

    async def change_password(self, player: Player, current: str, new: str) -> AccountCredentials:
        return await self._replace_password(await self.confirm(player, current), new)

    async def recover(self, name: str, code: str, password: str) -> AccountCredentials:
        for row in await self._db.read(partial(_accounts_named, name)):
            if hmac.compare_digest(row.recovery_hash or "", codes.code_digest(code)):
                return await self._replace_password(row, password)
        raise Refusal(Kind.FORBIDDEN, "bad-code", _("Wrong name or recovery code."))

    async def confirm(self, player: Player, password: str) -> Row[Any]:
        """Before a sensitive action, check that the person at the keyboard owns the account."""
        row = await self._db.read(partial(players.find, player_id=player.id))
        if not await self._is_password_of(row, password):
            raise Refusal(Kind.FORBIDDEN, "wrong-password", _("That is not your password."))
        return row

    async def _is_password_of(self, row: Row[Any], password: str) -> bool:
        return bool(row.password_hash) and await self.passwords.matches(row.password_hash, password)

    async def _replace_password(self, row: Row[Any], password: str) -> AccountCredentials:
        hashed = await self.passwords.hash(password)

        def work(connection: Connection) -> tuple[AccountCredentials, list[Player]]:
            latest = self._lock_unchanged(connection, row)
            if latest.banned:
                raise banned()
            # Only the operator's recovery code leaves an account with no password.
            bots = [] if latest.password_hash else self._finish_recovery(connection, latest.id)
            return self._set_password(connection, players.player_in(latest), hashed), bots

        issued, bots = await self._db.write(work)
        for bot in bots:
            self._sessions.forget(bot.id)
        return self._drop_cached(issued)

    def _finish_recovery(self, connection: Connection, account_id: str) -> list[Player]:
        """Log the recovery, and revoke the bots' tokens: whoever had the account may hold them."""
        self._on_recovery(connection, account_id)
        return [
            bot_accounts.revoke_token(self._db, connection, account_id, bot.id)
            for bot in bot_accounts.owned_by(connection, account_id)
        ]

    def _lock_unchanged(self, connection: Connection, checked: Row[Any]) -> Row[Any]:
        """Lock and return the row, or refuse if its secrets changed since they were checked."""
        row = players.locked(self._db, connection, checked.id)
        if (row.password_hash, row.recovery_hash) != (checked.password_hash, checked.recovery_hash):
            raise unknown_token()
        return row

    def _set_password(
        self, connection: Connection, player: Player, hashed: str
    ) -> AccountCredentials:
        """A new password makes every older token and recovery code useless."""
        code = replace_secrets(self._db, connection, player.id, hashed)
        token = tokens.issue_token(connection, player.id, self._clock.now())
        return AccountCredentials(player.id, player.name, player.kind, token, code)

    def _drop_cached(self, issued: AccountCredentials) -> AccountCredentials:
        self._sessions.forget(issued.id)
        return issued


def replace_secrets(
    db: Database, connection: Connection, player_id: str, password_hash: str | None
) -> str:
    """Sign a player out everywhere, and return their new recovery code."""
    code = codes.new_code(RECOVERY_GROUPS)
    hashes = {"password_hash": password_hash, "recovery_hash": codes.code_digest(code)}
    players.change(db, connection, player_id, **hashes)
    tokens.revoke_tokens(db, connection, player_id)
    return code


def _accounts_named(name: str, connection: Connection) -> list[Row[Any]]:
    """The account with this name, then any that had it until a moderator renamed them."""
    holder = players.find_registered(connection, name)
    return ([holder] if holder else []) + former_names.accounts_once_called(connection, name)


def _needs_invitation(given: str) -> Refusal:
    text = _("You need a valid invitation code to make an account here.")
    if given.strip():
        text = _("This invitation code is mistyped, used up or expired. Ask for a new one.")
    return Refusal(Kind.FORBIDDEN, "invitation-needed", text)
