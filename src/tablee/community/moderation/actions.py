"""What a moderator can do. Each action checks `limits.py`, and writes to the audit log."""

from functools import partial
from typing import Any, Protocol

from sqlalchemy import Connection, Row

from tablee.community import club
from tablee.community.moderation import audit_log, evidence, lookup, reports
from tablee.community.moderation.limits import Limits
from tablee.community.people import (
    bot_accounts,
    former_names,
    invitations,
    naming,
    players,
    retention,
)
from tablee.community.people.names import passes_for
from tablee.community.people.players import Player
from tablee.community.series.organising import SeriesChange
from tablee.community.social import chat
from tablee.community.social.streams import StreamEvent, Streams, inbox_topic
from tablee.community.tournaments import organising, planning
from tablee.community.tournaments.service import Tournaments
from tablee.community.tournaments.store import Change
from tablee.core.text import _, excerpt
from tablee.runtime.clock import Clock
from tablee.runtime.fairness import Share
from tablee.runtime.refusals import Kind, Refusal
from tablee.storage.database import Database
from tablee.tables.live.service import Tables
from tablee.tables.model.referee import leaving


class Services(Protocol):
    """The parts of `Community` that moderation uses."""

    db: Database
    clock: Clock
    tables: Tables
    tournaments: Tournaments
    streams: Streams


class Moderation:
    """With no `moderator_id`, it acts as the site's operator, who alone may act on moderators."""

    def __init__(self, community: Services, moderator_id: str | None) -> None:
        self._db = community.db
        self._clock = community.clock
        self._tables = community.tables
        self._tournaments = community.tournaments
        self._streams = community.streams
        self._moderator_id = moderator_id
        self._limits = Limits(moderator_id)
        self._log = partial(audit_log.write, community.clock, moderator_id)

    async def reports(
        self, handled_too: bool, about: str | None = None, limit: int | None = None
    ) -> list[reports.FiledReport]:
        await self._db.write(partial(retention.erase_expired, now=self._clock.now()))
        viewer = self._moderator_id
        found = await self._db.read(lambda c: reports.listed(c, viewer, handled_too, about, limit))
        # Moves never change, so unlike the chat they need no copy in the report.
        for report, table_id in found:
            if table_id:
                log = await self._db.read(partial(evidence.read_timed_log, table_id=table_id))
                timing = partial(evidence.turns_in, log, report.player.id)
                report.turns = await self._tables.threads.run(Share(viewer or ""), timing)
        return [report for report, _table_id in found]

    async def dismiss(self, report_id: str) -> None:
        report_id = excerpt(report_id.strip())

        def work(connection: Connection) -> None:
            about = reports.mark_handled(connection, id=report_id)
            if about is None:
                text = _("No open report has the id “{id}”.", id=report_id)
                raise Refusal(Kind.NOT_FOUND, "no-such-report", text)
            self._limits.check_no_moderator(connection, [about])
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
        """The old name is reserved, so that it is not taken straight back. A reserved name may be
        given. The player is notified, or for a bot, its owner.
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

    async def close_table(self, id_or_address: str) -> None:
        table_id = lookup.id_in(id_or_address, "/t/")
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
            self._limits.check_no_moderator(change.connection, [tournament.organiser_id])
            change.set(name=name)
            detail = f"{tournament.name} → {name}"
            self._log(change.connection, "rename-tournament", tournament.organiser_id, detail)

        await self._tournaments.change(id, rename)

    async def rename_series(self, id: str, typed: str) -> None:
        def rename(connection: Connection) -> None:
            change = SeriesChange(self._db, self._streams, connection, id)
            series, name = change.series, planning.checked_name(typed)
            self._limits.check_no_moderator(connection, [series.organiser_id])
            change.set(name=name)
            self._log(connection, "rename-series", series.organiser_id, f"{series.name} → {name}")

        await self._db.write(rename)

    async def cancel_tournament(self, id_or_address: str) -> None:
        def cancel(change: Change) -> None:
            tournament = change.tournament
            tournament.check_unfinished()
            self._limits.check_tournament(change.connection, tournament.id)
            playing = [id for pairing in change.snapshot().in_play for id in pairing.players]
            self._limits.check_no_moderator(change.connection, playing)
            organising.cancel(change, "moderator", self._clock.now())
            self._log(
                change.connection, "cancel-tournament", tournament.organiser_id, tournament.name
            )

        await self._tournaments.change(lookup.id_in(id_or_address, "/tournaments/"), cancel)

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

    async def set_front_page(self, typed: club.FrontPage) -> None:
        def work(connection: Connection) -> None:
            club.save(self._db, connection, typed)
            self._log(connection, "edit-front-page")

        await self._db.write(work)

    async def log(self, page: int = 1) -> list[audit_log.AuditEntry]:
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
                reports.mark_handled(connection, player_id=each.id)
        reports.tell_moderators(connection, self._streams)
        self._log(connection, "ban" if banned else "unban", player.id)
        return everyone

    def _target(self, connection: Connection, id_or_name: str) -> Row[Any]:
        row = players.locked(self._db, connection, lookup.one_player(connection, id_or_name).id)
        self._limits.check_no_moderator(connection, [row.id])
        return row
