"""What the operator and the moderators can do, from `tablee admin` or from the site's pages."""

import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, Row, func, select

from tablee.community.community import Community
from tablee.community.moderation import audit_log, reports
from tablee.community.moderation.audit_log import Action
from tablee.community.moderation.limits import Limits
from tablee.community.people import (
    bot_accounts,
    former_names,
    guests,
    invitations,
    naming,
    players,
    retention,
)
from tablee.community.people.accounts import RegistrationPolicy, replace_secrets
from tablee.community.people.names import passes_for
from tablee.community.people.players import Player
from tablee.community.social import chat
from tablee.community.social.streams import StreamEvent, inbox_topic
from tablee.community.tournaments import organising, planning
from tablee.community.tournaments.store import Change
from tablee.core.errors import TableeError
from tablee.core.text import Text, _, excerpt
from tablee.runtime.clock import Clock
from tablee.runtime.fairness import Share
from tablee.runtime.node import Node
from tablee.runtime.refusals import Kind, Refusal
from tablee.storage.errors import StorageUnavailable
from tablee.storage.location import find_database
from tablee.storage.schema.tables import seats
from tablee.tables.live.service import Tables
from tablee.tables.model.pace import DAY
from tablee.tables.model.referee import leaving
from tablee.tables.thinking.bot_service import BotService

TRANSFER_SECONDS = DAY
"""Longer than a guest's own code lasts, since the operator has to pass this one on."""


