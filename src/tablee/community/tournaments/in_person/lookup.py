"""Finding one player's games with real cards."""

from sqlalchemy import Connection, Text, bindparam, select

from tablee.community.tournaments.scoring import POINT, Pairing
from tablee.community.tournaments.snapshot import TournamentSnapshot
from tablee.storage.schema.tournaments import entrants, pairings, tournaments

_ENTERED = select(entrants.c.tournament_id).filter_by(player_id=bindparam("player"))
_THEIRS = tournaments.c.id.in_(_ENTERED)
_ORGANISED = tournaments.c.organiser_id == bindparam("player")
# Built once, because every page's inbox runs it, and building costs more than running.
_GOING_ON = select(tournaments.c.id).filter_by(status="playing", in_person=True)
_GOING_ON = _GOING_ON.where(_THEIRS | _ORGANISED).order_by(tournaments.c.created_at.desc())


def going_on(connection: Connection, player_id: str) -> list[str]:
    """The ids of the tournaments in person that they run or have entered, the newest first."""
    return list(connection.scalars(_GOING_ON, {"player": player_id}))


def game_of(seen: TournamentSnapshot, player_id: str) -> Pairing | None:
    """The one that they are playing. A larger table plays on without whoever left it."""
    game = seen.in_play_for(player_id)
    if game is None or player_id in (game.forfeited_by or ()):
        return None
    return game if seen.entrants[player_id].is_active else None


def exported(connection: Connection, player_id: str) -> list[dict[str, object]]:
    """For "Download my data". These games have no record, so this is all that is kept of them."""
    query = select(pairings).where(
        pairings.c.tournament_id == tournaments.c.id,
        pairings.c.players.cast(Text).contains(player_id),
        tournaments.c.in_person,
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
