"""Finding one player's games with real cards."""

from sqlalchemy import Connection, Text, bindparam, select

from tablee.community.tournaments.scoring import POINT
from tablee.storage.schema.tournaments import entrants, pairings, tournaments

_ENTERED = select(entrants.c.tournament_id).filter_by(player_id=bindparam("player"))
_THEIRS = tournaments.c.in_person & tournaments.c.id.in_(_ENTERED)
# Built once, because every page's inbox runs it, and building costs more than running.
_GOING_ON = select(tournaments.c.id).filter_by(status="playing").where(_THEIRS)
_GOING_ON = _GOING_ON.order_by(tournaments.c.created_at.desc())


def going_on(connection: Connection, player_id: str) -> list[str]:
    """The ids of the tournaments in which they may have a table, the newest first."""
    return list(connection.scalars(_GOING_ON, {"player": player_id}))


def exported(connection: Connection, player_id: str) -> list[dict[str, object]]:
    """For "Download my data". These games have no record, so this is all that is kept of them."""
    query = select(pairings).where(
        pairings.c.tournament_id == tournaments.c.id,
        pairings.c.players.cast(Text).contains(player_id),
        _THEIRS,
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
        for row in connection.execute(query.order_by(*pairings.primary_key), {"player": player_id})
    ]