class Moderation:
    """With no `moderator`, it acts as the operator, who alone may act on moderators."""

    def __init__(self, community: Community, moderator: Player | None = None) -> None:
        self._db = community.db
        self._clock = community.clock
        self._tables = community.tables
        self._tournaments = community.tournaments
        self._streams = community.streams
        self._moderator_id = moderator.id if moderator else None
        self._limits = Limits(self._moderator_id)

    async def reports(
        self, handled_too: bool, about: str | None = None, limit: int | None = None
    ) -> list[reports.Report]:
        await self._db.write(partial(retention.erase_expired, now=self._clock.now()))
        wanted = reports.Selection(handled_too, about, self._moderator_id, limit)
        share = Share(self._moderator_id or "")
        return await reports.list_reports(self._db, self._tables.threads, share, wanted)

    async def dismiss(self, report_id: str) -> None:
        report_id = excerpt(report_id.strip())

        def work(connection: Connection) -> None:
            about = reports.mark_handled(connection, report_id)
            if about is None:
                text = _("No open report has the id “{id}”.", id=report_id)
                raise Refusal(Kind.NOT_FOUND, "no-such-report", text)
            self._limits.check_reach(connection, [about])
            reports.tell_moderators(connection, self._streams)
            self._log(connection, "dismiss", about, report_id)

        await self._db.write(work)

    async def ban(self, who: str) -> list[Player]:
        banned = await self._db.write(partial(self._set_banned, who, True))
        for player in banned:
            await self._tables.withdraw(player.id, "ban")
        return banned

    async def unban(self, who: str) -> list[Player]:
        return await self._db.write(partial(self._set_banned, who, False))

    async def rename(self, who: str, name: str) -> Player:
        """The old name rests, so that it is not taken straight back. The new one may be resting.

        The player is told, or for a bot, its owner.
        """

        def work(connection: Connection) -> Player:
            row, now = self._target(connection, who), self._clock.now()
            retention.release_name(connection, name)
            player = naming.rename(self._db, connection, Player(row.id, name, row.kind), now)
            if not passes_for(row.name, player.name):
                retention.reserve_name(connection, row.name, now)
            if player.name != row.name:
                former_names.note(connection, row.id, row.name, now)
                chat.redraw_lines_of(self._db, connection, row.id)
                told = inbox_topic(row.owner_id or row.id)
                self._streams.publish(connection, [(told, StreamEvent("inbox"))])
            self._log(connection, "rename", row.id, f"{row.name} → {player.name}")
            return player

        return await self._db.write(work)

    async def reset_password(self, who: str) -> str:
        """For the operator: no route leads here, since the code opens the account.

        Return a recovery code, so that nobody else sees the player's new password.
        """

        def work(connection: Connection) -> str:
            row = self._account(connection, who, _("Only an account has a password."))
            self._log(connection, "reset-password", row.id)
            return replace_secrets(self._db, connection, row.id, password_hash=None)

        return await self._db.write(work)

    async def offer_transfer(self, who: str) -> str:
        """Likewise for the operator: a one-time code for a guest who has lost their token."""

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

    async def close_table(self, id_or_address: str) -> None:
        table_id = _id_in(id_or_address, "/t/")
        live = await self._tables.get(table_id)

        def also(connection: Connection) -> None:
            self._limits.check_table(connection, live.table)
            self._log(connection, "close-table", detail=table_id)

        if not await self._tables.pipeline.change(live, leaving.close, also):
            text = _("That table has ended already.")
            raise Refusal(Kind.CONFLICT, "game-over", text)

    async def rename_tournament(self, id: str, typed: str) -> None:
        def rename(change: Change) -> None:
            tournament, name = change.tournament, planning.checked_name(typed)
            self._limits.check_reach(change.connection, [tournament.organiser_id])
            change.set(name=name)
            detail = f"{tournament.name} → {name}"
            self._log(change.connection, "rename-tournament", tournament.organiser_id, detail)

        await self._tournaments.change(id, rename)

    async def cancel_tournament(self, id_or_address: str) -> None:
        def cancel(change: Change) -> None:
            tournament = change.tournament
            tournament.check_unfinished()
            self._limits.check_tournament(change.connection, tournament.id)
            playing = [id for pairing in change.snapshot().in_play for id in pairing.players]
            self._limits.check_reach(change.connection, playing)
            organising.cancel(change, "moderator", self._clock.now())
            self._log(
                change.connection, "cancel-tournament", tournament.organiser_id, tournament.name
            )

        await self._tournaments.change(_id_in(id_or_address, "/tournaments/"), cancel)

    async def invite(
        self, terms: invitations.InvitationTerms
    ) -> tuple[invitations.Invitation, str]:
        def work(connection: Connection) -> tuple[invitations.Invitation, str]:
            invitation, code = invitations.issue(connection, terms, self._clock.now())
            self._log(connection, "invite", detail=invitation.note or invitation.id)
            return invitation, code

        return await self._db.write(work)

    async def revoke_invitation(self, id: str) -> None:
        def work(connection: Connection) -> None:
            note = invitations.revoke(connection, excerpt(id.strip()))
            self._log(connection, "revoke-invitation", detail=note or id)

        await self._db.write(work)

    async def set_moderator(self, who: str, moderator: bool) -> Player:
        """For the operator: no route leads here."""

        def work(connection: Connection) -> Player:
            row = self._account(connection, who, _("Only an account can be a moderator."))
            if row.moderator != moderator:
                players.change(self._db, connection, row.id, moderator=moderator)
                self._log(connection, "promote" if moderator else "demote", row.id)
            return players.player_in(row)

        return await self._db.write(work)

    async def log(self, page: int = 1) -> list[audit_log.Act]:
        return await self._db.read(partial(audit_log.read, viewer=self._moderator_id, page=page))

    def _set_banned(self, who: str, banned: bool, connection: Connection) -> list[Player]:
        player = players.player_in(self._target(connection, who))
        everyone = [player, *bot_accounts.owned_by(connection, player.id)]
        if banned:
            self._limits.check_ban(connection, [each.id for each in everyone])
        for each in everyone:
            players.change(self._db, connection, each.id, banned=banned)
            chat.redraw_lines_of(self._db, connection, each.id)
            if banned:
                reports.mark_all_handled(connection, each.id)
        reports.tell_moderators(connection, self._streams)
        self._log(connection, "ban" if banned else "unban", player.id)
        return everyone

    def _log(
        self, connection: Connection, action: Action, player_id: str | None = None, detail: str = ""
    ) -> None:
        now = self._clock.now()
        audit_log.write(connection, now, self._moderator_id, action, player_id, detail)

    def _account(self, connection: Connection, who: str, otherwise: Text) -> Row[Any]:
        if (row := self._target(connection, who)).kind != "account":
            raise Refusal(Kind.CONFLICT, "not-an-account", otherwise)
        return row

    def _target(self, connection: Connection, id_or_name: str) -> Row[Any]:
        row = self._look_up(connection, id_or_name)
        self._limits.check_reach(connection, [row.id])
        return row

    def _look_up(self, connection: Connection, id_or_name: str) -> Row[Any]:
        found, name = players.called(connection, id_or_name), excerpt(id_or_name)
        if not found:
            text = _("No player has the name or id “{name}”.", name=name)
            raise Refusal(Kind.NOT_FOUND, "no-such-player", text)
        if len(found) > 1:
            values = {
                "name": name,
                "ids": ", ".join(_told_apart(connection, each) for each in found),
            }
            raise TableeError(
                Text("Several guests are called “{name}”. Give an id: {ids}.", values)
            )
        return players.locked(self._db, connection, found[0].id)


def _told_apart(connection: Connection, guest: Player) -> str:
    came = datetime.fromtimestamp(players.find(connection, guest.id).created_at, UTC)
    games = connection.scalar(select(func.count()).where(seats.c.player_id == guest.id))
    return f"{guest.id} (came {came:%Y-%m-%d %H:%M} UTC, tables: {games})"


def _id_in(id_or_address: str, before: str) -> str:
    return re.split("[/?#]", id_or_address.strip().rpartition(before)[2])[0]


@asynccontextmanager
async def moderating(data: Path, database: str | None) -> AsyncIterator[Moderation]:
    db, clock = find_database(data, database), Clock()
    await db.open(serving=False)
    node = Node(db, clock)
    tables = Tables(db, clock, node, BotService(0))
    try:
        # A ban can end a rated game, so the community must be listening to the tables here too.
        community = Community(db, clock, node, tables, RegistrationPolicy(), address="")
        await community.tidy()
        yield Moderation(community)
    except StorageUnavailable as error:
        raise TableeError(Text("The database failed: {cause}.", {"cause": error})) from error
    finally:
        await tables.stop()
        await db.close()
