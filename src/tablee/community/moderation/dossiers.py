"""What a moderator sees of one player. It reads only tables' listings, which hold no card."""

from statistics import fmean

from msgspec import Struct
from sqlalchemy import Connection, select

from tablee.community.moderation import audit_log
from tablee.community.people import players
from tablee.community.people.players import Player
from tablee.community.results.listings import Listing, listings
from tablee.community.social import profiles
from tablee.community.social.visibility.games import table_shown_to_moderator
from tablee.storage.schema.coaching import accuracies
from tablee.storage.schema.tables import tables
from tablee.tables.live import index

GAMES_SHOWN = 20


class Dossier(Struct):
    """`accuracies` are by table. A moderator `is_shielded`: their games are not listed."""

    player: Player
    created_at: float
    banned: bool
    is_shielded: bool
    unfinished: list[Listing]
    games: list[Listing]
    accuracies: dict[str, float]
    log: list[audit_log.AuditEntry]

    @property
    def mean_accuracy(self) -> float | None:
        return fmean(self.accuracies.values()) if self.accuracies else None


def dossier(connection: Connection, player_id: str, viewer_id: str) -> Dossier:
    row = players.find(connection, player_id)
    is_shielded = bool(players.moderators_among(connection, [player_id]))
    theirs = [] if is_shielded else index.unfinished_of(connection, player_id)
    unfinished = select(tables).where(tables.c.id.in_(theirs)).order_by(tables.c.created_at.desc())
    shown = table_shown_to_moderator(viewer_id)
    recent = profiles.finished_games(player_id).where(shown).limit(GAMES_SHOWN)
    games = [] if is_shielded else listings(connection, recent)
    return Dossier(
        player=players.player_in(row),
        created_at=row.created_at,
        banned=row.banned,
        is_shielded=is_shielded,
        unfinished=listings(connection, unfinished.where(shown)),
        games=games,
        accuracies=_accuracies(connection, player_id, games),
        log=audit_log.read(connection, viewer_id, about=player_id),
    )


def _accuracies(connection: Connection, player_id: str, games: list[Listing]) -> dict[str, float]:
    reviewed = select(accuracies.c.table_id, accuracies.c.accuracy).filter_by(player_id=player_id)
    reviewed = reviewed.where(accuracies.c.table_id.in_([game.id for game in games]))
    return dict(connection.execute(reviewed).all())
