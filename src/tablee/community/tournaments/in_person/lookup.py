"""Finding one player's games with real cards."""

from sqlalchemy import ColumnElement, Connection, Text, select

from tablee.community.tournaments.scoring import POINT
from tablee.storage.schema.tournaments import entrants, pairings, tournaments


def going_on(connection: Connection, player_id: str, game: str) -> list[str]:
    """The ids of the tournaments of this game in which they may have a table, the newest first."""
    query = select(tournaments.c.id).filter_by(status="playing", game=game)
    query = query.where(*_entered_by(player_id)).order_by(tournaments.c.created_at.desc())
    return list(connection.scalars(query))


def exported(connection: Connection, player_id: str) -> list[dict[str, object]]:
    """For "Download my data". These games have no record, so this is all that is kept of them."""
    query = select(pairings).where(
        pairings.c.tournament_id == tournaments.c.id,
        pairings.c.players.cast(Text).contains(player_id),
        *_entered_by(player_id),
    )
    return [
        {
            "tournament_id": row.tournament_id,
            "round": row.round,
            "players": row.players,
            "scores": row.scores,
            "reports": row.reports,
            "points": row.points and [each / POINT for each in row.points],
        }
        for row in connection.execute(query.order_by(*pairings.primary_key))
    ]


def _entered_by(player_id: str) -> list[ColumnElement[bool]]:
    theirs = select(entrants.c.tournament_id).filter_by(player_id=player_id)
    return [tournaments.c.in_person, tournaments.c.id.in_(theirs)]
