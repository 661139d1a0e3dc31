"""A tournament's standings for a spreadsheet, and its games as records."""

import io
import zipfile
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

import msgspec
from fastapi import APIRouter, Request, Response
from sqlalchemy import Connection

from tablee.community.tournaments.scoring import Pairing
from tablee.community.tournaments.snapshot import TournamentSnapshot
from tablee.core.languages import translate
from tablee.core.text import Text, _
from tablee.tables.live.replays import CorruptLog, StoredLog, read_log
from tablee.tables.live.shared_deals import sealed_tables
from tablee.tables.model.referee.reveal import may_reveal
from tablee.web.api.shares import in_thread
from tablee.web.community.common import PathId
from tablee.web.community.tournaments.presenting import TournamentPresenter
from tablee.web.community.tournaments.spreadsheets import as_csv, as_text, attachment
from tablee.web.guards.throttles import DOWNLOADS, throttle
from tablee.web.identity import MaybeCaller, community_of
from tablee.web.shell.language import language_of

GAMES_AT_ONCE = 25

router = APIRouter(prefix="/tournaments/{tournament_id}", include_in_schema=False)


@router.get("/standings.csv")
async def standings(request: Request, _me: MaybeCaller, tournament_id: PathId) -> Response:
    seen = await community_of(request).tournaments.get(tournament_id)
    presenter = TournamentPresenter(seen, language_of(request))
    data = await in_thread(request, partial(as_csv, _rows(presenter), presenter.language))
    return attachment(data, "text/csv", f"standings-{tournament_id}.csv")


@router.get("/records.zip")
async def records(request: Request, _me: MaybeCaller, tournament_id: PathId) -> Response:
    """The games are read a batch at a time, so that a large tournament holds up nobody else."""
    throttle(request, DOWNLOADS)
    community = community_of(request)
    seen = await community.tournaments.get(tournament_id)
    played = [each for each in seen.shown_pairings if each.table_id and each.points]
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for first in range(0, len(played), GAMES_AT_ONCE):
            logs = await community.db.read(partial(_logs, played[first : first + GAMES_AT_ONCE]))
            await in_thread(request, partial(_add_records, archive, seen, logs))
    return attachment(file.getvalue(), "application/zip", f"records-{tournament_id}.zip")


def _rows(presenter: TournamentPresenter) -> Iterator[list[Text | str | int]]:
    rounds = range(1, presenter.seen.round + 1)
    heads = [
        _("Rank"),
        _("Player"),
        _("Points"),
        *(each.name for each in presenter.seen.format.tie_breaks),
    ]
    heads += [_("Points in round {number}", number=number) for number in rounds]
    compared = rounds if presenter.seen.tournament.duplicate else ()
    heads += [_("Margin in round {number}", number=number) for number in compared]
    yield [*heads, _("Notes")]
    for standing in presenter.seen.standings:
        by_round = (presenter.points_in(standing.player, number) for number in rounds)
        margins = (presenter.margin_in(standing.player, number) for number in compared)
        figures = [standing.points, *standing.tie_breaks, *by_round, *margins]
        cells = ["" if each is None else presenter.figure(each) for each in figures]
        notes = " · ".join(
            translate(it, presenter.language) for it in _notes(presenter, standing.player)
        )
        yield [standing.place, as_text(presenter.names[standing.player]), *cells, notes]


def _notes(presenter: TournamentPresenter, player_id: str) -> Iterator[Text]:
    """What the figures alone don't say. It has its own column, so that they stay numbers."""
    for number in range(1, presenter.seen.round + 1):
        for pairing in presenter.seen.games_of(player_id, number):
            remark = (
                _("Forfeit") if pairing.was_forfeited_by(player_id) else presenter.remark(pairing)
            )
            if remark:
                yield _("{remark} (round {number})", remark=remark, number=number)
    if why_out := presenter.why_out(player_id):
        yield why_out


class _Game(NamedTuple):
    pairing: Pairing
    log: StoredLog
    sealed: bool


def _logs(pairings: Sequence[Pairing], connection: Connection) -> list[_Game]:
    at_table = {each.table_id or "": each for each in pairings}
    sealed = sealed_tables(connection, at_table)
    return [_Game(each, read_log(connection, id), id in sealed) for id, each in at_table.items()]


def _add_records(archive: zipfile.ZipFile, seen: TournamentSnapshot, logs: list[_Game]) -> None:
    for pairing, log, sealed in logs:
        try:
            table = log.table()
        except CorruptLog:
            continue
        if not may_reveal(table, sealed):
            continue
        record = table.position.record()
        people = [seen.entrants[id].player for id in pairing.players]
        names = [None if each.kind == "deleted" else each.name for each in people]
        name = f"round-{pairing.round:02}-table-{pairing.number:03}.json"
        archive.writestr(name, msgspec.json.encode(record | {"names": names}))
